# Says on each red pull request whose fault it is, and re-runs proven flakes. Written by flaketriage @VERSION@.
#
# This has a token that can write, even when a fork's pull request set it off. So it checks nothing out, and takes
# only ids from the event. Keep it that way.
name: flaketriage on pull requests

on:
  workflow_run:
    # By name. Run `flaketriage init --pull-requests --force` after adding or renaming one.
    workflows:
      - @WORKFLOW@
    types: [completed]

permissions: {}

jobs:
  answer:
    # Green runs too, since they bring an earlier comment up to date.
    if: >-
      !github.event.repository.fork
      && startsWith(github.event.workflow_run.event, 'pull_request')
      && github.event.workflow_run.conclusion != 'skipped'
      && github.event.workflow_run.conclusion != 'action_required'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: write # read logs, and re-run
      checks: read # why a job was cancelled
      contents: read
      pull-requests: write # the comment
    # One at a time for each commit, or two workflows that end together would each write a comment.
    concurrency:
      group: flaketriage-${{ github.event.workflow_run.head_sha }}
    steps:
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"

      - name: Install
        run: |
          python -m pip install @SOURCE@

      # The nightly job's history spares most requests. It is never saved from here.
      - name: Restore the database
        uses: actions/cache/restore@v6
        with:
          path: flaketriage-data
          key: flaketriage-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: flaketriage-

      - name: Answer
        env:
          GH_TOKEN: ${{ github.token }}
          FLAKETRIAGE_DB: flaketriage-data/flaketriage.db
          RUN_URL: ${{ github.server_url }}/${{ github.repository }}/actions/runs/${{ github.event.workflow_run.id }}
        run: |
          # Status 1 (a person is needed) and 3 (not finished) are answers, and no fault of this job.
          status=0
          flaketriage check "$RUN_URL" --comment --rerun || status=$?
          case $status in 0 | 1 | 3) ;; *) exit "$status" ;; esac
