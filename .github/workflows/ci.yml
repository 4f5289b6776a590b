name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    # This is Debian 12. The runner's own Chromium is a snap, which cannot open the tests' pages.
    container:
      image: rust:1.95.0-bookworm
      options: --init --shm-size=2g
    timeout-minutes: 75
    env:
      # Firefox and PulseAudio refuse a home that belongs to another user.
      HOME: /root
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      - run: .ci/run
      - run: .ci/cross

  linux-and-windows:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: check
    runs-on: ubuntu-24.04
    # Its glibc decides which one the download for Linux needs.
    container:
      image: rust:1.95.0-bookworm
      options: --init --shm-size=2g
    env:
      HOME: /root
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: .ci/debian-packages
      - run: .ci/web-player
      - run: .ci/download host
      - run: .ci/download windows
      - run: .ci/play-download target/downloads/*-linux-*.zip target/downloads/*-windows-*.zip
      - run: .ci/site target/release/flyers target/site "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - uses: actions/upload-artifact@v4
        with:
          name: web-player
          path: target/release/flyers-web.html
      - uses: actions/upload-artifact@v4
        with:
          name: download-linux-and-windows
          path: target/downloads
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site

  macos:
    needs: linux-and-windows
    strategy:
      matrix:
        runner: [macos-15, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    env:
      RUSTUP_TOOLCHAIN: 1.95.0
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: web-player
          path: target/release
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: .ci/download host
      - run: .ci/play-download target/downloads/*.zip
      - uses: actions/upload-artifact@v4
        with:
          name: download-${{ matrix.runner }}
          path: target/downloads

  release:
    needs: macos
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: download-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes flyers-*.zip
        env:
          GH_TOKEN: ${{ github.token }}

  site:
    needs: linux-and-windows
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment: github-pages
    steps:
      - uses: actions/deploy-pages@v4
