"""Takes in the rows and columns at a table's edges that the detector missed."""

from collections.abc import Iterable

from clearcopy.layout.tables.edges import NEXT_ROW, bridges, is_prose, main_rules
from clearcopy.layout.tables.phrases import Phrase, PhraseLine, box_of, middle_of, phrase_lines
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model.geometry import Box

# Ems from the rows that were found to the rule above their header.
TALLEST_HEADER = 12


def grown(sheet: Sheet, phrases: list[Phrase], others: set[Phrase]) -> list[Phrase]:
    """`others` belong to other tables."""
    box = box_of(phrases)
    rules = main_rules(sheet, box, NEXT_ROW * sheet.em)
    left, right = min([box.x0, *(rule.start for rule in rules)]), max([box.x1, *(rule.end for rule in rules)])
    if len(rules) < 2 or right - left > 1.6 * box.width:
        left, right = box.x0, box.x1
    around = phrase_lines(
        phrase for phrase in sheet.phrases if phrase.x1 > left and phrase.x0 < right and phrase not in others
    )
    body = [
        [phrase for phrase in line if left < phrase.centre < right]
        for line in around
        if box.y0 < middle_of(line) < box.y1
    ]
    body = [line for line in body if line]
    if not body:
        return phrases
    above = _more_rows(sheet, body, [line for line in around if middle_of(line) <= box.y0][::-1], body[0])
    below = _more_rows(sheet, body, [line for line in around if middle_of(line) >= box.y1], body[-1])
    return [phrase for line in above + body + below for phrase in line]


def with_rows_outside(sheet: Sheet, ruled: list[Phrase], likely: list[Phrase]) -> list[Phrase]:
    """A ruled table's header or total may stand outside its rules, on shading or on nothing."""
    box = box_of(ruled)
    rows = [line for line in phrase_lines(ruled) if len(line) > 1]
    around = phrase_lines(phrase for phrase in likely if box.x0 - sheet.em < phrase.centre < box.x1 + sheet.em)
    above = [line for line in around if middle_of(line) < box.y0][::-1]
    below = [line for line in around if middle_of(line) > box.y1]
    outside: list[PhraseLine] = []
    for edge, lines in ((box.y0, above), (box.y1, below)):
        near: list[PhraseLine] = []
        for line in lines:
            if abs(middle_of(line) - (middle_of(near[-1]) if near else edge)) > NEXT_ROW * sheet.em:
                break
            if is_prose(line, box) or bridges(line, rows):
                break
            near.append(line)
        if any(_is_like(line, rows) for line in near):
            outside += near
    return ruled + [phrase for line in outside for phrase in line]


def _more_rows(
    sheet: Sheet, body: list[PhraseLine], candidates: Iterable[PhraseLine], last: PhraseLine
) -> list[PhraseLine]:
    rows = [line for line in body if len(line) > 1]
    box = box_of(phrase for line in body for phrase in line)
    rules = [rule.at for rule in main_rules(sheet, box, TALLEST_HEADER * sheet.em)]
    taken: list[PhraseLine] = []
    for line in candidates:
        top, bottom = sorted((middle_of(line), middle_of(last)))
        is_within = box.x0 - 2 * sheet.em < line[0].x0 and line[-1].x1 < box.x1 + 2 * sheet.em
        if bottom - top > NEXT_ROW * sheet.em or not is_within or is_prose(line, box) or bridges(line, rows):
            break
        is_past_rules = (
            bool(rules) and any(top < y < bottom for y in rules) and not rules[0] < middle_of(line) < rules[-1]
        )
        if is_past_rules and not _is_like(line, rows):
            break
        taken.append(line)
        last = line
    while taken and len(taken[-1]) == 1 and not _is_ruled_off(sheet, taken[-1], box.grown(2 * sheet.em)):
        taken.pop()
    return taken


def _is_like(line: PhraseLine, rows: list[PhraseLine]) -> bool:
    """Whether it has about a row's number of cells, each in a column."""
    cells = line[1:]
    in_columns = all(
        2 * sum(any(other.x0 < cell.x1 and cell.x0 < other.x1 for other in row[1:]) for row in rows) > len(rows)
        for cell in cells
    )
    return in_columns and bool(cells) and 2 * sum(len(line) + 1 >= len(row) for row in rows) > len(rows)


def _is_ruled_off(sheet: Sheet, line: PhraseLine, table: Box) -> bool:
    """Whether one of the table's rules runs just beyond this line."""
    outwards = 1 if middle_of(line) > table.centre.y else -1
    return any(
        0 < outwards * (rule.at - middle_of(line)) < 1.5 * sheet.em and abs(rule.length - table.width) < 6 * sheet.em
        for rule in sheet.rules.across
        if rule.shared(line[0].x0, line[0].x1)
    )
