name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0  # the gate builds the commit of its baseline alongside
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: sudo apt-get update && sudo apt-get install --yes valgrind
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
        env:
          DDZ_RESULTS: ${{ runner.temp }}/results
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: benchmark-results
          path: ${{ runner.temp }}/results

  sanitizers:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[dev]"
      - run: .ci/sanitize

  tests:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: ubuntu-24.04-arm, python: "3.13"}
          - {os: macos-latest, python: "3.14"}
          - {os: macos-15-intel, python: "3.12"}
          - {os: windows-latest, python: "3.13"}
          - {os: ubuntu-latest, python: "3.14", options: -Ccmake.define.DDZ_SCALAR=ON}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install ${{ matrix.options }} ".[test,plot,web]"
      - run: python -m pytest
