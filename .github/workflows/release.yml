# Builds the command and the native libraries for each platform. It has not yet been run on any.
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
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - name: Build
        run: |
          cargo build --locked --release -p wayfare-cli
          cargo build --locked --release -p wayfare-c
          pip install maturin
          maturin build --locked --release --out dist
      - name: Try the command and the wheel
        run: |
          target/release/wayfare path examples/keep.txt
          pip install dist/*.whl
          python bindings/conformance/check.py python bindings/python/tests/driver.py
      - name: Gather
        run: |
          find target/release -maxdepth 1 -type f \( -name 'wayfare' -o -name 'wayfare.exe' -o -name '*wayfare_c.*' \) \
            ! -name '*.d' -exec cp {} dist \;
          cp -r bindings/c/include LICENSE-* dist
          tar -czf "wayfare-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C dist .
      - uses: actions/upload-artifact@v4
        with:
          name: wayfare-${{ runner.os }}-${{ runner.arch }}
          path: wayfare-*.tar.gz
