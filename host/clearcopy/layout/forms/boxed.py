"""Forms that are ruled into boxes, each with a small label in its corner, as tax forms are."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from clearcopy.layout.forms.compartments import Compartment, compartments_of, in_reading_order
from clearcopy.layout.forms.glyph_indices import indices_of
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.lines.fragments import find_fragments
from clearcopy.layout.lines.line import rows_of
from clearcopy.layout.tables.rules import Rules
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model.forms import Form, FormEntry
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import REDACTED

# Ems of a label: from its box's top to its baseline, from its left edge, and the room that a value needs under it.
FROM_TOP, FROM_LEFT, ROOM = 1.9, 2.5, 1.2
# A value is at least this many times as large as its label, unless it is typewritten or a field's.
LARGER = 1.12
# Rows. A compartment with more holds a section of the form, which is read as it stands.
MOST_ROWS = 7
# So many boxes with a value, or with a value or a number, make a form, if they are this share of those with text.
FEWEST_FILLED, FEWEST_NUMBERED, LEAST_SHARE = 3, 6, 0.3
NUMBERED = re.compile(r"(\d{1,2})([a-z](?=[A-Z.)]))?[.)]?(?=[^\W\d]{2})")


@dataclass(eq=False)
class _Entry:
    box: Box
    label: list[Char]
    value: list[Char]
    has_room: bool = False  # its label stands in the corner, over a value or over room for one

    @property
    def number(self) -> tuple[int, str] | None:
        found = NUMBERED.match("".join([char.text for char in self.label[:8]]))
        return (int(found[1]), found[2] or "") if found else None


def boxed_form(sheet: Sheet, lattice: Rules) -> Form | None:
    if len(lattice.down) < 2 or len(lattice.across) < 2:
        return None
    compartments = compartments_of(lattice, sheet.direction.chars)
    found = {each: _entry(each) for each in compartments if each.chars}
    entries = list(found.values())
    filled = [entry for entry in entries if entry.has_room and entry.value]
    numbered = [entry for entry in entries if entry.has_room and (entry.value or entry.number)]
    is_filled = len(filled) >= max(FEWEST_FILLED, LEAST_SHARE * len(entries))
    is_numbered = len(numbered) >= max(FEWEST_NUMBERED, LEAST_SHARE * len(entries))
    # In one column, boxes are read rightly as lines, and a table's first column may be numbered.
    if not (is_filled or is_numbered) or len({entry.box.x0 for entry in numbered}) < 2:
        return None
    entries = [found[each] for each in in_reading_order(compartments) if each in found]
    entries = _by_number(
        _with_lone_values_joined(entries, {char.glyph.style for each in filled for char in each.value})
    )
    return Form(sheet.on_page(lattice.box), tuple(FormEntry(indices_of(e.label), indices_of(e.value)) for e in entries))


def _entry(compartment: Compartment) -> _Entry:
    box = compartment.box
    if sum(char.text.isalpha() for char in compartment.chars) < 2:
        return _Entry(box, sorted(compartment.chars, key=lambda char: char.index), [])
    rows = [[char for each in row for char in each.chars] for row in rows_of(find_fragments(compartment.chars))]
    chars, first = [char for row in rows for char in row], rows[0]
    letters = [char for char in first if char.text.isalpha()]
    if len(letters) < 2 or len(rows) > MOST_ROWS:
        return _Entry(box, chars, [])
    model = letters[len(letters) // 2]
    in_corner = model.y - box.y0 < FROM_TOP * model.size and first[0].x0 - box.x0 < FROM_LEFT * model.size
    count = len(rows)
    while count > 1 and all(_is_filled_in(char, model) for char in rows[count - 1]):
        count -= 1
    label, value = ([char for row in part for char in row] for part in (rows[:count], rows[count:]))
    if not in_corner:
        return _Entry(box, chars, [])
    return _Entry(box, label, value, bool(value) or box.y1 - label[-1].y > ROOM * model.size)


def _is_filled_in(char: Char, label: Char) -> bool:
    style, printed = char.glyph.style, label.glyph.style
    is_typed = style.monospaced and not printed.monospaced
    return bool(char.glyph.field) or is_typed or char.size > LARGER * label.size or char.text.startswith(REDACTED)


def _with_lone_values_joined(entries: Sequence[_Entry], styles: set[object]) -> list[_Entry]:
    """A box with nothing but a value belongs to the empty label on its left, or else to the box above it."""
    labelled = [e for e in entries if not all(char.glyph.field or char.glyph.style in styles for char in e.label)]
    kept = []
    for entry in entries:
        box = entry.box
        left = [e for e in labelled if e.box.x1 == box.x0 and e.box.y0 == box.y0 and not (e.value or e.has_room)]
        above = [e for e in labelled if e.box.y0 < box.y0 and e.box.x0 < box.centre.x < e.box.x1]
        if entry not in labelled and (hosts := left or sorted(above, key=lambda e: -e.box.y0)):
            hosts[0].value += entry.label + entry.value
        else:
            kept.append(entry)
    return kept


def _by_number(entries: Sequence[_Entry]) -> list[_Entry]:
    """Boxes may be numbered down the columns or along the rows."""
    ordered: list[_Entry] = []
    for _, group in groupby(entries, key=lambda entry: entry.number is not None):
        run = list(group)
        are_distinct = len({entry.number for entry in run}) == len(run)
        ordered += sorted(run, key=lambda entry: entry.number or (0, "")) if are_distinct else run
    return ordered
