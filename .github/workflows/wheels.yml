# Builds a wheel on each system, installs it, and checks a kernel with it.
name: wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        # The Linux wheel needs the C library of the system that builds it, so that is an old one.
        os: [ubuntu-22.04, macos-14, windows-2022]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - name: Keep the line ends of the tables and headers
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python -m pip wheel --no-deps --wheel-dir target/wheels .
        env:
          MATURIN_PEP517_ARGS: --locked ${{ runner.os == 'Linux' && '--compatibility manylinux_2_35' || '' }}
      - name: Use the wheel
        run: |
          python -m pip install --no-index target/wheels/*.whl
          warplens check tests/kernels/c_saxpy.cu --arch sm_80
          warplens compile tests/kernels/c_saxpy.cu --arch sm_80 | grep -F .entry
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.os }}
          path: target/wheels/*.whl
