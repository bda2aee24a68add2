name: Test and build
on: [push, pull_request]
permissions:
  contents: read

jobs:
  debian:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -qq --no-install-recommends bzip2 ca-certificates git python3
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run
      - run: .venv/bin/python installers/release.py
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: dist

  # The browser tests need X11, and are skipped here.
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -c requirements.lock -e ".[dev]"
      - run: python -m pytest

  install:
    needs: debian
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, windows-11-arm, macos-15]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 20
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
      - if: runner.os == 'Windows'
        shell: pwsh
        run: |
          foreach ($time in 1, 2) {
            if ((Start-Process ./Clearcopy-Setup.exe /S -Wait -PassThru).ExitCode) { throw "Setup failed, time $time." }
          }
          $report = & "$env:LOCALAPPDATA\Microsoft\WindowsApps\clearcopy.exe" doctor --json | ConvertFrom-Json
          $report.findings | Format-List
          if (-not $report.ok) { throw 'doctor found a fault.' }
          Start-Process "$env:LOCALAPPDATA\Programs\Clearcopy\Uninstall Clearcopy.exe" /S -Wait
          if (Test-Path "$env:LOCALAPPDATA\Programs\Clearcopy") { throw 'The uninstaller left files.' }
      - if: runner.os == 'macOS'
        run: |
          sh install.sh
          ~/.local/bin/clearcopy doctor --json | tee /dev/stderr | jq --exit-status .ok
          ~/.local/bin/clearcopy uninstall
