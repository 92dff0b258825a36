name: Publish

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  address:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: The manual must have an address, or the page on PyPI has broken links for good
        run: python3 .ci/address.py

  checks:
    uses: ./.github/workflows/checks.yml

  publish:
    needs: [address, checks]
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write # for trusted publishing
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist/
      - name: The tag must be the version
        run: test -f "dist/cassino-${GITHUB_REF_NAME#v}.tar.gz"
      - uses: pypa/gh-action-pypi-publish@release/v1
