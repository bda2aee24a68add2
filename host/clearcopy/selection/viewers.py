"""The texts that viewers make of a document. Each makes its own gibberish of a broken font."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from clearcopy.model.glyphs import Glyph
from clearcopy.runtime.progress import checkpoint
from clearcopy.selection import viewer_text
from clearcopy.selection.search import TextIndex
from clearcopy.selection.viewer_text import ViewerCharacter, ViewerRun

if TYPE_CHECKING:
    from clearcopy.pdf.drawing import Drawing
    from clearcopy.pdf.file import PdfFile


class Viewer:
    def __init__(
        self,
        page_count: int,
        text: Callable[[int], str],
        places: Callable[[int], Iterable[ViewerCharacter]],
        quick_text: Callable[[int], tuple[str, bool]] | None = None,
    ) -> None:
        """`places` count the characters of `text`. `quick_text` may lack those with no skeleton, and says if not."""
        self.page_count, self.places = page_count, places
        self._text = cache(text)
        self._quick_text = cache(quick_text or (lambda number: (text(number), True)))
        self._index: TextIndex | None = None

    @property
    def is_indexed(self) -> bool:
        return self._index is not None

    def text(self, number: int) -> str:
        text, is_complete = self._quick_text(number)
        return text if is_complete else self._text(number)

    def quick_text(self, number: int) -> str:
        checkpoint()
        return self._quick_text(number)[0]

    def index(self) -> TextIndex:
        self._index = self._index or TextIndex([self.quick_text(n) for n in range(1, self.page_count + 1)], self.text)
        return self._index


def pdfium_viewer(file: "PdfFile") -> Viewer:
    """Chromium's."""

    def places(number: int) -> list[ViewerCharacter]:
        return [ViewerCharacter(each.position, each.origin, each.box) for each in file.pdfium_characters(number)]

    return Viewer(file.page_count, file.pdfium_text, places, file.pdfium_copied_text)


def pdfjs_viewer(file: "PdfFile", drawing: Callable[[int], "Drawing"], runs: dict[int, Sequence[ViewerRun]]) -> Viewer:
    """Firefox's, from what the extension's own pdf.js read."""

    def places(number: int) -> Iterable[ViewerCharacter]:
        shown = file.pdfium.shown_space(number).apply
        return viewer_text.places_of_runs(runs.get(number, ()), shown, _as_copied(drawing(number)))

    return Viewer(file.page_count, lambda number: viewer_text.text_of_runs(runs.get(number, ())), places)


def plain_viewer(file: "PdfFile", drawing: Callable[[int], "Drawing"]) -> Viewer:
    """Any other: most give the glyphs as they are painted, and the code of one that has no text."""
    return Viewer(
        file.page_count,
        lambda number: viewer_text.text_of_glyphs(_as_copied(drawing(number))),
        lambda number: viewer_text.places_of_glyphs(_as_copied(drawing(number))),
    )


def _as_copied(drawing: "Drawing") -> list[Glyph]:
    return [
        mark.glyph if mark.font_glyph.claim else mark.glyph._replace(text=chr(mark.font_glyph.code & 0xFFFF))
        for mark in drawing.marks
    ]
