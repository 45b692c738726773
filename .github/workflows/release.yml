name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # Static, so that the binary also runs where glibc is older.
          - { os: ubuntu-latest, target: x86_64-unknown-linux-gnu, flags: -Ctarget-feature=+crt-static }
          - { os: macos-latest, target: aarch64-apple-darwin }
          - { os: windows-latest, target: x86_64-pc-windows-msvc, flags: -Ctarget-feature=+crt-static }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    env:
      NAME: stress-${{ github.ref_name }}-${{ matrix.target }}
      TARGET: ${{ matrix.target }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v7
      - run: cargo install --locked --path . --target "$TARGET" --root built
      - name: The binary runs, and has the tag's version
        run: |
          built/bin/stress --version | grep -Fx "stress ${GITHUB_REF_NAME#v}"
          built/bin/stress --problem commute --n 3000 --runs 8 --seed 1
      - name: Pack
        run: |
          mkdir "$NAME" dist
          cp built/bin/* LICENSE-* "$NAME"
          if [ "$RUNNER_OS" = Windows ]; then 7z a "dist/$NAME.zip" "$NAME"; else tar -czf "dist/$NAME.tar.gz" "$NAME"; fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum stress-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes stress-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
