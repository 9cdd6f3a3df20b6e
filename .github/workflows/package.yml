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

  portability:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: scripts/portability

  package:
    needs: [test, portability]
    strategy:
      fail-fast: false
      matrix:
        include:
          # A build needs a C library as new as its builder's, so it is made in Ubuntu 22.04's.
          - os: ubuntu-24.04
            container: buildpack-deps:jammy
            options: ""
          # These runners cannot be counted on for OpenGL 3.3.
          - os: windows-latest
            options: --no-window
          - os: macos-latest
            options: --no-window
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      # The container has no Rust, and git there does not own the checkout.
      - if: matrix.container
        uses: dtolnay/rust-toolchain@stable
      - if: matrix.container
        run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: Swatinem/rust-cache@v2
      - run: scripts/package ${{ matrix.options }}
        shell: bash
      - uses: actions/upload-artifact@v4
        with:
          name: footwork-${{ runner.os }}
          path: dist/footwork-*
          if-no-files-found: error
