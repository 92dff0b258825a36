name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 25
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          # The last is the default, and the newest that all the adapters' packages allow.
          python-version: |
            3.10
            3.11
            3.12
            3.13
            3.15
            3.14
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist/
