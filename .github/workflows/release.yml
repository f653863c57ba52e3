# Builds a wheel and a plain binary for each system, and tries both there. It also builds the web
# page. For a tag such as v0.1.0 it attaches them all to a draft release. Run by hand, it only keeps
# them as artifacts.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  notices:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: .ci/notices
      - uses: actions/upload-artifact@v7
        with:
          name: notices
          path: LICENSE-THIRD-PARTY
          if-no-files-found: error

  build:
    needs: notices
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
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v8
        with:
          name: notices
      - uses: actions/setup-python@v7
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
          tar -czf "dist/primepath-$TARGET.tar.gz" "primepath$EXE" LICENSE LICENSE-THIRD-PARTY
      - name: Try both
        run: |
          python -m zipfile --list dist/*.whl | grep LICENSE-THIRD-PARTY
          pip install dist/*.whl
          PYTHONPATH=examples python -c '
          import bfs, primepath
          assert primepath.check(bfs.search, like="bfs", digits=4)'
          test "$(python -m primepath -q 1033 8179)" = 6
          test "$("./primepath$EXE" -q 1033 8179)" = 6
      - uses: actions/upload-artifact@v7
        with:
          name: dist-${{ matrix.target }}
          path: dist

  page:
    uses: ./.github/workflows/web.yml

  release:
    if: github.ref_type == 'tag'
    needs: [build, page]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
