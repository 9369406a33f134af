# Runs what `make quick` runs, on the systems that labwidget is not developed on.
name: Quick tests on Windows and macOS

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: quick-tests-${{ github.ref }}
  cancel-in-progress: true

jobs:
  quick:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: python -m pip install --editable ".[envs,files,host,lab,site]" --requirement requirements-dev.txt
      - run: npm ci --ignore-scripts --no-audit --no-fund
      - run: python -m scripts.bundle build/bundle
      - run: npm test --script-shell bash
      - run: >-
          python -m pytest --numprocesses 2 --dist loadgroup -m "not slow"
          --ignore=tests/browser --ignore=tests/course --ignore=tests/site
      - run: python -m pytest tests/site/test_serve.py
