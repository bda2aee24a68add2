"""Finds the places where a form takes a value, and what was filled into each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import Glyph
from clearcopy.pdf.drawing import FieldKind, FormField
from clearcopy.recover.drawn.blanks import Blank
from clearcopy.recover.drawn.ruling import Ruling
from clearcopy.recover.drawn.setting import Setting
from clearcopy.recover.words import touches

# A blank that is typed.
TYPED_LINE = re.compile(r"_{3,}|\.{6,}|…{3,}")
# Ems. The height of a box for one line or a few.
BOX_HEIGHTS = (1.0, 6.0)
# Ems: from a label to its value's place, and between their baselines.
TO_LABEL, OFF_LINE = 30.0, 0.8
# Of the glyphs that are painted from the first value on, the share that stands in slots if the form was flattened.
IN_SLOTS = 0.7


class Slot(NamedTuple):
    """A place for a value."""

    box: Box  # upright
    value: list[int]
    is_comb: bool = False


def slots_of_fields(setting: Setting, fields: Sequence[FormField]) -> list[Slot]:
    values = defaultdict(list)
    for index, glyph in enumerate(setting.glyphs if fields else ()):
        if glyph.field and setting.is_along[index]:
            values[glyph.field].append(index)
    return [
        Slot(setting.upright(box), values[number], kind is FieldKind.COMB)
        for number, (box, kind) in enumerate(fields, 1)
        if kind in (FieldKind.TEXT, FieldKind.COMB)
    ]


def has_typed_line(text: str) -> bool:
    return "___" in text or "......" in text or "………" in text


def slots_on_typed_lines(setting: Setting) -> Iterator[Slot]:
    """The underscores or dots that a value was written over are dropped."""
    glyphs = setting.glyphs
    for run in TYPED_LINE.finditer("".join([glyph.text[0] for glyph in glyphs])):
        first, last = run.start(), run.end() - 1
        em, y = setting.size[first], setting.y[first]
        if not setting.is_along[first] or abs(setting.y[last] - y) > em / 10:
            continue
        box = Box(setting.x0[first], y - OFF_LINE * 1.2 * em, setting.x1[last], y + em / 10)
        value = [i for i in setting.within(box) if not first <= i <= last and glyphs[i].text != glyphs[first].text]
        value = value or _typed_into(setting, box)
        if any(glyphs[index].text.isalnum() for index in value) and min(abs(index - first) for index in value) > 1:
            setting.drop(range(first, last + 1))
            yield Slot(box, _whole_words(setting, value))


def label_of(setting: Setting, box: Box, value: Sequence[int]) -> int | None:
    """The last glyph of the text on the left of its first line."""
    first = min(value, key=lambda index: setting.y[index])
    middle, reach = setting.middle(first), OFF_LINE * setting.size[first]
    for top, bottom in ((middle - reach / 2, middle + reach / 2), (middle - reach, middle + reach)):
        edge = min(box.x0 + setting.em / 2, *setting.x0[list(value)])
        left, _ = setting.beside(Box(edge, max(top, box.y0 - reach / 4), box.x1, min(bottom, box.y1 + reach / 4)))
        if left is not None and box.x0 - setting.x1[left] < TO_LABEL * setting.em:
            return left
    return None


def slot_on(setting: Setting, blank: Blank) -> Slot:
    box = blank.stroke.box._replace(y0=blank.stroke.box.y0 - 1.2 * setting.em)
    value = blank.written or _typed_into(setting, box)
    return Slot(box, _whole_words(setting, value) if value else [])


def is_roomy(setting: Setting, blank: Blank) -> bool:
    """Whether what stands on it was filled in. Underlined words fill their line."""
    spare = blank.stroke.box.width - (setting.x1[blank.written].max() - setting.x0[blank.written].min())
    is_labelled = blank.left is not None and (blank.right is not None or setting.glyphs[blank.left].text in ":：")
    return is_labelled and bool(spare > 2 * setting.em)


def slots_in_frames(setting: Setting, ruling: Ruling) -> Iterator[Slot]:
    """The boxes that could have been text fields. A table's cells touch their neighbours."""
    found: list[Box] = []
    for frame in ruling.frames:
        if not BOX_HEIGHTS[0] < frame.height / setting.em < BOX_HEIGHTS[1] or ruling.goes_on_beside(frame):
            continue
        is_divided = ruling.parts(frame.x0 + setting.em, frame.x1 - setting.em, frame.centre.y)
        if is_divided or any(other.holds(frame.centre) for other in found):
            continue
        found.append(frame)
        value = setting.within(frame) or _typed_into(setting, frame)
        yield Slot(frame, _whole_words(setting, value) if value else [])


def filled_in_later(setting: Setting, slots: Sequence[Slot]) -> list[Slot]:
    """A flattened form is painted whole, and then the painting goes back up the page for the values."""
    filled = sorted({slot.value[0]: slot for slot in slots if slot.value}.values(), key=lambda slot: slot.value[0])
    values = {index for slot in filled for index in slot.value}
    for at, slot in enumerate(filled):
        first = setting.glyphs[start := slot.value[0]]
        rest = sum(len(each.value) for each in filled[at:])
        if rest < IN_SLOTS * (len(setting.glyphs) - start) and not (first.field or first.comment):
            continue
        earlier = [index for index in range(max(start - 3, 0), start) if index not in values]
        label = label_of(setting, slot.box, slot.value)
        label = caption_of(setting, slot.box, values) if label is None else label
        is_labelled = len(filled) > at + 1 if label is None else label < start  # labels may stand under several
        goes_back = any(setting.y[index] > slot.box.y1 or setting.x0[index] > slot.box.x1 for index in earlier)
        if first.field or first.comment or (goes_back and is_labelled):
            return filled[at:]
    return []


def caption_of(setting: Setting, box: Box, values: set[int]) -> int | None:
    """The last glyph of the text just above it."""
    above = setting.within(box._replace(y0=box.y0 - 1.8 * setting.em, y1=box.centre.y))
    printed = [index for index in above if index not in values]
    return setting.phrase(max(printed, key=setting.middle))[-1] if printed else None


def _typed_into(setting: Setting, box: Box) -> list[int]:
    """A comment that starts on a blank or in an empty box is a value: that is how forms without fields are filled."""
    own: dict[int, list[int]] = defaultdict(list)
    for index in setting.comments:
        own[setting.glyphs[index].comment].append(index)
    for indices in own.values():
        starts_in_it = box.x0 - setting.em < setting.x0[indices[0]] < box.x1
        if starts_in_it and all(box.y0 < setting.middle(index) < box.y1 for index in indices):
            return indices
    return []


def _whole_words(setting: Setting, value: Sequence[int]) -> list[int]:
    """With the spaces in it, and with the end of a word that sticks out of its slot."""
    glyphs, first, last = setting.glyphs, min(value), max(value)
    spaces = {i for i in range(first, last) if glyphs[i].text.isspace() and {i - 1, i + 1} & set(value)}
    end = last
    while end + 1 < len(glyphs) and glyphs[end + 1].style == glyphs[end].style and _goes_on(*glyphs[end : end + 2]):
        end += 1
    return sorted({*value, *spaces, *range(last, end + 1)})


def _goes_on(glyph: Glyph, following: Glyph) -> bool:
    return not following.text.isspace() and touches(glyph, following)
