name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
        with:
          # The newcomer's check clones the checkout, which needs its whole history.
          fetch-depth: 0
      # The compiler that the instruction counts were taken with.
      - run: rustup default 1.95.0
      - run: .ci/run
