"""Gathers, on Linux, the folder that runs Clearcopy on Windows: Python, the C++ runtime and the locked libraries."""

import csv
import json
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from uv import find_uv_bin

HERE = Path(__file__).parent
LOCK = HERE.parents[1] / "requirements.lock"
# Debian's tesseract-ocr-osd. It tells which script a scan is in, so that the notice can name the language to add.
SCRIPT_DATA = Path("/usr/share/tesseract-ocr/5/tessdata/osd.traineddata")
# With this file, Python heeds no variable and no registry key that another Python has left.
SEARCH_PATH = ("DLLs", "Lib", "Lib\\site-packages")

BESIDE_PYTHON = ("python.exe", "python3*.dll", "vcruntime140*.dll", "msvcp140*.dll", "zlib.dll", "LICENSE_PYTHON.txt")
BESIDE_MODULES = ("ffi-*.dll", "lib*.dll", "sqlite3.dll", "zlib.dll")
UNUSED_PYTHON = (
    "Lib/test", "Lib/idlelib", "Lib/tkinter", "Lib/turtledemo", "Lib/ensurepip", "Lib/lib2to3", "Lib/pydoc_data",
    "Lib/venv", "Lib/distutils", "Lib/**/__pycache__", "DLLs/_test*", "DLLs/_tkinter.pyd",
)  # fmt: skip
# Only the code of RapidOCR and of PyMuPDF's layout needs these, and Clearcopy takes just their models.
UNUSED_PACKAGES = (
    "certifi", "charset-normalizer", "colorlog", "idna", "networkx", "omegaconf", "pyclipper", "pymupdf4llm",
    "pytesseract", "pyyaml", "requests", "shapely", "six", "tabulate", "tqdm", "urllib3",
)  # fmt: skip
UNUSED_FILES = (
    "bin", "cv2/opencv_videoio_ffmpeg*", "cv2/data/*.xml", "numpy/**/tests", "PIL/_avif*", "onnx/backend", "onnx/test",
    "onnxruntime/capi/onnxruntime.dll", "onnxruntime/transformers/models", "pymupdf/mupdf-devel",
    "pymupdf/layout/resources/onnx/layout_*", "pymupdf/layout/resources/onnx/table_*", "rapidocr/models/*cls*",
)  # fmt: skip


def gather(wheel: Path, folder: Path) -> None:
    _add_python(folder)
    _add_libraries(wheel, folder / "Lib/site-packages")
    (folder / "tessdata").mkdir()
    shutil.copy(SCRIPT_DATA, folder / "tessdata")


def _add_python(folder: Path) -> None:
    with TemporaryDirectory() as name:
        conda = Path(name, "python")
        create = [
            "micromamba",
            "create",
            "--yes",
            "--quiet",
            "--no-deps",
            "--platform",
            "win-64",
            "--prefix",
            str(conda),
        ]
        packages = ["--override-channels", "--channel", "conda-forge", "--file", str(HERE / "conda.txt")]
        subprocess.run(create + packages, env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True)
        for part in ("Lib", "DLLs"):
            shutil.copytree(conda / part, folder / part)
        _copy(conda, BESIDE_PYTHON, folder)
        _copy(conda / "Library/bin", BESIDE_MODULES, folder / "DLLs")
        for record in conda.glob("conda-meta/*.json"):
            package = Path(json.loads(record.read_bytes())["extracted_package_dir"])
            for licences in package.glob("info/licenses"):
                shutil.copytree(licences, folder / "licences" / record.stem)
    _delete(folder, UNUSED_PYTHON)
    (folder / "python._pth").write_text("\n".join(SEARCH_PATH), encoding="utf-8")


def _add_libraries(wheel: Path, folder: Path) -> None:
    install = [find_uv_bin(), "pip", "install", "--quiet", "--link-mode=copy", "--only-binary=:all:"]
    windows = ["--python-platform=x86_64-pc-windows-msvc", "--python-version=3.11", "--target", str(folder)]
    # uv splits the value of this option at spaces, which a path may hold.
    subprocess.run([*install, *windows, "--constraints", LOCK.name, wheel], cwd=LOCK.parent, check=True)
    subprocess.run([find_uv_bin(), "pip", "uninstall", "--quiet", "--target", folder, *UNUSED_PACKAGES], check=True)
    _delete(folder, (*UNUSED_FILES, "*.dist-info/direct_url.json"))
    # `doctor` takes a file that is listed there, and is gone, for damage.
    for record in folder.glob("*.dist-info/RECORD"):
        rows = [row for row in csv.reader(record.read_text("utf-8").splitlines()) if (folder / row[0]).exists()]
        with record.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)


def _copy(source: Path, patterns: tuple[str, ...], target: Path) -> None:
    for pattern in patterns:
        for file in source.glob(pattern):
            shutil.copy(file, target)


def _delete(folder: Path, patterns: tuple[str, ...]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
