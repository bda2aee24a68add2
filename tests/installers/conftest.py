import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.conftest import require

ROOT = Path(__file__).parents[2]
SOURCES = (
    "pyproject.toml",
    "requirements.lock",
    "README.md",
    "LICENSE",
    ".gitignore",
    "host",
    "extension",
    "installers",
)


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A repository of its own, since building replaces the extension that other tests' browsers have loaded."""
    for program in ("git", "npm"):
        require(shutil.which(program), program)
    copy = tmp_path_factory.mktemp("source") / "Zoë's source"
    copy.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("node_modules", "built"))
        else:
            shutil.copy(ROOT / name, copy)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", f"core.hooksPath={os.devnull}"]
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "All"]):
        subprocess.run([*git, *step], cwd=copy, check=True, capture_output=True)
    (copy / "extension/node_modules").symlink_to(ROOT / "extension/node_modules")
    return copy


@pytest.fixture(scope="session")
def release(checkout):
    command = [sys.executable, checkout / "installers/release.py", "--no-windows"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return checkout / "dist"
