name: Bundle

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
  # Qt's wheels do not hold the text of their licence, and only Linux has a copy.
  licences:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/upload-artifact@v4
        with:
          name: common-licenses
          path: |
            /usr/share/common-licenses/LGPL-3
            /usr/share/common-licenses/GPL-3
          if-no-files-found: error
          retention-days: 1

  bundle:
    needs: licences
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle needs a glibc as new as its builder's, so that one is the oldest on offer.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          name: common-licenses
          path: build/common-licenses
      - name: Install Qt's libraries and a virtual screen
        if: runner.os == 'Linux'
        working-directory: packaging
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends binutils xauth xvfb
          sudo "$(command -v python)" -B -c "import launch; launch.ensure_system_libraries()"
      - name: Build
        run: python packaging/launch.py bundle
      - name: Smoke-test under Xvfb
        if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum --server-args="-screen 0 1366x768x24" python packaging/launch.py smoke
      - name: Smoke-test
        if: runner.os != 'Linux'
        run: python packaging/launch.py smoke
      - name: Keep the archive
        uses: actions/upload-artifact@v4
        with:
          name: Dicewright-${{ runner.os }}
          path: dist/Dicewright-*
          if-no-files-found: error
      - name: Keep the smoke test's screenshots and logs
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: smoke-${{ runner.os }}
          path: build/smoke
          if-no-files-found: ignore
