"""What was tried for a font or a region, and how it fared."""

from collections.abc import Sequence
from dataclasses import dataclass

from clearcopy.model import DOUBTFUL_BELOW, Glyph, Source
from clearcopy.repair.check.picture import Sighting


@dataclass(frozen=True, slots=True)
class Trial:
    page: int
    rung: Source
    passed: bool
    reason: str
    doubtful_share: float
    word_share: float
    sightings: tuple[Sighting, ...] = ()


def doubtful_share(glyphs: Sequence[Glyph]) -> float:
    """Unknown glyphs are doubtful too."""
    inked = [glyph for glyph in glyphs if glyph.text != " "]
    return sum(glyph.confidence < DOUBTFUL_BELOW for glyph in inked) / max(len(inked), 1)
