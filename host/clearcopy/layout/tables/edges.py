"""Where a table starts and ends, without its caption and notes."""

from itertools import pairwise, takewhile

from clearcopy.language.labels import BULLET, CAPTION_NUMBER, NOTE
from clearcopy.layout.tables.phrases import (
    LONGEST_MARKER,
    LOOSEST_WRAP,
    Phrase,
    PhraseLine,
    box_of,
    middle_of,
    phrase_lines,
)
from clearcopy.layout.tables.rules import Rule
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.model.geometry import Box

# Ems between the baselines of a table's last known row and one more.
NEXT_ROW = 2.6
# Ems. Text that is wider, and most of the table's width, is a sentence and no cell.
SENTENCE = 16
# A rule that is this share of the table's width is one of its main rules.
MAIN_RULE = 0.85


def with_exact_edges(sheet: Sheet, phrases: list[Phrase], framed: bool) -> list[list[Phrase]]:
    """Several tables, if a caption or the same header stands between them."""
    parts = [_trimmed(sheet, part, framed) for part in _split(phrase_lines(phrases), framed)]
    return [[phrase for line in part for phrase in line] for part in parts if len(part) > 1]


def bridges(line: PhraseLine, rows: list[PhraseLine]) -> bool:
    """Whether its first phrase runs from the first column into the second."""
    return 2 * sum(line[0].x0 < row[0].x1 and line[0].x1 > row[1].centre for row in rows) > len(rows)


def is_prose(line: PhraseLine, table: Box) -> bool:
    words = [phrase for phrase in line if len(phrase.text) > LONGEST_MARKER or phrase is not line[0]]
    is_sentence = len(words) == 1 and words[0].width > max(SENTENCE * words[0].size, 0.7 * table.width)
    return is_sentence or bool(CAPTION_NUMBER.match(line[0].text) or NOTE.match(line[0].text))


def _split(lines: list[PhraseLine], framed: bool) -> list[list[PhraseLine]]:
    rows = [line for line in lines if len(line) > 1]
    starts = [
        at
        for at, line in enumerate(lines[1:], 1)
        if _is_caption(line, rows)
        or _repeats(lines[0], line, framed)
        or (rows and _repeats(rows[0], line, framed) and _follows_prose(lines[:at], rows))
    ]
    return [lines[start:end] for start, end in pairwise([0, *starts, len(lines)])]


def _follows_prose(above: list[PhraseLine], rows: list[PhraseLine]) -> bool:
    """Whether a sentence stands between the last of these rows and what comes next."""
    box = box_of(phrase for row in rows for phrase in row)
    return any(is_prose(line, box) for line in takewhile(lambda line: len(line) == 1, reversed(above)))


def _repeats(first: PhraseLine, line: PhraseLine, framed: bool) -> bool:
    """Whether the header starts again."""
    texts = [phrase.text for phrase in first]
    return not framed and texts == [phrase.text for phrase in line] and not any(phrase.is_value for phrase in line)


def _is_caption(line: PhraseLine, rows: list[PhraseLine]) -> bool:
    """Not a cell that cites another table."""
    is_alone = len(line) == 1 or (len(line) == 2 and bridges([Phrase.of_words(line)], rows))
    return (
        bool(CAPTION_NUMBER.match(line[0].text))
        and is_alone
        and (bridges(line, rows) or line[0].width > SENTENCE * line[0].size or len(line) == 2)
    )


def _trimmed(sheet: Sheet, lines: list[PhraseLine], framed: bool) -> list[PhraseLine]:
    rows = [line for line in lines if _is_row(line)]
    if not rows:
        return []
    first, last = lines.index(rows[0]), lines.index(rows[-1])
    box = box_of(phrase for line in lines for phrase in line)
    rules = [rule.at for rule in main_rules(sheet, box, 2 * sheet.em)]
    above = _headings(lines[:first], rows, rules, framed)
    below = list(takewhile(lambda pair: _is_tail(*pair, rows, rules), pairwise(lines[last:])))
    return [*above, *lines[first : last + 1], *(line for _, line in below)]


def _is_tail(above: PhraseLine, line: PhraseLine, rows: list[PhraseLine], rules: list[float]) -> bool:
    """Whether a lone phrase under the last row is still in the table."""
    if NOTE.match(line[0].text):
        return False
    if closing := [y for y in rules if y > middle_of(rows[-1])]:
        return middle_of(line) < closing[0] or (middle_of(line) < closing[-1] and not bridges(line, rows))
    return middle_of(line) - middle_of(above) < LOOSEST_WRAP * line[0].size and not bridges(line, rows)


def _is_row(line: PhraseLine) -> bool:
    if len(line) < 2 or (len(line) < 4 and (CAPTION_NUMBER.match(line[0].text) or NOTE.match(line[0].text))):
        return False
    is_marked = (
        len(line[0].text) <= LONGEST_MARKER
        and line[1].x0 - line[0].x1 < 2 * line[1].size
        and line[1].width > SENTENCE * line[1].size
    )
    return len(line) > 2 or not (is_marked or BULLET.fullmatch(line[0].text))


def _headings(lines: list[PhraseLine], rows: list[PhraseLine], rules: list[float], framed: bool) -> list[PhraseLine]:
    """Of the lone phrases above the first row, those that belong to the header."""
    for line in [line for line in lines if CAPTION_NUMBER.match(line[0].text)][-1:]:
        title_end = next(
            (y for y in rules if middle_of(line) < y < middle_of(rows[0])), line[0].y + NEXT_ROW * line[0].size / 2
        )
        lines = [other for other in lines if middle_of(other) > title_end]
    opening = [y for y in rules if y < middle_of(rows[0])]
    headings: list[PhraseLine] = []
    for line in reversed(lines):
        phrase = line[0]
        if framed or (opening and phrase.middle > opening[0]):
            belongs = not bridges(line, rows) or phrase.width < SENTENCE * phrase.size
        else:
            is_over_values = 2 * sum(phrase.x0 > row[0].x1 for row in rows) > len(rows)
            is_near = middle_of((headings or rows)[0]) - phrase.middle < NEXT_ROW * phrase.size
            belongs = is_over_values and is_near and not opening and phrase.width < 2 * SENTENCE * phrase.size
        if not belongs:
            break
        headings.insert(0, line)
    return headings


def main_rules(sheet: Sheet, box: Box, reach: float) -> list[Rule]:
    near = sheet.rules.within(box.grown(reach)).across
    return [rule for rule in near if rule.shared(box.x0, box.x1) > MAIN_RULE * box.width]
