name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12"]
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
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
