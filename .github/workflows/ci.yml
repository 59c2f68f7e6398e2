name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    # Naming the shell turns on pipefail, without which `| tee` hides a failure.
    shell: bash

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: requirements*.txt
      - name: Lint, test, and reproduce the committed metrics with ./run check
        run: .ci/run
      - name: Show how the metrics moved
        if: ${{ !cancelled() }}
        env:
          BASE: ${{ github.event.pull_request.base.sha || 'HEAD~1' }}
        run: .venv/bin/dvc metrics diff "$BASE" --md | tee -a "$GITHUB_STEP_SUMMARY"
