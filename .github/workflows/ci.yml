name: Test and package

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      # There is no certificate to look for.
      CSC_IDENTITY_AUTO_DISCOVERY: 'false'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - uses: actions/setup-dotnet@v4
        if: runner.os == 'Linux'
        with:
          dotnet-version: 8.0.408

      - name: Prepare Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends xvfb xauth fonts-noto-cjk 7zip \
            tiled g++ nlohmann-json3-dev libsdl2-dev libsdl2-image-dev
          # Ubuntu forbids the namespaces that Chromium's sandbox is made of.
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0

      - name: Prepare Windows
        if: runner.os == 'Windows'
        shell: bash
        # The default has a shortened name (RUNNER~1), which would not equal its own real path.
        run: printf 'TMP=%s\nTEMP=%s\n' "$RUNNER_TEMP" "$RUNNER_TEMP" >>"$GITHUB_ENV"

      - run: npm test
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results-${{ runner.os }}
          path: test-results
          if-no-files-found: ignore

      - run: npm run package
      - run: npm pack --pack-destination release
        if: runner.os == 'Linux'
      - uses: actions/upload-artifact@v4
        with:
          name: framefall-${{ runner.os }}
          path: |
            release/Framefall-*
            release/*.tgz
            !release/*.blockmap
          if-no-files-found: error
