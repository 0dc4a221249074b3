name: checks

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1,4" # GitHub drops a cache that is unused for a week
  workflow_dispatch:
    inputs:
      preset:
        description: The figures to make. All but redraw download the data.
        type: choice
        options: [redraw, quick, gisette-1k, full]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.15"] # the oldest and the newest that ./run accepts
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: envs/dev.txt
      - run: .ci/run

  # The tests that need the real files, which the job above skips.
  real-data:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: {python-version: "3.11", cache: pip, cache-dependency-path: envs/dev.txt}
      - uses: actions/cache@v5
        with:
          path: results/downloads
          key: libsvm-${{ hashFiles('workflow/datasets.yaml') }}
      - run: ./run gisette-1k download
      - run: LIBSVM_MIRROR="$PWD/results/downloads" ./run test --all

  figures:
    runs-on: ubuntu-latest
    timeout-minutes: 360
    env:
      PRESET: ${{ inputs.preset || 'redraw' }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: {python-version: "3.11", cache: pip, cache-dependency-path: envs/requirements.txt}
      - run: ./run "$PRESET"
      - uses: actions/upload-artifact@v7
        with:
          name: figures-${{ env.PRESET }}
          path: ${{ env.PRESET == 'quick' && 'results/quick/figures' || 'figures' }}
          if-no-files-found: error
