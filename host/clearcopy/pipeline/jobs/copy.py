"""Fixing a copy, and getting ready for one."""

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from clearcopy.errors import CopyNotFoundError
from clearcopy.model.page import Ocr
from clearcopy.pipeline.copying.fix import CopyOptions, FixedCopy, fixed_copy
from clearcopy.selection.viewer_text import ViewerRun

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader

ViewerName = Literal["pdfium", "pdfjs", "pdfium-for-pdfjs", "any"]
# Seconds for looking through scans. A browser's next copy goes on from there, and Firefox reads no scans.
SKIMMING = {"pdfium": 8.0, "pdfjs": 0.0, "pdfium-for-pdfjs": 0.0, "any": 40.0}


def warm_up() -> None:
    """Loads the engines while the extension is still fetching the PDF."""
    import_module("clearcopy.pipeline.reader")


def index_viewer(reader: "Reader") -> None:
    reader.pdfium_viewer.index()


def learn_viewer_text(reader: "Reader", page: int, runs: Sequence[ViewerRun]) -> None:
    reader.learn_pdfjs_text(page, runs)


def prepare_page(reader: "Reader", number: int, viewer: Literal["pdfium", "pdfjs"]) -> None:
    """Does all the work that a copy from this page would wait for."""
    reader.regions(number)
    reader.positions(reader.pdfjs_viewer if viewer == "pdfjs" else reader.pdfium_viewer, number)


def fix_copy(
    reader: "Reader",
    copied: str,
    viewer: ViewerName,
    line_breaks: bool = False,
    ocr: Ocr | None = None,
    whole: bool = False,
) -> FixedCopy:
    if viewer == "pdfium-for-pdfjs" and not reader.pdfium_viewer.index().surely_holds(copied):
        raise CopyNotFoundError("The copied text is not in PDFium's text. Ask again once pdf.js's has been taught.")
    viewers = [reader.pdfjs_viewer if viewer == "pdfjs" else reader.pdfium_viewer]
    viewers += [reader.plain_viewer] if viewer == "any" else []
    return fixed_copy(reader.using(ocr), viewers, copied, CopyOptions(line_breaks, whole), SKIMMING[viewer])
