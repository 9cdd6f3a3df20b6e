name: Package

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: scripts/test

  package:
    needs: test
    strategy:
      fail-fast: false
      matrix:
        include:
          # A build runs only on a C library as new as its builder's.
          - os: ubuntu-22.04
            options: ""
          # These runners cannot be counted on for OpenGL 3.3.
          - os: windows-latest
            options: --no-window
          - os: macos-latest
            options: --no-window
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: scripts/package ${{ matrix.options }}
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: footwork-${{ runner.os }}
          path: dist/footwork-*
          if-no-files-found: error
