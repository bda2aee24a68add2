"""Which of a page's glyphs a stretch of the viewer's text selects."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import TICKED, UNTICKED, Glyph, Source
from clearcopy.selection.skeleton import SWALLOWED, skeleton

# Glyphs. A sound text as short as this on a scan is a stamp, and who copies it doesn't ask for the scan.
LONGEST_STAMP = 120
# Glyphs. A longer run without a space is a line of a script that has none.
LONGEST_WORD = 24


class Selection(NamedTuple):
    glyphs: dict[int, set[int] | None]  # each page's, or None for all of them
    ends: list[tuple[int, int]]  # the page and the glyph at which it starts, and at which it ends

    @property
    def is_whole_pages(self) -> bool:
        return all(chosen is None for chosen in self.glyphs.values())


def chosen_glyphs(
    glyphs: Sequence[Glyph],
    regions: Sequence[Sequence[int]],
    positions: Sequence[tuple[int, ...]],
    text: str,
    start: int,
    end: int,
) -> set[int] | None:
    """The glyphs under `text[start:end]`, or None for the whole page. `regions` are its columns, in reading order."""
    known = [index for index, found in enumerate(positions) if found]
    if not skeleton(text[:start] + text[end:]) and "-" not in text[:start] + text[end:]:
        is_stamp = 0 < len(known) <= LONGEST_STAMP and all(glyphs[index].source is Source.LAYER for index in known)
        return set(known) if is_stamp and any(glyph.source is Source.OCR for glyph in glyphs) else None
    start, end = _with_swallowed(glyphs, positions, text, start, end)
    chosen = {index for index in known if any(start <= position < end for position in positions[index])}
    at_word_ends = text[start - 1 : start].strip() == text[end : end + 1].strip() == ""
    if at_word_ends:
        chosen = _whole_words(glyphs, chosen)
    chosen |= _unknown_between(regions, positions, chosen) | _form_at_the_ends(glyphs, regions, positions, chosen)
    return _without_spill(glyphs, regions, positions, chosen)


def _with_swallowed(
    glyphs: Sequence[Glyph], positions: Sequence[tuple[int, ...]], text: str, start: int, end: int
) -> tuple[int, int]:
    """A word's first or last letter was most likely selected, if the viewer swallows it and the rest was."""
    if text[start - 1 : start] not in SWALLOWED and text[end : end + 1] not in SWALLOWED:
        return start, end
    inked = {
        position for glyph, found in zip(glyphs, positions, strict=True) if glyph.text.strip() for position in found
    }

    def reach(edge: int, step: int) -> int:
        at = edge
        while edge in inked and at + step in inked and text[at + step] in SWALLOWED:
            at += step
        return edge if at + step in inked else at

    return reach(start, -1), reach(end - 1, 1) + 1


def _whole_words(glyphs: Sequence[Glyph], chosen: set[int]) -> set[int]:
    """Recognised letters lie only roughly where an OCR layer has them, so a word goes as most of it does."""
    settled = set(chosen)
    for recognised, group in groupby(
        range(len(glyphs)), lambda i: glyphs[i].source is Source.OCR and glyphs[i].text != " "
    ):
        word = set(group)
        if recognised and len(word) <= LONGEST_WORD and _on_one_line([glyphs[index] for index in word]):
            settled = settled | word if 2 * len(word & chosen) >= len(word) else settled - word
    return settled or chosen


def _on_one_line(glyphs: Sequence[Glyph]) -> bool:
    box = Box.around(glyph.box for glyph in glyphs)
    return min(box.width, box.height) < 1.5 * glyphs[0].style.size


def _unknown_between(
    regions: Sequence[Sequence[int]], positions: Sequence[tuple[int, ...]], chosen: set[int]
) -> set[int]:
    """Text that the viewer can't select, such as a picture's, comes along when the selection passes over it."""
    between: set[int] = set()
    waiting: list[int] | None = None
    for index in (index for region in regions for index in region):
        if index in chosen:
            between.update(waiting or ())
            waiting = []
        elif positions[index]:
            waiting = None
        elif waiting is not None:
            waiting.append(index)
    return between


def _form_at_the_ends(
    glyphs: Sequence[Glyph], regions: Sequence[Sequence[int]], positions: Sequence[tuple[int, ...]], chosen: set[int]
) -> set[int]:
    """No drag can start on a drawn box or end in a field. So a label brings its box, and what ends its line."""
    order = [index for region in regions for index in region if glyphs[index].text.strip()]
    places = [at for at, index in enumerate(order) if index in chosen]
    if not places:
        return set()

    def is_unselectable(index: int) -> bool:
        return not positions[index] and (glyphs[index].source is Source.DRAWN or bool(glyphs[index].field))

    def is_level(index: int, other: int) -> bool:
        return _on_one_line([glyphs[index], glyphs[other]._replace(advance=0)])

    first, last = order[places[0]], order[places[-1]]
    before = [index for index in order[: places[0]][-1:] if is_level(first, index)]
    boxes = {
        index for index in before if glyphs[index].text in (TICKED, UNTICKED) and glyphs[index].source is Source.DRAWN
    }
    following = order[places[-1] + 1 :]
    line = list(takewhile(lambda index: is_level(last, index), following))
    slot = glyphs[following[0]].field if following and is_unselectable(following[0]) else 0
    value = set(takewhile(lambda index: glyphs[index].field == slot, following)) if slot else set()
    return boxes | value | (set(line) if all(map(is_unselectable, line)) else set())


def _without_spill(
    glyphs: Sequence[Glyph], regions: Sequence[Sequence[int]], positions: Sequence[tuple[int, ...]], chosen: set[int]
) -> set[int]:
    """A drag within one column highlights the next one too, where the PDF paints them line by line across both."""
    inked = [index for index in chosen if positions[index] and glyphs[index].text.strip()]
    if not inked:
        return chosen
    ends = {min(inked, key=lambda index: positions[index]), max(inked, key=lambda index: positions[index])}
    column = next((set(region) for region in regions if ends.issubset(region)), None)
    if column is None or column.issuperset(inked):
        return chosen
    box = Box.around(glyphs[index].box for index in column)
    return {index for index in chosen if index in column or box.x0 <= glyphs[index].box.centre.x <= box.x1}
