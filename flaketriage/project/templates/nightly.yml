# Keeps one issue up to date with the causes of this repository's CI failures. Written by `flaketriage init`.
name: flaketriage

on:
  schedule:
    - cron: "37 3 * * *" # UTC; runs at minute 0 are often dropped
  workflow_dispatch:

permissions:
  actions: read # runs, logs and artifacts
  checks: read # why a job was cancelled
  contents: read # .flaketriage.toml
  issues: write

concurrency:
  group: flaketriage

jobs:
  report:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      GH_REPO: ${{ github.repository }}
      FLAKETRIAGE_DB: flaketriage-data/flaketriage.db
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          sparse-checkout: .flaketriage.toml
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
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # A fork can upload an artifact of the same name, so only this repository's own, from this branch, counts.
          run=$(gh api "repos/$GH_REPO/actions/artifacts?name=flaketriage-data&per_page=100" --jq '
            [.artifacts[] | select(.expired | not) | .workflow_run
             | select(.head_repository_id == .repository_id and .head_branch == env.GITHUB_REF_NAME) | .id] | max // empty')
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

      - name: Back it up
        if: always() && steps.fetch.outcome != 'skipped'
        uses: actions/upload-artifact@v7
        with:
          name: flaketriage-data
          path: flaketriage-data
          retention-days: 30
          overwrite: true

      - name: Post
        if: always() && steps.fetch.outcome != 'skipped'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          flaketriage report --since 30d --format markdown >> "$GITHUB_STEP_SUMMARY"
          flaketriage post --since 30d @ISSUE@
