# Runs solvers.yml every night. Copy it to .github/workflows/, beside that.
#
# It is a file of its own because GitHub disables a scheduled workflow, with all its triggers, after 60 idle days.
name: Solvers, nightly

on:
  schedule:
    - cron: "30 3 * * *"

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/solvers.yml
