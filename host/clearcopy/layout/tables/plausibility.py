"""What the detector takes for a table and is none: contents pages, lists, prose in columns and charts."""

import re
from itertools import pairwise
from statistics import median

from clearcopy.layout.tables.edges import main_rules
from clearcopy.layout.tables.phrases import LIST_MARKER, box_of, phrase_lines
from clearcopy.layout.tables.structure import Structure
from clearcopy.model.reasons import Reason

# The detector's probability below which sparse text is a chart's, and below which little unruled is a table.
SURE, UNLIKELY = 0.6, 0.3
# Below this probability, an unruled table whose rows may be wrong is better left as lines of text.
BEYOND_DOUBT = 0.85
# The sureness of an average row below which the rows may be wrong, and that of all cells which speaks for a table.
UNSURE_ROW, SURE_CELLS = 0.9, 0.5
# Above this probability, even rows of long cells with no rules are a table.
CERTAIN = 0.95
# Rows with a label and values, that speak for a table however unsure the detector is.
MANY_ROWS = 8
# Of the box. A chart's labels cover less, and a table's text covers more.
SPARSEST = 0.08
# Ems. The lines of prose are wider, even in a newspaper's columns.
PROSE_WIDTH = 11
CONTENTS_PAGE = re.compile(r"\d{1,4}|[ivxl]{1,6}")
SECTION_NUMBER = re.compile(r"(\w+ )?([\dIVX]+|[A-Z])(\.\d+)*[.:]?")


class TableReading(Reason):
    """Is this candidate a table?"""

    RULED = True, "It has rules between its rows and between its columns."
    DETECTED = True, "The detector sees a table, and its text is no list, contents page or prose."
    ROWS_OF_FIGURES = True, "It has many rows of a label and figures."
    FRAMED = True, "Its rows stand between several rules of one length."
    OVERLEAF = True, "Its rows of amounts open the page, as if a table ran over from the page before."
    TOO_FEW_ROWS = False, "Fewer than two rows have several cells."
    CHART = False, "Its text is as sparse as a chart's labels."
    DOUBTFUL_ROWS = False, "The detector is unsure, and its rows could be parted otherwise."
    UNLIKELY = False, "The detector sees no table."
    LIST = False, "Each row is a list's marker and its text."
    CONTENTS = False, "Each row is a title and a rising page number."
    PROSE = False, "All its columns are as wide as prose."


def table_reading(structure: Structure, confidence: float) -> TableReading:
    if sum(len(row) > 1 for row in structure.rows) < 2:
        return TableReading.TOO_FEW_ROWS
    if _is_chart(structure, confidence):
        return TableReading.CHART
    if all(structure.rules):
        return TableReading.RULED
    if confidence < BEYOND_DOUBT and _has_doubtful_rows(structure):
        return TableReading.DOUBTFUL_ROWS
    if confidence > UNLIKELY:
        return _other_text(structure, confidence) or TableReading.DETECTED
    if sum(any(cell.phrases[0].is_value for cell in row[1:]) for row in structure.rows) >= MANY_ROWS:
        return _other_text(structure, confidence) or TableReading.ROWS_OF_FIGURES
    if _is_framed(structure) and structure.sureness > SURE_CELLS:
        return _other_text(structure, confidence) or TableReading.FRAMED
    return TableReading.UNLIKELY


def _is_framed(structure: Structure) -> bool:
    """With text in most of its places, and a header or many numbers."""
    rules = main_rules(structure.sheet, box_of(structure.phrases), 2 * structure.sheet.em)
    is_full = 2 * sum(bool(cell.phrases) for cell in structure.cells) > len(structure.cells)
    return len(rules) > 2 and is_full and (structure.header_rows > 0 or _has_many_values(structure))


def _other_text(structure: Structure, confidence: float) -> TableReading | None:
    if _is_list(structure):
        return TableReading.LIST
    if _is_contents(structure):
        return TableReading.CONTENTS
    return TableReading.PROSE if _is_prose(structure, confidence) else None


def _has_doubtful_rows(structure: Structure) -> bool:
    """A table of figures is worth having even then, with a warning."""
    return not _has_many_values(structure) and bool(structure.sureness ** (1 / len(structure.rows)) < UNSURE_ROW)


def _has_many_values(structure: Structure) -> bool:
    filled = [cell for cell in structure.cells if cell.phrases]
    return 4 * sum(cell.phrases[0].is_value for cell in filled) > len(filled)


def _is_chart(structure: Structure, confidence: float) -> bool:
    phrases = structure.phrases
    return confidence < SURE and sum(phrase.box.area for phrase in phrases) < SPARSEST * box_of(phrases).area


def _is_list(structure: Structure) -> bool:
    rows = [row for row in structure.rows if len(row) > 1]
    return all(len(row) == 2 and LIST_MARKER.fullmatch(row[0].phrases[0].text) for row in rows)


def _is_contents(structure: Structure) -> bool:
    """Titles, perhaps numbered, each with one page number that is never lower than the last."""
    lines = [[phrase.text for phrase in line] for line in phrase_lines(structure.phrases)]
    entries = [line for line in lines if len(line) > 1 and CONTENTS_PAGE.fullmatch(line[-1])]
    titled = [line for line in entries if len(line) == 2 or (len(line) == 3 and SECTION_NUMBER.fullmatch(line[0]))]
    pages = [int(line[-1]) for line in titled if line[-1].isdigit() and any(map(str.isalpha, line[-2]))]
    has_header = len(lines[0]) > 1 and lines[0] not in entries
    has_leaders = any(structure.box.holds(filler.box.centre) for filler in structure.sheet.fillers)
    is_most = len(pages) > max(1 if has_leaders else 2, 0.7 * sum(len(line) > 1 for line in lines))
    return is_most and not has_header and all(a <= b for a, b in pairwise(pages))


def _is_prose(structure: Structure, confidence: float) -> bool:
    widths: dict[int, list[float]] = {}
    for cell in structure.cells:
        for phrase in cell.phrases:
            widths.setdefault(cell.cols.start, []).append(phrase.width / phrase.size)
    rules = structure.sheet.rules.within(structure.box).across
    is_clear = (len(rules) > 1 or confidence > CERTAIN) and len(structure.rows) > 2
    return not (structure.rules.across or is_clear) and all(median(column) > PROSE_WIDTH for column in widths.values())
