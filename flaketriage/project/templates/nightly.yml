# Keeps one issue up to date with the causes of this repository's CI failures. Written by flaketriage @VERSION@.
name: flaketriage

on:
  schedule:
    - cron: "37 3 * * *" # UTC; runs at minute 0 are often dropped
  workflow_dispatch:

permissions: {}

concurrency:
  group: flaketriage

env:
  GH_REPO: ${{ github.repository }}
  # A fork can upload an artifact of the same name, so only this repository's own, from this branch, are backups.
  BACKUPS: >-
    .artifacts[] | select(.expired | not) | select(.workflow_run.head_branch == env.GITHUB_REF_NAME)
    | select(.workflow_run.head_repository_id == .workflow_run.repository_id)

jobs:
  report:
    if: ${{ !github.event.repository.fork }} # remove this line if the project itself lives in a fork
    runs-on: ubuntu-latest
    timeout-minutes: 45
    permissions:
      actions: read # runs, logs and artifacts
      checks: read # why a job was cancelled
      contents: read # .flaketriage.toml and CODEOWNERS
      issues: write
      pull-requests: read # whose change a merge queue tested
    outputs:
      backup: ${{ steps.backup.outputs.artifact-id }}
    env:
      FLAKETRIAGE_DB: flaketriage-data/flaketriage.db
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          sparse-checkout: |
            .flaketriage.toml
            CODEOWNERS
          sparse-checkout-cone-mode: false

      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"

      - name: Install
        run: |
          python -m pip install @SOURCE@

      # Anyone who can open a pull request can read this cache, which holds redacted logs of failed jobs.
      - name: Restore the database
        id: cache
        uses: actions/cache/restore@v6
        with:
          path: flaketriage-data
          key: flaketriage-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: flaketriage-

      - name: Restore the backup if the cache is gone
        if: steps.cache.outputs.cache-matched-key == ''
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          run=$(gh api --paginate "repos/$GH_REPO/actions/artifacts?name=flaketriage-data&per_page=100" \
            --jq "$BACKUPS | .workflow_run.id" | sort -n | tail -n 1)
          if [ -n "$run" ]; then
            gh run download "$run" --name flaketriage-data --dir flaketriage-data
          fi

      - name: Fetch
        id: fetch
        timeout-minutes: 35
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # Status 3 means that the rate limit stopped it; tomorrow it goes on from there.
          flaketriage fetch --since 30d || [ $? -eq 3 ]
          flaketriage prune

      - name: Save the database
        if: always() && steps.fetch.outcome != 'skipped'
        uses: actions/cache/save@v6
        with:
          path: flaketriage-data
          key: flaketriage-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Post
        if: always() && steps.fetch.outcome != 'skipped'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          flaketriage report --since 30d --format markdown >> "$GITHUB_STEP_SUMMARY"
          flaketriage post --since 30d @ISSUE@

      - name: Write the page
        id: page
        if: always() && steps.fetch.outcome != 'skipped'
        run: flaketriage report --since 30d --format html > report.html

      - name: Upload the page
        if: always() && steps.page.outcome == 'success'
        uses: actions/upload-artifact@v7
        with:
          name: flaketriage-report
          path: report.html
          retention-days: 3 # each night has its own
          overwrite: true

      # Artifacts share one quota with all of the account's workflows, so a large backup goes without its logs.
      - name: Make the backup
        id: copy
        # A database that gives no report must not replace a backup that does.
        if: always() && steps.page.outcome == 'success'
        env:
          LARGEST_WHOLE_BACKUP_KB: 50000
        run: |
          cp -R flaketriage-data flaketriage-backup
          if [ "$(du -sk flaketriage-backup | cut -f 1)" -gt "$LARGEST_WHOLE_BACKUP_KB" ]; then
            flaketriage prune --db flaketriage-backup/flaketriage.db --before 1h
          fi

      - name: Upload the backup
        id: backup
        if: always() && steps.copy.outcome == 'success'
        uses: actions/upload-artifact@v7
        with:
          name: flaketriage-data
          path: flaketriage-backup
          retention-days: 30 # the next job deletes it as soon as there is a newer one
          overwrite: true

  # A job of its own, so that the one which reads strangers' logs cannot delete anything.
  drop-old-backups:
    needs: report
    if: always() && needs.report.outputs.backup != ''
    runs-on: ubuntu-latest
    timeout-minutes: 5
    permissions:
      actions: write
    steps:
      - name: Delete every backup older than tonight's
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          NEWEST: ${{ needs.report.outputs.backup }}
        run: |
          backups=$(gh api --paginate "repos/$GH_REPO/actions/artifacts?name=flaketriage-data&per_page=100" \
            --jq "$BACKUPS | .id")
          for backup in $backups; do
            if [ "$backup" -lt "$NEWEST" ]; then
              gh api --method DELETE "repos/$GH_REPO/actions/artifacts/$backup"
            fi
          done
