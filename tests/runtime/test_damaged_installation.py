"""A library that fails is stood in for by a folder that comes first on the import path."""

import json
import subprocess
import sys
from importlib.metadata import version

import pytest

from tests.bridge.client import host
from tests.factory import documents


@pytest.fixture
def first_on_path(tmp_path, monkeypatch):
    (folder := tmp_path / "libraries").mkdir()
    monkeypatch.setenv("PYTHONPATH", str(folder))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    return folder


def clearcopy(*arguments):
    return subprocess.run([sys.executable, "-m", "clearcopy", *arguments], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("library", "behaviour"),
    [
        ("psutil", "raise ImportError('DLL load failed')"),
        ("typer", "raise ImportError('DLL load failed')"),
        ("numpy", "raise ImportError('DLL load failed')"),
        ("cv2", "raise OSError(193, 'Not a valid application')"),
        ("onnxruntime", "import os; os._exit(3)"),
    ],
)
def test_a_library_that_fails_is_not_blamed_on_the_pdf(first_on_path, tmp_path, library, behaviour):
    (tmp_path / "scan.pdf").write_bytes(documents.scanned())
    (first_on_path / f"{library}.py").write_text(behaviour)
    result = clearcopy("text", tmp_path / "scan.pdf")
    assert result.returncode == 1
    assert result.stderr.startswith("clearcopy: Clearcopy's installation is damaged")


def test_doctor_names_a_file_that_is_gone(first_on_path):
    (record := first_on_path / "openpyxl-3.dist-info/RECORD").parent.mkdir()
    record.with_name("METADATA").write_text(f"Name: openpyxl\nVersion: {version('openpyxl')}\n")
    record.write_text("openpyxl/taken.pyd,sha256=x,1\n")
    findings = json.loads(clearcopy("doctor", "--json").stdout)["findings"]
    (reading,) = (finding for finding in findings if finding["subject"] == "Reading")
    assert reading["state"] == "broken"
    assert "openpyxl/taken.pyd is missing" in reading["detail"]


def test_a_running_host_works_again_once_it_is_mended(first_on_path):
    (broken := first_on_path / "pymupdf.py").write_text("raise ImportError")
    with host() as client:
        assert client.reply("self-test")["error"]["code"] == "installation"
        assert client.reply("open", documents.healthy(), viewer="pdfium")["error"]["code"] == "installation"
        broken.unlink()
        assert client.open(documents.healthy())
        assert client.reply("self-test")["error"] is None
