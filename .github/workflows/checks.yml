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
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          # The last is the default. The others are there for the core's tests.
          python-version: |
            3.10
            3.12
            3.13
            3.11
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/
