#!/bin/sh
# Installs Clearcopy for this user on Linux or macOS, or upgrades it. `clearcopy uninstall` undoes it.
set -eu

USAGE="Usage: sh install.sh [WHEEL | FOLDER | GIT URL]
Without one, it installs the wheel that lies beside it, or else the checkout that it is in."
# The compiled libraries come late to a new Python, and have no build for an Intel Python on a Mac.
PYTHONS='>=3.11,<3.15'
MAC_PYTHON=cpython-3.11-macos-aarch64-none
OLDEST_MACOS=15
OLDEST_GLIBC=28
UV_INSTALLER=https://astral.sh/uv/install.sh

fail() {
  printf 'Clearcopy was not installed. %s\n' "$1" >&2
  exit 1
}

has() {
  command -v "$1" >/dev/null 2>&1
}

check_mac() {
  # Unlike uname, it tells the truth in a terminal that runs under Rosetta.
  [ "$(sysctl -n hw.optional.arm64 2>/dev/null)" = 1 ] ||
    fail "It needs a Mac with Apple silicon: its libraries are no longer made for Intel Macs."
  [ "$(sw_vers -productVersion | cut -d. -f1)" -ge $OLDEST_MACOS ] ||
    fail "Its libraries need macOS $OLDEST_MACOS or later. Update macOS in System Settings, and try again."
  PYTHONS=$MAC_PYTHON
}

check_linux() {
  case $(uname -m) in
    x86_64 | aarch64) ;;
    *) fail "Its libraries are made only for x86-64 and ARM64 processors." ;;
  esac
  glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null | cut -d. -f2)
  [ "${glibc:-0}" -ge $OLDEST_GLIBC ] || fail "Its libraries need a Linux with glibc 2.$OLDEST_GLIBC or later."
}

default_source() {
  here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
  set -- "$here"/clearcopy-*.whl
  [ $# = 1 ] || fail "There are several wheels in $here. Name the one to install."
  if [ -f "$1" ]; then printf '%s' "$1"; else printf '%s' "$here/.."; fi
}

# Sets $requirement, to be read in the current folder, and $building.
# Never a bare name: that may be a stranger's package on PyPI.
choose_source() {
  case $1 in *.whl) building= ;; *) building=--no-binary=clearcopy ;; esac
  case $1 in
    *://*.whl) requirement="clearcopy @ $1" ;;
    *://*)
      requirement="clearcopy @ git+${1#git+}"
      has git || fail "A git URL needs git. Install it, or give a wheel."
      need_node
      ;;
    *.whl)
      [ -f "$1" ] || fail "$1 does not exist."
      CDPATH='' cd -- "$(dirname -- "$1")"
      requirement="./$(basename -- "$1")"
      ;;
    *)
      [ -d "$1/host/clearcopy" ] || fail "$1 is not Clearcopy's wheel, folder or git URL."
      CDPATH='' cd -- "$1"
      requirement=.
      need_node
      ;;
  esac
}

need_node() {
  has npm || fail "Building from source needs Node.js 20 or later, with npm. Install it, or give a wheel."
}

# uv finds a Python or fetches one. If it is missing itself, a copy goes into the program's folder.
find_uv() {
  for uv in uv "$program/uv/bin/uv"; do
    if "$uv" --version >/dev/null 2>&1; then return; fi
  done
  echo "Getting uv, which sets Python up..." >&2
  if has_pip && python3 -m pip install --quiet --no-cache-dir --upgrade --target "$program/uv" uv 2>/dev/null; then
    return
  fi
  if has curl; then curl -LsSf "$UV_INSTALLER"; else wget -qO- "$UV_INSTALLER"; fi |
    UV_UNMANAGED_INSTALL="$program/uv/bin" sh >/dev/null
  [ -x "$uv" ] || fail "uv could not be downloaded. Check the connection, or install uv or pip, and try again."
}

# The python3 of a fresh Mac only offers to install the developer tools.
has_pip() {
  [ "$system" != Darwin ] || xcode-select -p >/dev/null 2>&1 || return 1
  python3 -m pip --version >/dev/null 2>&1
}

install_program() {
  export UV_PYTHON_INSTALL_DIR="$program/pythons"
  export UV_COMPILE_BYTECODE="${UV_COMPILE_BYTECODE:-1}"
  export UV_CACHE_DIR="${UV_CACHE_DIR:-$program/cache/uv}"
  export npm_config_cache="${npm_config_cache:-$program/cache/npm}"
  python="$program/venv/bin/python"
  "$python" -c '' 2>/dev/null ||
    "$uv" venv --quiet --no-project --clear --python "$PYTHONS" "$program/venv" ||
    fail "No Python could be set up: the reason is above."
  read_pins
  install_packages --reinstall-package clearcopy
  if ! sample_is_read 2>/dev/null; then
    echo "Some files are damaged. Getting them again..." >&2
    install_packages --reinstall --no-cache
    sample_is_read || fail "The reason is above."
  fi
}

# Clearcopy's package names the versions of the libraries that it was tested with.
read_pins() {
  rm -rf "$program/new"
  "$uv" pip install --quiet --python "$python" --no-deps --refresh --target "$program/new" "$requirement" ||
    fail "The reason is above."
  pins=$(cat "$program"/new/*.dist-info/extra_metadata/requirements.lock) || fail "That Clearcopy is too old."
  rm -rf "$program/new"
}

install_packages() {
  printf '%s\n' "$pins" |
    "$uv" pip install --quiet --python "$python" --constraints - --only-binary :all: ${building:+"$building"} \
      "$@" "$requirement" || fail "The reason is above."
}

sample_is_read() {
  "$python" -P -m clearcopy.worker.self_test
}

add_command() {
  link=$HOME/.local/bin/clearcopy
  printf '1\n%s\n' "$link" >"$program/clearcopy-receipt.txt"
  mkdir -p "${link%/*}"
  [ -e "$link" ] || ln -sf "$command" "$link"
  if [ "$(readlink "$link")" != "$command" ]; then
    printf 'Another %s exists, and stays. This one is %s\n' "$link" "$command" >&2
  elif ! has clearcopy; then
    printf 'The command is %s. Add its folder to your PATH to run it by name.\n' "$link" >&2
  fi
}

# A first installation that fails leaves nothing behind.
tidy_up() {
  [ -e "$program/clearcopy-receipt.txt" ] || rm -rf "$program"
  rmdir "${program%/*}" 2>/dev/null || true
}

main() {
  case ${1:-} in -h | --help) echo "$USAGE" && return ;; esac
  [ $# -le 1 ] || fail "$USAGE"
  [ -z "${SUDO_USER:-}" ] || [ "$(id -u)" != 0 ] || fail "Run this without sudo: it installs for your own browsers."
  system=$(uname -s)
  case $system in
    Linux) check_linux && data=$HOME/.local/share ;;
    Darwin) check_mac && data="$HOME/Library/Application Support" ;;
    *) fail "This is for Linux and macOS. On Windows, run Clearcopy-Setup.exe." ;;
  esac
  program=${XDG_DATA_HOME:-$data}/clearcopy/program
  command=$program/venv/bin/clearcopy
  source=${1:-$(default_source)}
  choose_source "$source"
  trap tidy_up EXIT
  find_uv
  echo "Installing Clearcopy into $program ..." >&2
  install_program
  add_command
  "$command" install
}

main "$@"
