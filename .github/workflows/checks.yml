name: checks

on:
  push:
    branches: [main]
  pull_request:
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
          cache-dependency-path: envs/requirements.txt
      - run: .ci/run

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
