# Builds every package for each platform. On a tag, it drafts a release with them and updates the branch that Unity installs from.
# It has not yet been run.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # On Windows, Python would use a code page, and git would change the line ends of scripts.
  PYTHONUTF8: "1"
  GIT_CONFIG_COUNT: "1"
  GIT_CONFIG_KEY_0: core.autocrlf
  GIT_CONFIG_VALUE_0: "false"

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, target: x86_64-unknown-linux-gnu, command: wayfare }
          - { os: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu, command: wayfare }
          - { os: windows-2025, target: x86_64-pc-windows-msvc, command: wayfare.exe }
          - { os: macos-26, target: universal-apple-darwin, command: wayfare }
          - { os: macos-26, target: aarch64-apple-ios }
          - { os: ubuntu-24.04, target: aarch64-linux-android }
          - { os: ubuntu-24.04, target: armv7-linux-androideabi }
          - { os: ubuntu-24.04, target: x86_64-linux-android }
    runs-on: ${{ matrix.os }}
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - if: endsWith(matrix.target, '-linux-gnu')
        run: pip install cargo-zigbuild
      - run: .ci/native "$TARGET" native
      - name: Try the command
        if: matrix.command
        run: python bindings/conformance/check.py --cli "native/$TARGET/${{ matrix.command }}"
      - name: Check the install names
        if: matrix.target == 'universal-apple-darwin'
        run: for file in native/*/*.dylib; do otool -D "$file" | grep -x "@rpath/${file##*/}"; done
      - name: Check the page alignment
        if: contains(matrix.target, 'android')
        run: for file in native/*/*.so; do readelf -lW "$file" | awk '$1 == "LOAD" { print $NF }' | uniq | diff - <(echo 0x4000); done
      # An artifact loses the permissions of its files, and an archive keeps them.
      - run: tar -cf "$TARGET.tar" native
      - uses: actions/upload-artifact@v7
        with:
          name: native-${{ matrix.target }}
          path: ${{ matrix.target }}.tar
          if-no-files-found: error

  wheels:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, flags: --zig --compatibility manylinux2014 }
          - { os: ubuntu-24.04-arm, flags: --zig --compatibility manylinux2014 }
          - { os: windows-2025 }
          - { os: macos-26, flags: --target universal2-apple-darwin }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - if: runner.os == 'macOS'
        run: rustup target add x86_64-apple-darwin
      - run: pip install "maturin[zig]>=1.9.4,<2"
      - run: maturin build --locked --release --out dist ${{ matrix.flags }}
      - name: Try the wheel
        run: |
          pip install dist/*.whl
          python bindings/conformance/check.py python bindings/python/tests/driver.py
      - uses: actions/upload-artifact@v7
        with:
          name: dist-wheels-${{ matrix.os }}
          path: dist
          if-no-files-found: error

  android-wheels:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: pypa/cibuildwheel@v4.2.0
        with:
          output-dir: dist
        env:
          CIBW_PLATFORM: android
          CIBW_BUILD: cp313-*
          CIBW_ARCHS: arm64_v8a x86_64
          CIBW_ENVIRONMENT: RUSTFLAGS="-C link-arg=-Wl,-z,max-page-size=16384"
      - uses: actions/upload-artifact@v7
        with:
          name: dist-wheels-android
          path: dist
          if-no-files-found: error

  npm:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: rustup target add wasm32-unknown-unknown
      - run: npm ci && npm pack
        working-directory: bindings/js
      - uses: actions/upload-artifact@v7
        with:
          name: dist-npm
          path: bindings/js/*.tgz
          if-no-files-found: error

  packages:
    needs: native
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: native-*
          merge-multiple: true
      - run: for archive in *.tar; do tar -xf "$archive"; done
      - run: .ci/package native dist
      - uses: actions/upload-artifact@v7
        with:
          name: dist-packages
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [wheels, android-wheels, npm, packages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: dist-*
          merge-multiple: true
          path: dist
      - name: Draft the release
        run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
      - name: Push the Unity package
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          .ci/upm dist/org.wayfare.pathfinding-*.tgz "$GITHUB_REF_NAME"
