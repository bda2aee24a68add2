"""Sets what was filled into a form on the line of its label, as if it had been printed there."""

from collections.abc import Iterable
from itertools import pairwise

from clearcopy.model.geometry import Box
from clearcopy.recover.drawn.blanks import IN_SENTENCE
from clearcopy.recover.drawn.ruling import MEETS, Ruling
from clearcopy.recover.drawn.setting import PHRASE_GAP, SPACE, Setting
from clearcopy.recover.drawn.slots import Slot, caption_of, label_of


def seat_values(setting: Setting, ruling: Ruling, slots: Iterable[Slot]) -> list[Box]:
    """Returns the slots as `Glyph.field` counts them from now on. Of two with one value, the first has it."""
    slots = list(slots)
    values = {index for slot in slots for index in slot.value}
    for index, glyph in enumerate(setting.glyphs):
        if glyph.field and index not in values:  # a button's caption
            setting.replace(index, glyph._replace(field=0))
    boxes: list[Box] = []
    seated: set[int] = set()
    for slot in slots:
        if seated.isdisjoint(slot.value):
            seated.update(slot.value)
            boxes.append(setting.on_page(slot.box))
            if slot.value:
                _seat(setting, slot, len(boxes), _printed_label(setting, ruling, slot, values), values)
    return boxes


def _printed_label(setting: Setting, ruling: Ruling, slot: Slot, values: set[int]) -> int | None:
    """The day, month and year of a date share one. What stands in another compartment of the form is none."""
    label, edge = label_of(setting, slot.box, slot.value), slot.box.x0
    passed = set()
    while label is not None and label in values and label not in passed:
        passed.add(label)
        label = label_of(setting, slot.box._replace(x0=setting.x0[label]), [label])
    if label is None or label in values:
        return None
    return None if ruling.parts(setting.x1[label], edge - 2 * MEETS, setting.middle(label)) else label


def _seat(setting: Setting, slot: Slot, number: int, label: int | None, values: set[int]) -> None:
    value = slot.value
    top = min(setting.y[value])
    first_line = sorted((i for i in value if setting.y[i] - top < setting.size[i] / 2), key=lambda i: setting.x0[i])
    spans = {index: [setting.x0[index], setting.x1[index]] for index in value}
    if slot.is_comb:
        for index, following in pairwise(first_line):
            spans[index][1] = setting.x0[following]
    if label is not None:
        _close_gaps(setting, slot.box, label, spans[first_line[0]], spans[first_line[-1]])
    seated = []
    for index in value:
        glyph, (x0, x1) = setting.glyphs[index], spans[index]
        glyph = glyph._replace(field=number, comment=0, advance=float(x1 - x0), moved_from=glyph.origin)
        if label is not None:
            model = setting.glyphs[label]
            style = glyph.style._replace(size=model.style.size, monospaced=model.style.monospaced)
            origin = setting.point(x0, setting.y[index] - top + setting.y[label])
            glyph = glyph._replace(origin=origin, style=style, tag=model.tag)
        seated.append(glyph)
    before = caption_of(setting, slot.box, values) if label is None else label
    if before is None:
        for index, glyph in zip(value, seated, strict=True):
            setting.replace(index, glyph)
    else:
        setting.drop(value)
        setting.add([glyph._replace(tag=setting.glyphs[before].tag) for glyph in seated], before)


def _close_gaps(setting: Setting, box: Box, label: int, first: list[float], last: list[float]) -> None:
    """Within a sentence its first and last glyphs reach to the words beside it, or the line would look tabbed."""
    em = setting.size[label]
    _, right = setting.beside(setting.band(label, box.x0, max(box.x1, last[1])))
    goes_on = right is not None and setting.x0[right] - box.x1 < IN_SENTENCE * em
    if box.x0 - setting.x1[label] < IN_SENTENCE * em and (goes_on or first[0] - box.x0 < PHRASE_GAP * em):
        first[0] = min(setting.x1[label] + SPACE * em * (setting.glyphs[label].text not in "$€£("), first[1] - em / 10)
    if right is not None and goes_on:
        last[1] = max(setting.x0[right] - SPACE * em * (setting.glyphs[right].text not in ".,;:)%"), last[0] + em / 10)
