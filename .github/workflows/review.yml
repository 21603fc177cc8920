# Reviews cookbook changes. A pull request's files are only read: the tool and its dependencies
# come from the base branch, the token can only read, and no secret is in reach.
name: Review

on:
  pull_request:
    types: [opened, edited, reopened, synchronize]
    paths: ["docs/cookbook/**", "docs/cards/**", "docs/src/snippets/configs/**", "src/configs/**"]

permissions: {}

concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: read
      pull-requests: read
    outputs:
      report: ${{ steps.review.outputs.report }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.base_ref }}
          path: tool
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: change
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm ci
        working-directory: tool
      - id: review
        working-directory: change
        env:
          GH_TOKEN: ${{ github.token }}
          BASE: ${{ github.base_ref }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          status=0
          node ../tool/scripts/cookbook.js review docs --base "origin/$BASE" --pr "$NUMBER" --online \
            > "$RUNNER_TEMP/review.md" || status=$?
          cat "$RUNNER_TEMP/review.md" >> "$GITHUB_STEP_SUMMARY"
          echo "report=$(base64 -w0 "$RUNNER_TEMP/review.md")" >> "$GITHUB_OUTPUT"
          exit "$status"

  # A fork's token cannot write, so its review stays in the job summary.
  comment:
    needs: review
    if: >-
      !cancelled() && needs.review.outputs.report != ''
      && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      pull-requests: write
    steps:
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
          REPORT: ${{ needs.review.outputs.report }}
        run: base64 -d <<< "$REPORT" | gh pr comment "$NUMBER" --edit-last --create-if-none --body-file -
