"""Where a table starts and ends: it takes in the rows that the detector missed, and leaves out captions and notes."""

import re
from collections.abc import Iterable
from itertools import groupby

from clearcopy.layout.tables.phrases import BULLET, Line, Phrase, box_of, lines_of, middle_of
from clearcopy.layout.tables.rules import Rule
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model import Box

CAPTION = re.compile(
    r"(tab(le|leau|elle|ella|ela|la|el|\.)|exhibit|figure|cuadro|таблица|表) ?[A-Z]?[-.]?[\dIVX]", re.I
)
NOTE = re.compile(r"(sources?|notes?|quelle|fuente|fonte)\b ?[:.]|[*†‡]+ ?\w", re.I)
# Ems between the baselines of a table's last known row and one more.
NEXT_ROW = 2.6
# Ems. Text that is wider, and half as wide as the table, is a sentence and no cell.
SENTENCE = 16
# A rule that is this share of the table's width is one of its main rules.
MAIN_RULE = 0.85


def with_exact_edges(sheet: Sheet, phrases: list[Phrase], framed: bool) -> list[list[Phrase]]:
    """Several tables, if captions or prose stand between them."""
    lines = lines_of(phrases)
    if not framed:
        lines = _grown(sheet, lines)
    parts = [_trimmed(sheet, part, framed) for part in _split(lines, framed)]
    return [[phrase for line in part for phrase in line] for part in parts if len(part) > 1]


def _grown(sheet: Sheet, lines: list[Line]) -> list[Line]:
    box = box_of(phrase for line in lines for phrase in line)
    rules = _main_rules(sheet, box, NEXT_ROW * sheet.em)
    left, right = min([box.x0, *(rule.start for rule in rules)]), max([box.x1, *(rule.end for rule in rules)])
    if len(rules) < 2 or right - left > 1.6 * box.width:
        left, right = box.x0, box.x1
    around = lines_of(phrase for phrase in sheet.phrases if phrase.x1 > left and phrase.x0 < right)
    body = [
        [phrase for phrase in line if left < phrase.centre < right]
        for line in around
        if box.y0 < middle_of(line) < box.y1
    ]
    body = [line for line in body if line]
    if not body:
        return lines
    above = _more_rows(sheet, body, [line for line in around if middle_of(line) <= box.y0][::-1], body[0])
    below = _more_rows(sheet, body, [line for line in around if middle_of(line) >= box.y1], body[-1])
    return above[::-1] + body + below


def _more_rows(sheet: Sheet, body: list[Line], candidates: Iterable[Line], last: Line) -> list[Line]:
    rows = [line for line in body if len(line) > 1]
    box = box_of(phrase for line in body for phrase in line).grown(2 * sheet.em)
    taken: list[Line] = []
    for line in candidates:
        is_near = abs(middle_of(line) - middle_of(last)) < NEXT_ROW * sheet.em
        is_within = box.x0 < line[0].x0 and line[-1].x1 < box.x1
        if not (is_near and is_within) or _is_prose(line, box) or _bridges(line, rows):
            break
        taken.append(line)
        last = line
    while taken and len(taken[-1]) == 1 and not _is_fenced(sheet, taken[-1], box):
        taken.pop()
    return taken


def _is_fenced(sheet: Sheet, line: Line, table: Box) -> bool:
    """Whether one of the table's rules runs just beyond this line."""
    outwards = 1 if middle_of(line) > table.centre.y else -1
    return any(
        0 < outwards * (rule.at - middle_of(line)) < 1.5 * sheet.em and abs(rule.length - table.width) < 6 * sheet.em
        for rule in sheet.rules.across
        if rule.shared(line[0].x0, line[0].x1)
    )


def _bridges(line: Line, rows: list[Line]) -> bool:
    """Whether its first phrase runs from the first column into the second."""
    return 2 * sum(line[0].x0 < row[0].x1 and line[0].x1 > row[1].centre for row in rows) > len(rows)


