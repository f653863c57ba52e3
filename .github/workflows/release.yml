# Builds a wheel and a plain binary for each system, and tries both there.
# For a tag such as v0.1.0 it attaches them to a draft release. Run by hand, it only keeps them as artifacts.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # With zig, the Linux files need no newer C library than manylinux2014 has.
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, flags: --zig }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, flags: --zig }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, exe: .exe }
          - { os: macos-15, target: aarch64-apple-darwin }
          - { os: macos-15-intel, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      EXE: ${{ matrix.exe }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the wheel
        run: |
          pip install 'maturin[zig]==1.17.1'
          maturin build --release --locked --out dist ${{ matrix.flags }}
      - name: Build the binary
        run: |
          if [[ $RUNNER_OS == Linux ]]; then
            pip install cargo-zigbuild
            cargo zigbuild --release --locked --package primepath --target "$TARGET.2.17"
          else
            cargo build --release --locked --package primepath --target "$TARGET"
          fi
          cp "target/$TARGET/release/primepath$EXE" .
          tar -czf "dist/primepath-$TARGET.tar.gz" "primepath$EXE" LICENSE
      - name: Try both
        run: |
          pip install dist/*.whl
          PYTHONPATH=examples python -c 'import bfs, primepath; assert primepath.check(bfs.search, like="bfs", digits=4)'
          [[ $(python -m primepath -q 1033 8179) == 6 && $("./primepath$EXE" -q 1033 8179) == 6 ]]
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
