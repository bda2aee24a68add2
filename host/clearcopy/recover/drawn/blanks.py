"""The lines that a form or a contract leaves to be written on."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import BLANK, Source
from clearcopy.recover.drawn.ruling import Ruling, Stroke
from clearcopy.recover.drawn.setting import MIDDLE, SPACE, Setting

# Ems: how far above and below its label's baseline a blank lies, and how thick it is at most.
HIGHEST, DEEPEST, THICKEST = 0.1, 0.55, 0.15
# Ems. The shortest blank, and the shortest rest of one that has print on it, as in "20__".
SHORTEST, SHORTEST_REST = 1.2, 0.7
# Ems to its words: within a sentence, which is less than a gutter, and after a tab.
IN_SENTENCE, AFTER_A_TAB = 0.8, 14.0
# Ems. A label without a colon is no longer, and the lines of a table have text closer above or below them.
LONGEST_LABEL, CLEAR = 12.0, 1.5
# Ems from a bar to the middle of the letters under it. The next line is further down.
UNDER_A_BAR = 0.62
# A leader ends within so many ems of such a number, and is at least as long.
TO_NUMBER, LED_TO = 3.0, re.compile(r"\d{1,3}[a-z]?|[ivx]+")
BEFORE_A_BLANK = ".,;()[/#№°-–—“\"'’、。，）▶►☐☒"
# A heading is this many times as large as the text.
HEADING = 1.15
# What is printed under a line that stands alone.
SIGNATURE = re.compile(r"signature|signed|unterschrift|firma|assinatura", re.IGNORECASE)
CAPTION = re.compile(rf".{{0,16}}(?:{SIGNATURE.pattern})|\W?(?:ort,)?(?:date|datum|fecha)\W?$", re.IGNORECASE)


class Blank(NamedTuple):
    stroke: Stroke
    left: int | None  # the glyphs beside it, of which one is its label's
    right: int | None
    written: list[int]  # the glyphs on it


def find_blanks(setting: Setting, ruling: Ruling) -> list[Blank]:
    lines = [stroke for stroke in ruling.strokes if stroke.box.width > SHORTEST * setting.em / 2]
    return [blank for stroke in lines if (blank := _blank(setting, ruling, stroke))]


def is_printed_on(setting: Setting, blank: Blank) -> bool:
    """Whether what stands on it belongs to the sentence: an underline often runs on under ", 20" or "%"."""
    text = setting.text(blank.written)
    is_in_sequence = blank.left is not None and all(0 < index - blank.left < 100 for index in blank.written)
    return is_in_sequence and bool(re.fullmatch(r"[,./%()]+(?:19|20)?|20", text))


def mark_blank(setting: Setting, blank: Blank) -> None:
    """Each free stretch of it becomes a glyph."""
    line, model = blank.stroke.box, blank.right if blank.left is None else blank.left
    assert model is not None
    em = setting.size[model]
    for left, right in zip([blank.left, *blank.written], [*blank.written, blank.right], strict=True):
        x0 = line.x0 if left is None else max(line.x0, setting.x1[left])
        x1 = line.x1 if right is None else min(line.x1, setting.x0[right])
        if x1 - x0 < (SHORTEST_REST if blank.written else SHORTEST) * em:
            continue
        setting.drop_blanks(setting.band(model, x0, x1))
        if left is not None:
            is_attached = setting.glyphs[left].text in "$€£([#/0" and x0 - setting.x1[left] < SPACE * em
            x0 = setting.x1[left] + (0 if is_attached else SPACE * em)
        if right is not None and setting.glyphs[right].text.isalnum():
            x1 = min(x1, setting.x0[right] - SPACE * em)
        glyph = setting.drawn(BLANK, x0, x1, model)
        setting.add([glyph._replace(style=glyph.style._replace(italic=False))], left, right)


def mark_signature_lines(setting: Setting, ruling: Ruling, blanks: Sequence[Blank]) -> list[Stroke]:
    """Lines with nothing beside them, whose caption says what to write."""
    found: list[Stroke] = []
    for stroke in ruling.strokes:
        line, em = stroke.box, setting.em
        if not 4 * em < line.width < 30 * em or any(blank.stroke is stroke for blank in blanks):
            continue
        below = setting.within(Box(line.x0 - em, line.y1, line.x1, line.y1 + 1.3 * em))
        if not below or not CAPTION.match(setting.text(below)) or len(setting.phrase(below[0])) < len(below):
            continue
        if not setting.within(line._replace(y0=line.y0 - 1.5 * em)) and not ruling.meets_upright(line):
            setting.add([setting.drawn(BLANK, line.x0, line.x1, below[0], line.y0 - 0.1 * em)], None, below[0])
            found.append(stroke)
    return found


def _blank(setting: Setting, ruling: Ruling, stroke: Stroke) -> Blank | None:
    line, em = stroke.box, setting.em
    y = line.centre.y
    room = Box(line.x0, y - (MIDDLE + DEEPEST + 0.1) * em, line.x1, y - em / 10)
    if not setting.has_text_between(room.y0, room.y1):
        return None
    left, right = (_if_level(setting, index, line) for index in setting.beside(room))
    before = float("inf") if left is None else (line.x0 - setting.x1[left]) / setting.size[left]
    after = float("inf") if right is None else (setting.x0[right] - line.x1) / setting.size[right]
    if before > AFTER_A_TAB and after > IN_SENTENCE:
        return None
    if ruling.meets_upright(line) or ruling.is_doubled(line) or _is_overline(setting, line):
        return None
    if _is_a_leader(setting, room, left):
        return None
    written = setting.within(room._replace(y0=y - 1.2 * em))
    if left is not None and not _leads_to(setting, left, line, before, bool(written)):
        left = None
    if right is not None and (after > IN_SENTENCE or (left is None and not _has_words(setting, right))):
        right = None
    if left is None and right is None:
        return None
    model = right if left is None else left
    written = [index for index in written if model is not None and setting.y[index] > setting.y[model] - 0.75 * em]
    return Blank(stroke, left, right, written)


def _is_overline(setting: Setting, line: Box) -> bool:
    """A root's bar, whose sign has its origin up there. A caption under a blank doesn't fill it."""
    under = setting.within(Box(line.x0, line.y1, line.x1, line.y1 + UNDER_A_BAR * setting.em))
    return bool(under) and max(setting.x0[under].min() - line.x0, line.x1 - setting.x1[under].max()) < setting.em / 3


def _is_a_leader(setting: Setting, room: Box, left: int | None) -> bool:
    """It leads the eye to the number of a page, or of a tax form's line."""
    _, right = setting.beside(room)
    if right is None or left is None or setting.glyphs[left].text in ":：" or room.width < TO_NUMBER * setting.em:
        return False
    is_near = setting.x0[right] - room.x1 < TO_NUMBER * setting.em
    return bool(is_near and LED_TO.fullmatch(setting.text(setting.phrase(right))))


