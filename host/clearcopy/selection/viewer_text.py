"""A viewer's text of a page, and where on the page each of its characters lies."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from clearcopy.model.geometry import Box, Point
from clearcopy.model.glyphs import Glyph

# Ems between two glyphs at which a viewer makes up a space.
MADE_UP_SPACE = 0.1
# Ems from the point by which a vertical glyph is placed to its origin, by the PDF standard's default.
VERTICAL_ORIGIN = Point(-0.5, 0.88)


class ViewerRun(NamedTuple):
    """One item of pdf.js's text content, in PDF user space."""

    text: str
    transform: tuple[float, float, float, float, float, float]
    width: float
    ends_line: bool


class ViewerCharacter(NamedTuple):
    position: int  # in the viewer's text of the page
    origin: Point
    box: Box


def text_of_runs(runs: Sequence[ViewerRun]) -> str:
    return "".join(run.text + "\n" * run.ends_line for run in runs)


def text_of_glyphs(glyphs: Sequence[Glyph]) -> str:
    return "".join(glyph.text for glyph in glyphs)


def places_of_glyphs(glyphs: Sequence[Glyph]) -> Iterator[ViewerCharacter]:
    position = 0
    for glyph in glyphs:
        for _ in glyph.text:
            yield ViewerCharacter(position, glyph.origin, glyph.box)
            position += 1


def places_of_runs(
    runs: Sequence[ViewerRun], shown: Callable[[float, float], Point], painted: Sequence[Glyph]
) -> Iterator[ViewerCharacter]:
    """pdf.js tells only where a run starts. It is made of the glyphs painted from there to the next run's start.

    Each painted glyph's text is what a viewer is likely to give for it.
    """
    anchors = _anchors(runs, shown, painted)
    for start, end in pairwise([*sorted(anchors), len(painted)]):
        offset, text = anchors[start]
        for position, glyph in _paired(text, painted[start : min(end, start + 2 * len(text) + 8)]):
            yield ViewerCharacter(offset + position, glyph.origin, glyph.box)


def _anchors(
    runs: Sequence[ViewerRun], shown: Callable[[float, float], Point], painted: Sequence[Glyph]
) -> dict[int, tuple[int, str]]:
    """The index of each run's first glyph, with the run's offset and text."""
    import numpy as np

    anchors: dict[int, tuple[int, str]] = {}
    if not painted:
        return anchors
    origins = np.array([complex(*glyph.origin) for glyph in painted])
    sizes = np.array([glyph.style.size for glyph in painted])
    offset = 0
    for run in runs:
        if run.text.strip(" "):
            gaps = origins - complex(*shown(*run.transform[4:]))
            for distances in (np.abs(gaps), np.abs(gaps - sizes * complex(*VERTICAL_ORIGIN))):
                near = [int(index) for index in np.flatnonzero(distances < 0.1 * sizes) if index not in anchors]
                if near:
                    anchors[near[0]] = (offset, run.text)
                    break
        offset += len(run.text) + run.ends_line
    return anchors


def _paired(text: str, glyphs: Sequence[Glyph]) -> Iterator[tuple[int, Glyph]]:
    positions = list(range(len(text)))
    if sum(unicodedata.bidirectional(character) in ("R", "AL") for character in text) > len(text) / 3:
        text, positions = text[::-1], positions[::-1]  # pdf.js turned these round
    owners: list[Glyph | None] = []
    expected = ""
    for before, glyph in zip([None, *glyphs], glyphs, strict=False):
        if before and _gap(before, glyph) > MADE_UP_SPACE * glyph.style.size and " " not in (before.text, glyph.text):
            owners.append(None)
            expected += " "
        owners += [glyph] * len(glyph.text)
        expected += glyph.text
    for step in Levenshtein.opcodes(text, expected):
        start, end, their_start, their_end = step.src_start, step.src_end, step.dest_start, step.dest_end
        for index in range(start, end if their_end > their_start else start):
            if owner := owners[their_start + (index - start) * (their_end - their_start) // (end - start)]:
                yield positions[index], owner


def _gap(before: Glyph, after: Glyph) -> float:
    return abs(complex(*after.origin) - complex(*before.origin)) - before.advance
