"""Reads a model's list of fonts, and finds their files."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class ListedFont(NamedTuple):
    package: str  # in Debian
    licence: str
    file: str  # with its folder, if another package has a file of the same name


class FontListError(Exception):
    """The message says what to mend or install."""


def read_font_list(path: Path) -> list[ListedFont]:
    fonts = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.strip() and not line.startswith("#"):
            fields = [field.strip() for field in line.split("|")]
            if len(fields) != 3 or not all(fields):
                raise FontListError(f"Line {number} of {path} must read: package | licence | font files")
            package, licence, files = fields
            fonts += [ListedFont(package, licence, file) for file in files.split()]
    return fonts


def find_fonts(fonts: Sequence[ListedFont], folder: Path) -> list[Path]:
    found = sorted(folder.rglob("*.[ot]tf"))
    paths = {name: path for path in found for name in (path.name, f"{path.parent.name}/{path.name}")}
    if missing := [font for font in fonts if font.file not in paths]:
        packages = " ".join(sorted({font.package for font in missing}))
        raise FontListError(
            f"{len(missing)} of the {len(fonts)} fonts are not under {folder}, such as {missing[0].file}. "
            f"Install them, or name their folder with --fonts:\n  sudo apt install {packages}"
        )
    return [paths[font.file] for font in fonts]
