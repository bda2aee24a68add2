"""Packs the Windows program into Clearcopy-Setup.exe, with NSIS."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from windows.program import SCRIPT_DATA, gather

HERE = Path(__file__).parent
ICON = HERE.parents[1] / "extension/static/icons/128.png"


def missing_tools() -> list[str]:
    found = {"nsis": shutil.which("makensis"), "micromamba": shutil.which("micromamba")}
    return [name for name, is_there in (found | {"tesseract-ocr-osd": SCRIPT_DATA.exists()}).items() if not is_there]


def build_setup(wheel: Path, version: str, output: Path, quick: bool) -> Path:
    setup = output.resolve() / "Clearcopy-Setup.exe"
    with TemporaryDirectory() as name:
        parts = Path(name)
        gather(wheel.resolve(), parts / "program")
        Image.open(ICON).save(parts / "program/clearcopy.ico")
        for picture in HERE.glob("*.png"):
            Image.open(picture).convert("RGB").save(parts / f"{picture.stem}.bmp")
        size = sum(file.stat().st_size for file in (parts / "program").rglob("*"))
        values = {"VERSION": version, "PARTS": parts, "KILOBYTES": size // 1024, "OUTPUT": setup}
        values["COMPRESSOR"] = "zlib" if quick else "lzma"
        defines = [f"-D{name}={value}" for name, value in values.items()]
        subprocess.run(["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "setup.nsi"], check=True)
    return setup
