"""Runs the tests in extension/tests, as `npm --prefix extension test` does."""

import subprocess
from pathlib import Path

EXTENSION = Path(__file__).parents[2] / "extension"


def test_the_extension_passes_its_unit_tests():
    assert subprocess.run(["node", "tests/run.js"], cwd=EXTENSION, check=False).returncode == 0
