"""The command line that every model's builder has."""

import argparse
import logging
import sys
from collections.abc import Callable
from pathlib import Path

from training.font_list import FontListError, find_fonts, read_font_list

DEBIAN_FONTS = Path("/usr/share")


def run_builder(build: Callable[[list[Path], Path], str], font_list: Path, shipped: Path) -> None:
    """`build` writes the model of some font files to a path, and returns a line about it."""
    parser = argparse.ArgumentParser(description=f"Builds {shipped.name} from the fonts in {font_list}.")
    parser.add_argument(
        "--fonts", type=Path, default=DEBIAN_FONTS, help="a folder that holds them at any depth (default: %(default)s)"
    )
    parser.add_argument("--output", type=Path, default=shipped, help="the file to write (default: the shipped model)")
    arguments = parser.parse_args()
    if not arguments.output.parent.is_dir():
        parser.error(f"there is no folder {arguments.output.parent}")
    logging.getLogger("fontTools").setLevel(logging.ERROR)  # it remarks on the dates in sound fonts
    try:
        print(build(find_fonts(read_font_list(font_list), arguments.fonts), arguments.output))
    except FontListError as error:
        sys.exit(str(error))
