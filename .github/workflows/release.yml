# Builds the release archives and tries them. A tag such as v0.1.1 also puts them in a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # A Linux program needs a glibc as new as the one that built it, so this is an old system.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, apt: libudev-dev }
          - { runner: ubuntu-latest, target: x86_64-pc-windows-gnu, apt: gcc-mingw-w64-x86-64 }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.apt
        run: sudo apt-get update && sudo apt-get install -y ${{ matrix.apt }}
      - run: |
          rustup toolchain install 1.95 --profile minimal --target ${{ matrix.target }}
          rustup default 1.95
          cargo archives --target ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/archives/*
          if-no-files-found: error

  play:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { runner: windows-latest, target: x86_64-pc-windows-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: ${{ matrix.target }}
      - name: Unpack it, export the tank as a program, and play that
        shell: bash
        run: |
          if [ "$RUNNER_OS" = Windows ]; then unzip -q aee-*.zip; else tar -xzf aee-*.tar.gz; fi
          cd aee-*/
          ./aee export tank --desktop --arg level=1 --arg autopilot -o game
          ./game --headless --for 10s --report report.json
          grep -q 'level 1 started' report.json

  draft:
    needs: play
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes aee-*
        env:
          GH_TOKEN: ${{ github.token }}