def _if_level(setting: Setting, index: int | None, line: Box) -> int | None:
    if index is None:
        return None
    em = setting.size[index]
    is_level = -HIGHEST * em < line.centre.y - setting.y[index] < DEEPEST * em
    is_thin = line.height < THICKEST * em * (2 if setting.glyphs[index].source is Source.OCR else 1)
    return index if is_level and is_thin and line.width > SHORTEST * em else None


def _has_words(setting: Setting, index: int) -> bool:
    return sum(map(str.isalpha, setting.text(setting.phrase(index)))) > 1


def _leads_to(setting: Setting, left: int, line: Box, gap: float, is_written_on: bool) -> bool:
    """Whether the text on its left is its label, or its sentence."""
    phrase = [index for index in setting.phrase(left) if setting.x0[index] <= setting.x0[left]]
    text, em = setting.text(phrase), setting.size[left]
    has_colon = text[-1] in ":：?$€£"
    if gap > AFTER_A_TAB or not (has_colon or sum(map(str.isalpha, text)) > 1 or text[-1] in ".)/"):
        return False
    if not (has_colon or text[-1].isalnum() or text[-1] in BEFORE_A_BLANK):
        return False
    if not has_colon and em > HEADING * setting.em and line.width > LONGEST_LABEL * em:  # a heading's ornament
        return False
    if gap < IN_SENTENCE:
        return True
    is_short = setting.x1[left] - setting.x0[phrase[0]] < LONGEST_LABEL * em
    is_word = bool(re.search(r"[^\W\d]{2}\.?$", text))
    below = setting.within(Box(line.x0, line.y1, line.x1, line.y1 + CLEAR * em))
    return bool(has_colon and (is_short or not below)) or bool(is_short and is_word and not below and not is_written_on)
