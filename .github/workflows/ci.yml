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
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 2
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
      - name: Add the reports to the job summary
        if: always()
        run: find reports -path 'reports/ci/*' -name summary.md -exec cat {} + >>"$GITHUB_STEP_SUMMARY"

  native:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - run: cargo test --locked --lib
      - run: cargo install --locked --path .
      - run: stress --problem commute --n 3000 --runs 24 --seed 1
      - name: Right programs pass
        run: |
          stress -p lights -s examples/lights/right/recursive.c -s examples/lights/right/two_marks.py --runs 50 --seed 1
          mkdir t && echo 1 2 >t/1.in && echo 3 >t/1.out
          stress judge t -s tests/systems/all_headers.cpp
      - name: An endless loop is stopped by its CPU time
        run: |
          echo 'int main() { for (volatile int i = 0; !i;) {} }' >loop.cpp
          stress judge t -s loop.cpp --time-limit 500ms --out loop || [ $? = 1 ]
          grep 'of CPU time' loop/results.csv
      - name: A counterexample is found and shrunk
        run: |
          stress -p lights -s examples/lights/wrong/bare_room_is_dead_end.cpp --seed 1 --shrink-time 60s --out found || [ $? = 1 ]
          grep '"shrinking": "minimal"' found/run.json