def _is_prose(line: Line, table: Box) -> bool:
    words = [phrase for phrase in line if len(phrase.text) > 2 or phrase is not line[0]]
    is_sentence = len(words) == 1 and words[0].width > max(SENTENCE * words[0].size, 0.7 * table.width)
    return is_sentence or bool(CAPTION.match(line[0].text) or NOTE.match(line[0].text))


def _split(lines: list[Line], framed: bool) -> list[list[Line]]:
    box = box_of(phrase for line in lines for phrase in line)
    rows = [line for line in lines if len(line) > 1]
    parts: list[list[Line]] = [[]]
    for is_prose, group in groupby(lines, key=lambda line: _is_prose(line, box) and _bridges(line, rows)):
        stretch = list(group)
        if is_prose and (any(CAPTION.match(line[0].text) for line in stretch) or (len(stretch) > 1 and not framed)):
            parts.append([])
        parts[-1] += stretch
    return [part for part in parts if part]


def _trimmed(sheet: Sheet, lines: list[Line], framed: bool) -> list[Line]:
    box = box_of(phrase for line in lines for phrase in line)
    rows = [line for line in lines if _is_row(line)]
    if not rows:
        return []
    first, last = lines.index(rows[0]), lines.index(rows[-1])
    rules = _main_rules(sheet, box, sheet.em)
    top = max((rule.at for rule in rules if rule.at < middle_of(rows[0])), default=None)
    while first and _is_heading(lines[first - 1], lines[first], rows, top, lines[:first]):
        first -= 1
    bottom = min((rule.at for rule in rules if rule.at > middle_of(rows[-1])), default=None)
    closing = max((rule.at for rule in rules), default=0.0)
    while last + 1 < len(lines):
        line = lines[last + 1]
        if framed:
            stays = bottom is None or middle_of(line) < bottom or not (_bridges(line, rows) or NOTE.match(line[0].text))
        elif bottom is not None:
            stays = (
                middle_of(line) < closing
                and (middle_of(line) < bottom or not _bridges(line, rows))
                and not NOTE.match(line[0].text)
            )
        else:
            is_tight = middle_of(line) - middle_of(lines[last]) < 1.4 * line[0].size
            stays = is_tight and not _bridges(line, rows) and not _is_prose(line, box)
        if not stays:
            break
        last += 1
    return lines[first : last + 1]


def _is_row(line: Line) -> bool:
    if len(line) < 2 or (len(line) < 4 and (CAPTION.match(line[0].text) or NOTE.match(line[0].text))):
        return False
    is_marked = (
        len(line[0].text) < 3 and line[1].x0 - line[0].x1 < 2 * line[1].size and line[1].width > SENTENCE * line[1].size
    )
    return len(line) > 2 or not (is_marked or BULLET.fullmatch(line[0].text))


def _is_heading(line: Line, below: Line, rows: list[Line], top: float | None, above: list[Line]) -> bool:
    """Whether a lone phrase above the first row belongs to the header."""
    phrase = line[0]
    if CAPTION.match(phrase.text) or _bridges(line, rows):
        return False
    is_over_values = 2 * sum(phrase.x0 > row[0].x1 for row in rows) > len(rows)
    if top is not None and phrase.middle > top:
        return True
    follows_caption = any(CAPTION.match(other[0].text) and phrase.y - other[0].y < 3 * phrase.size for other in above)
    is_near = middle_of(below) - phrase.middle < NEXT_ROW * phrase.size
    return (
        is_over_values and is_near and top is None and not (follows_caption and phrase.width > SENTENCE * phrase.size)
    )


def _main_rules(sheet: Sheet, box: Box, reach: float) -> list[Rule]:
    near = sheet.rules.within(box.grown(reach)).across
    return [rule for rule in near if rule.shared(box.x0, box.x1) > MAIN_RULE * box.width]
