name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - name: Install Rust
        run: >-
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
          --target x86_64-pc-windows-gnu,x86_64-pc-windows-msvc,aarch64-apple-darwin,wasm32-unknown-emscripten
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: web-player
          path: target/debug/flyers-web.html

  program:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: check
    strategy:
      matrix:
        include:
          # The oldest Ubuntu on offer, so that the program runs with older C libraries too.
          - { os: ubuntu-22.04, name: linux-x86_64, file: flyers }
          - { os: windows-latest, name: windows-x86_64, file: flyers.exe }
          - { os: macos-latest, name: macos-arm64, file: flyers }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      # Players may not have Microsoft's C library.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      CARGO_PROFILE_RELEASE_STRIP: symbols
    steps:
      - name: Keep the line endings of the scripts that the program carries
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libudev-dev
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --release --locked --features gamepad
      - run: target/release/${{ matrix.file }} test asteroids
      - uses: actions/download-artifact@v4
        with:
          name: web-player
          path: target/release
      - run: target/release/${{ matrix.file }} bundle asteroids --web
      - name: Pack it, in a form that keeps it runnable
        run: |
          mkdir flyers
          cp target/release/${{ matrix.file }} target/release/flyers-web.html README.md assets/notices.txt flyers
          7z a "flyers-$GITHUB_REF_NAME-${{ matrix.name }}.zip" flyers
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: flyers-*.zip

  release:
    needs: program
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes flyers-*.zip
        env:
          GH_TOKEN: ${{ github.token }}
