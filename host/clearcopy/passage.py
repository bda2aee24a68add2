"""Text as the user gets it."""

from dataclasses import dataclass

from clearcopy.model import Box


@dataclass(frozen=True, slots=True)
class Doubt:
    """`text[start:end]` may be wrong. It is drawn in `box`, in points from the top left corner of `page`."""

    start: int
    end: int
    page: int
    box: Box
    source: str
    confidence: float
    shape: str = ""


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of a document. `html` and `markdown` hold the same words as `text`, with their styles."""

    text: str
    doubts: tuple[Doubt, ...] = ()
    html: str = ""
    markdown: str = ""
    warnings: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text
