"""The installers, each in a home of its own. They take Clearcopy's dependencies from the package index."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

import pytest
from uv import find_uv_bin

from tests.browser.conftest import require
from tests.factory import documents

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they would change the real system elsewhere")

INSTALLERS = Path(__file__).parents[2] / "installers"
MANIFEST = ".config/chromium/NativeMessagingHosts/clearcopy.json"


@cache
def shared_caches():
    """So that nothing is downloaded twice."""
    asked = {"UV_CACHE_DIR": [find_uv_bin(), "cache", "dir"], "npm_config_cache": ["npm", "config", "get", "cache"]}
    return {name: subprocess.check_output(command, text=True).strip() for name, command in asked.items()}


class Computer:
    def __init__(self, folder):
        self.home, self.programs = folder / "Zoë's home", folder / "bin"
        self.home.mkdir()
        self.programs.mkdir()
        self.add_program("chromium", "")
        self.add_program("uv", f'exec {shlex.quote(find_uv_bin())} "$@"')
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "SUDO_"))}
        self.environment = {
            **inherited,
            **shared_caches(),
            "HOME": str(self.home),
            "PATH": f"{self.programs}:{Path(sys.base_prefix, 'bin')}:{os.environ['PATH']}",
            "UV_PYTHON_DOWNLOADS": "never",
            "UV_COMPILE_BYTECODE": "0",
            "PYTHONDONTWRITEBYTECODE": "",
        }

    def add_program(self, name, script):
        (self.programs / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.programs / name).chmod(0o755)

    def stand_in_for_python(self, wanted, afterwards=""):
        """uv sets up this system's Python, but only when it is asked for the other system's."""
        uv = shlex.quote(find_uv_bin())
        venv = f'[ "$6" = {wanted} ] && {uv} venv --quiet --no-project --clear "$7"'
        self.add_program("uv", f'[ "$1" = venv ] || exec {uv} "$@"\n{venv} || exit 9\n{afterwards}')

    def become_a_mac(self, version, has_apple_silicon=True):
        self.add_program("uname", "echo Darwin")
        self.add_program("sysctl", "echo 1" if has_apple_silicon else "exit 1")
        self.add_program("sw_vers", f"echo {version}")
        self.stand_in_for_python("cpython-3.11-macos-aarch64-none")

    def run(self, *command, stdin="", status=0):
        options = {"env": self.environment, "cwd": self.home, "capture_output": True, "text": True}
        result = subprocess.run(command, input=stdin, **options)
        assert result.returncode == status, result.stderr
        return result.stdout + result.stderr

    def fixes_a_copy(self, clearcopy):
        pdf = self.programs / "invoice.pdf"
        pdf.write_bytes(documents.broken(fault="digits-swapped"))
        return self.run(clearcopy, "fix-copy", pdf, stdin="Invoice 2081-436") == "Invoice 2031-486\n"

    def files(self):
        return [path.name for path in self.home.rglob("*") if path.is_file() or path.is_symlink()]


@pytest.fixture
def computer(tmp_path, checkout):
    return Computer(tmp_path)


@pytest.fixture
def windows(computer):
    """PowerShell with Windows' variable, and a uv that lays a Python out under Windows' names too."""
    require(shutil.which("pwsh"), "PowerShell")
    computer.environment["LOCALAPPDATA"] = str(computer.home / "AppData/Local")
    computer.environment |= {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    scripts = '"$LOCALAPPDATA/clearcopy/program/venv/Scripts"'
    names = f"mkdir -p {scripts}; for name in python clearcopy; do ln -sf ../bin/$name {scripts}/$name.exe; done"
    computer.stand_in_for_python("cpython-3.11-windows-x86_64-none", names)
    computer.environment["SystemRoot"] = str(computer.programs)
    (computer.programs / "System32").mkdir()
    (computer.programs / "System32/msvcp140_1.dll").touch()
    return computer


def test_a_wheel_is_installed_then_upgraded_from_a_git_url_then_removed(computer, release, checkout):
    clearcopy = computer.home / ".local/bin/clearcopy"
    assert "Load unpacked" in computer.run("sh", release / "install.sh")
    assert computer.fixes_a_copy(clearcopy)
    (packages,) = computer.home.glob(".local/share/clearcopy/program/venv/lib/*/site-packages")
    installed = {path.stem.replace("-", "==").replace("_", "-").lower() for path in packages.glob("*.dist-info")}
    assert [pin for pin in installed if pin not in (checkout / "requirements.lock").read_text().split()] == [
        f"clearcopy=={version('clearcopy')}"
    ]

    next(packages.glob("numpy/_core/_multiarray_umath*")).unlink()
    assert "installation is damaged" in computer.run(clearcopy, "doctor")
    newer = computer.programs / "newer"
    computer.run("git", "clone", checkout, newer)
    project = newer / "pyproject.toml"
    project.write_text(project.read_text().replace('\nversion = "', '\nversion = "9', 1))
    computer.run("git", "-C", newer, "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-am", "9")
    assert "reload it" in computer.run("sh", release / "install.sh", f"git+{newer.as_uri()}")
    shutil.rmtree(newer)
    assert computer.run(clearcopy, "--version").startswith("clearcopy 9")

    (computer.programs / "clearcopy-99-py3-none-any.whl").write_text("half a download")
    computer.run("sh", release / "install.sh", computer.programs / "clearcopy-99-py3-none-any.whl", status=1)
    assert computer.fixes_a_copy(clearcopy)
    assert json.loads(computer.run(clearcopy, "doctor", "--json"))["ok"]

    (computer.home / ".local/share/clearcopy/corrections.sqlite").touch()
    assert "The program is removed" in computer.run(clearcopy, "uninstall")
    assert computer.files() == ["corrections.sqlite"]


def test_a_mac_is_served_from_the_checkout_and_keeps_another_command(computer, checkout):
    computer.become_a_mac("26.1")
    another = computer.home / ".local/bin/clearcopy"
    another.parent.mkdir(parents=True)
    another.write_text("another")
    computer.run("sh", checkout / "installers/install.sh")

    program = computer.home / "Library/Application Support/clearcopy/program"
    assert (computer.home / MANIFEST).exists()
    computer.run(program / "venv/bin/clearcopy", "uninstall")
    assert computer.files() == ["clearcopy"]
    assert another.read_text() == "another"


@pytest.mark.parametrize(
    ("version", "has_apple_silicon", "cause"), [("14.7", True, "macOS 15"), ("15.2", False, "Intel")]
)
def test_a_mac_without_libraries_is_refused_before_anything_changes(computer, version, has_apple_silicon, cause):
    computer.become_a_mac(version, has_apple_silicon)
    assert cause in computer.run("sh", INSTALLERS / "install.sh", status=1)
    assert list(computer.home.iterdir()) == []


def test_powershell_refuses_a_windows_without_the_runtime(windows):
    (windows.programs / "System32/msvcp140_1.dll").unlink()
    assert "Visual C++" in windows.run("pwsh", "-NoProfile", "-File", INSTALLERS / "install.ps1", status=1)


def test_without_uv_the_installer_gets_it_through_pip(computer):
    computer.add_program("rustc", "exit 1")  # pip asks for its version, and rustup's would write into the home
    computer.add_program("uv", "exit 127")
    (wheel := computer.programs / "clearcopy-1-py3-none-any.whl").write_text("half a download")
    said = computer.run("sh", INSTALLERS / "install.sh", wheel, status=1)
    assert "Getting uv" in said
    assert "Installing Clearcopy" in said


def test_powershell_installs_the_wheel_beside_it(windows, release):
    assert "Load unpacked" in windows.run("pwsh", "-NoProfile", "-File", release / "install.ps1")
    clearcopy = windows.home / "AppData/Local/Microsoft/WindowsApps/clearcopy.exe"
    assert json.loads(windows.run(clearcopy, "doctor", "--json"))["ok"]
    windows.run(clearcopy, "uninstall")
    assert not clearcopy.exists()
    assert not (windows.home / "AppData/Local/clearcopy/program").exists()


@pytest.mark.parametrize("script", [("sh", "install.sh"), ("pwsh", "install.ps1")], ids=lambda script: script[0])
@pytest.mark.parametrize(
    ("source", "cause"),
    [("clearcopy", "not Clearcopy's wheel, folder or git URL"), ("clearcopy-1-py3-none-any.whl", "reason is above")],
)
def test_a_bare_name_or_a_damaged_wheel_is_refused_and_nothing_is_left(request, computer, script, source, cause):
    if script[0] == "pwsh":
        request.getfixturevalue("windows")
    (computer.home / "clearcopy-1-py3-none-any.whl").write_text("half a download")
    assert cause in computer.run(script[0], INSTALLERS / script[1], source, status=1)
    assert not list(computer.home.rglob("program"))


def test_without_uv_pip_or_a_connection_the_installer_says_so(computer, release):
    for name in ("uv", "python3", "curl"):
        computer.add_program(name, "exit 6")
    assert "Check the connection" in computer.run("sh", release / "install.sh", status=1)
    assert computer.files() == []
