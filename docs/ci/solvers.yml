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
  workflow_call: # from solvers-nightly.yml

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      # A pull request is tested as merged. The merge's first parent is the main that it was merged with.
      - name: Check out
        uses: actions/checkout@v5
        with:
          path: change
          fetch-depth: 2
          persist-credentials: false

      - name: Check out main
        run: |
          main=HEAD
          if [ "$GITHUB_EVENT_NAME" = pull_request ]; then
            main=HEAD^1
          fi
          git -C change worktree add --quiet --detach ../main "$main"

      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false

      # Set both variables in your repository's settings. Install your languages' toolchains here too.
      - name: Install batch
        id: install
        env:
          SOURCE: ${{ vars.BATCH_SOURCE }} # the git URL of a copy of puzzlebatch
          REF: ${{ vars.BATCH_REF }} # a tag or a commit of it
        run: |
          git clone --quiet -- "${SOURCE:?set the variable BATCH_SOURCE}" "$RUNNER_TEMP/puzzlebatch"
          git -C "$RUNNER_TEMP/puzzlebatch" checkout --quiet --detach "${REF:-HEAD}"
          go install -C "$RUNNER_TEMP/puzzlebatch" ./cmd/batch
          echo "$(go env GOPATH)/bin" >> "$GITHUB_PATH"

      - name: Fetch the latest log of main
        uses: actions/cache/restore@v5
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
        uses: actions/cache/save@v5
        with:
          path: main.jsonl
          key: batch-log-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Report on main
        if: github.event_name != 'pull_request'
        run: batch compare --format markdown --hide-answers main.jsonl >> "$GITHUB_STEP_SUMMARY"

      - name: Test the pull request
        if: github.event_name == 'pull_request'
        working-directory: change
        run: |
          status=0
          batch check --solvers solvers.toml --baseline ../main.jsonl --output ../change.jsonl || status=$?
          if [ "$status" -le 1 ]; then
            batch compare --format markdown --hide-answers ../change.jsonl >> "$GITHUB_STEP_SUMMARY"
          fi
          exit "$status"
