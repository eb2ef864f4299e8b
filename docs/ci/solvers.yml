# Tests a group's solvers. Copy it to .github/workflows/.
#
# A pull request is a stranger's code, and this job runs it. So give the job no secrets, no more
# permissions and no runner of your own, and never change the trigger to pull_request_target.
name: Solvers

on:
  pull_request:
    branches: [main]
  push:
    branches: [main]
  schedule:
    - cron: "30 3 * * *"

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - name: Check out main
        uses: actions/checkout@v5
        with:
          ref: ${{ github.event.pull_request.base.sha || github.sha }}
          path: main
          persist-credentials: false

      - name: Check out the pull request
        if: github.event_name == 'pull_request'
        uses: actions/checkout@v5
        with:
          path: change
          persist-credentials: false

      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false

      # Pin a version here, and install your languages' toolchains.
      - name: Install batch
        id: install
        run: go install github.com/puzzlebatch/batch/cmd/batch@latest

      - name: Fetch the latest log of main
        uses: actions/cache/restore@v4
        with:
          path: main.jsonl
          key: batch-log-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: batch-log-

      # The log may be missing, or of another commit. A pull request must not be blamed for the difference.
      - name: Bring the log up to date
        working-directory: main
        run: |
          flags=(--solvers solvers.toml --output ../main.jsonl)
          if [ -e ../main.jsonl ]; then
            mv ../main.jsonl ../earlier.jsonl
            flags+=(--baseline ../earlier.jsonl)
          fi
          if [ "$GITHUB_EVENT_NAME" = schedule ]; then
            flags+=(--rebuild)
          fi
          # 1 means that a solver failed. The log is still good.
          batch check "${flags[@]}" || [ $? -eq 1 ]

      # Whatever a pull request does, GitHub keeps the caches that it saves away from main and from other pull requests.
      - name: Keep the log of main
        if: github.event_name != 'pull_request'
        uses: actions/cache/save@v4
        with:
          path: main.jsonl
          key: batch-log-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Report on main
        if: github.event_name != 'pull_request'
        run: batch compare --format markdown main.jsonl >> "$GITHUB_STEP_SUMMARY"

      - name: Test the pull request
        if: github.event_name == 'pull_request'
        working-directory: change
        run: |
          status=0
          batch check --solvers solvers.toml --baseline ../main.jsonl --output ../change.jsonl || status=$?
          if [ "$status" -le 1 ]; then
            batch compare --format markdown ../change.jsonl >> "$GITHUB_STEP_SUMMARY"
          fi
          exit "$status"
