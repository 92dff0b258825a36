version: 2

build:
  os: ubuntu-24.04
  tools:
    python: "3.12"
  jobs:
    install:
      - python -m pip install "pip>=25.1"
      - python -m pip install . -c constraints.txt --group docs --group spiel

sphinx:
  configuration: docs/conf.py
  fail_on_warning: true
