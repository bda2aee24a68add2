"""Boxes and fields that stand side by side, with their labels above or below them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from clearcopy.layout.forms.glyph_indices import chars_of, indices_of
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import Fragment, find_fragments
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model.forms import Form, FormEntry
from clearcopy.model.geometry import Box
from clearcopy.model.grids import Grid, GridCell

# Ems: from a slot to the baseline of a label above it and of one below it, and to one on its left.
ABOVE, BELOW, BESIDE = 1.3, 1.6, 3.0
# Ems within which edges are aligned, and the most white between the rows of a bank of boxes.
ALIGNED, ROW_GAP = 0.3, 0.8
# Ems by which a label may start before its slot.
OUTDENT = 1.0


class _Filled(NamedTuple):
    box: Box
    chars: list[Char]


SlotRow = list[_Filled]


class SlotRows:
    """A page's slots, row by row, and the print around them."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet, self._em = sheet, sheet.em
        slots = [_Filled(sheet.direction.turned(box), []) for box in sheet.page.slots]
        printed: list[Char] = []
        for char in sheet.direction.chars:
            x, y, number = char.centre, char.y - char.size / 3, char.glyph.field
            holders = (slot for slot in slots if slot.box.x0 < x < slot.box.x1 and slot.box.y0 < y < slot.box.y1)
            holder = slots[number - 1] if 0 < number <= len(slots) else next(holders, None)
            (holder.chars if holder else printed).append(char)
        self._printed = find_fragments(printed) if printed else []
        self._rows: list[SlotRow] = []
        for slot in sorted(slots, key=lambda slot: slot.box.y0):
            if self._rows and slot.box.y0 - self._rows[-1][0].box.y0 < ALIGNED * self._em:
                self._rows[-1].append(slot)
            else:
                self._rows.append([slot])
        self._rows = [sorted(row, key=lambda slot: slot.box.x0) for row in self._rows]

    def banks(self) -> Iterator[Grid]:
        """Rows of like boxes under one line of headings are a table, however few of them are filled."""
        for rows in self._stacks():
            if len(rows) < 2 or len(rows[0]) < 2 or any(map(self._has_print_on_its_line, rows)):
                continue
            headings = [self._near(slot.box, is_above=True) for slot in rows[0]]
            if sum(map(bool, headings)) < 2:
                continue
            head = [
                _Filled(slot.box._replace(y0=slot.box.y0 - 2 * self._em, y1=slot.box.y0), chars_of(own))
                for slot, own in zip(rows[0], headings, strict=True)
            ]
            cells = tuple(
                GridCell(row, col, 1, 1, indices_of(slot.chars), self._sheet.on_page(slot.box))
                for row, slots in enumerate([head, *rows])
                for col, slot in enumerate(slots)
            )
            top = min(fragment.top for own in headings for fragment in own) - self._em / 2
            box = Box.around(slot.box for row in rows for slot in row)._replace(y0=top)
            yield Grid(self._sheet.on_page(box), cells, header_rows=1)

    def captioned(self) -> Iterator[Form]:
        for row in (rows[0] for rows in self._stacks() if len(rows) == 1):
            if self._has_print_on_its_line(row, BESIDE * self._em):
                continue
            above, below = ([self._caption(slot.box, is_above) for slot in row] for is_above in (True, False))
            is_a_field = any(char.glyph.field for slot in row for char in slot.chars)
            captions = above if all(above) else below if all(below) and is_a_field else []
            if captions and (len(row) > 1 or is_a_field):
                entries = (
                    FormEntry(indices_of(chars_of(c)), indices_of(s.chars)) for c, s in zip(captions, row, strict=True)
                )
                boxes = [slot.box for slot in row] + [Box(f.x0, f.top, f.x1, f.y) for own in captions for f in own]
                yield Form(self._sheet.on_page(Box.around(boxes)), tuple(entries))

    def _stacks(self) -> Iterator[list[SlotRow]]:
        """Rows that follow each other closely, with their slots in the same columns."""
        cuts = [at for at, pair in enumerate(pairwise(self._rows), 1) if not self._goes_on(*pair)]
        return (self._rows[start:end] for start, end in pairwise([0, *cuts, len(self._rows)]))

    def _goes_on(self, above: SlotRow, below: SlotRow) -> bool:
        if len(above) != len(below) or below[0].box.y0 - above[0].box.y1 > ROW_GAP * self._em:
            return False
        return all(abs(one.box.x0 - other.box.x0) < ALIGNED * self._em for one, other in zip(above, below, strict=True))

    def _has_print_on_its_line(self, row: SlotRow, reach: float = float("inf")) -> bool:
        box = Box.around(slot.box for slot in row)
        level = (each for each in self._printed if box.y0 < (each.top + each.y) / 2 < box.y1)
        return any(each.x1 > box.x0 - reach and each.x0 < box.x1 for each in level)

    def _near(self, box: Box, is_above: bool) -> list[Fragment]:
        """The print on the line next to it that has its middle within the slot's width."""
        top, bottom = (box.y0 - ABOVE * self._em, box.y0 + 1) if is_above else (box.y1, box.y1 + BELOW * self._em)
        slack = ALIGNED * self._em
        return [f for f in self._printed if top < f.y < bottom and box.x0 - slack < (f.x0 + f.x1) / 2 < box.x1 + slack]

    def _caption(self, box: Box, is_above: bool) -> list[Fragment]:
        near, slack = self._near(box, is_above), OUTDENT * self._em
        fits = all(box.x0 - slack < each.x0 and each.x1 < box.x1 + slack for each in near)
        return near if fits and any(char.text.isalpha() for char in chars_of(near)) else []
