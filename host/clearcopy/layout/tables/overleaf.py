"""The last row or two of a statement, which run over onto a new page and are too few for the detector."""

from itertools import takewhile

from clearcopy.layout.tables.phrases import AMOUNT, Phrase, PhraseLine
from clearcopy.layout.tables.sheet import Sheet
from clearcopy.layout.tables.totals import with_totals

# The share of the page's height in which they start, and the lines of a running head that may stand above them.
TOP, HEAD_LINES = 0.2, 2
FEWEST_CELLS, FEWEST_AMOUNTS = 3, 2


def rows_overleaf(sheet: Sheet) -> list[Phrase]:
    """With the totals under them."""
    if sheet.page.number == 1:
        return []
    lines = sheet.upright_lines
    for at, line in enumerate(lines[: HEAD_LINES + 1]):
        if line[0].y - sheet.box.y0 < TOP * sheet.box.height and _is_an_item(line):
            return with_totals(sheet, [phrase for row in takewhile(_is_an_item, lines[at:]) for phrase in row])
    return []


def _is_an_item(line: PhraseLine) -> bool:
    """It has words and amounts. The labels of a chart's axis have no words."""
    amounts = sum(phrase.is_number and bool(AMOUNT.search(phrase.text)) for phrase in line)
    has_words = any(sum(map(str.isalpha, phrase.text)) > 2 for phrase in line)
    return len(line) >= FEWEST_CELLS and amounts >= FEWEST_AMOUNTS and has_words and line[-1].is_number
