"""Finds what stands in a page's margins: a header, a footer and line numbers."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from clearcopy.language.labels import PAGE_NUMBER
from clearcopy.layout.lines.fragments import Fragment, Inset
from clearcopy.layout.lines.line import rows_of
from clearcopy.layout.order.court_lines import COURT_LINES, without_court_numbers
from clearcopy.layout.order.gutters import CELL_GAP, usual_size
from clearcopy.layout.order.page_numbers import lone_page_numbers
from clearcopy.layout.order.regions import Fragments, bands_of, white_between
from clearcopy.model.geometry import Box

# The share of the page's height that a header or a footer lies within. TeX's default footer is 0.12 up a letter page,
# and 0.17 up an A4 one.
HEADER_ZONE, FOOTER_ZONE = 0.14, 0.18
# Ems of white that set one off from the text. A paragraph gap is less.
MARGIN_GAP = 1.4
# Ems. Less will do for a page number at the very edge, if it is more than lines have between them.
PAGE_NUMBER_GAP = 1.0
# Ems of white, at most, that an empty line leaves between two paragraphs.
EMPTY_LINE = 2.4
MOST_MARGIN_ROWS = 3
# Ems from a block's last line up to the one before, at most.
COLUMN_STEP = 5
# Numbers in a series before it counts as line numbers: when every line has one, and when every fifth has.
FEWEST_NUMBERS, FEWEST_SPARSE_NUMBERS = 8, 3
# The share of numbered lines that must carry on a sentence. No row of a table or item of a list does.
LEAST_RUN_ON = 0.3
# Chars. A longer row is part of a sentence.
LONG_ROW = 30
# Ems between the lines of a court's page, at least.
DOUBLE_SPACED = 1.7


class Margins(NamedTuple):
    header: Fragments
    body: Fragments
    footer: Fragments
    line_numbers: Fragments


def split_margins(fragments: Fragments, page: Box, size: float) -> Margins:
    """A header or footer found here is only a candidate, until another page confirms it."""
    fragments, counted = without_court_numbers(fragments)
    numbers = set() if counted else _line_numbers(fragments) | _line_numbers_of_columns(fragments, page.centre.x)
    bands = bands_of([fragment for fragment in fragments if fragment not in numbers])
    start = _margin_depth(bands, size, page.y0, HEADER_ZONE * page.height)
    end = len(bands) - _margin_depth(bands[start:][::-1], size, page.y1, FOOTER_ZONE * page.height)
    end += end == len(bands) - 1 and _ends_columns(bands[-1], fragments)
    header, body, footer = (
        [f for band in part for f in band] for part in (bands[:start], bands[start:end], bands[end:])
    )
    for page_number in [] if _has_page_number(header + footer) else lone_page_numbers(body, page):
        body.remove(page_number)
        (footer if page_number.y > page.centre.y else header).append(page_number)
    return Margins(header, body, footer, counted or [fragment for fragment in fragments if fragment in numbers])


def _margin_depth(bands: list[Fragments], size: float, edge: float, zone: float) -> int:
    """How many bands, counted from the page's edge, stand in its margin."""
    for at, (band, inner) in enumerate(pairwise(bands[: MOST_MARGIN_ROWS + 1])):
        reach = max(abs(fragment.y - edge) for fragment in band)
        if not _is_marginal(band, size) or reach > zone:
            break
        white = max(white_between(band, inner), white_between(inner, band)) / size
        if white > MARGIN_GAP:
            return 0 if _is_body(bands[: at + 1], white, size) else at + 1
        if white > PAGE_NUMBER_GAP and not at and reach < zone / 2 and len(band) <= 2 and _has_page_number(band):
            return 1
    return 0


def _ends_columns(band: Fragments, fragments: Fragments) -> bool:
    """Whether each part of a page's last row is painted with the text above it, and starts at that text's edge."""
    if len(band) < 2 or _has_page_number(band):
        return False
    painted = sorted(fragments, key=lambda fragment: fragment.painted)
    before = [(above, part) for above, part in pairwise(painted) if part in band and above not in band]
    return len(before) > 1 and all(
        abs(above.x0 - part.x0) < part.size and 0 < part.y - above.y < COLUMN_STEP * part.size for above, part in before
    )


def _has_page_number(band: Fragments) -> bool:
    return any(PAGE_NUMBER.fullmatch(fragment.text) for fragment in band)


def _is_body(bands: list[Fragments], white: float, size: float) -> bool:
    """A page's first or last paragraph has the text's size, at most an empty line beside it, and no page number."""
    fragments = [fragment for band in bands for fragment in band]
    has_page_number = any(len(fragment.chars) < 16 and any(map(str.isdigit, fragment.text)) for fragment in fragments)
    return white < EMPTY_LINE and not has_page_number and usual_size(fragments) > 0.97 * size


def _is_marginal(band: Fragments, size: float) -> bool:
    """Columns whose lines are not level make one tall band."""
    return max(fragment.y for fragment in band) - min(fragment.top for fragment in band) < 3 * size and not any(
        isinstance(fragment, Inset) for fragment in band
    )


def _line_numbers_of_columns(fragments: Fragments, middle: float) -> set[Fragment]:
    """Each of two columns may have its own, some of them in the gutter."""
    if 5 * sum(f.x0 < middle - f.size and middle + f.size < f.x1 for f in fragments) > len(fragments):
        return set()
    gutter = [f for f in fragments if abs(f.x0 - middle) < 2 * CELL_GAP * f.size and f.text.isdecimal()]
    halves = ([f for f in fragments if (f.x0 < middle) == is_left or f in gutter] for is_left in (True, False))
    return {number for half in halves for number in _line_numbers(half, is_a_column=True)}


def _line_numbers(fragments: Fragments, is_a_column: bool = False) -> set[Fragment]:
    numbers = {
        f for f in fragments if len(f.chars) <= 4 and f.text.isdecimal() and len(f.text) <= 4 and type(f) is Fragment
    }
    text = [fragment for fragment in fragments if fragment not in numbers]
    if len(numbers) < FEWEST_SPARSE_NUMBERS or not text:
        return set()
    top, bottom = min(number.top for number in numbers), max(number.y for number in numbers)
    beside = [fragment for fragment in text if top <= fragment.y <= bottom] or text
    outliers = len(beside) // 20  # such as a footer that starts further out
    x0, x1 = sorted(f.x0 for f in beside)[outliers], sorted(f.x1 for f in beside)[-1 - outliers]
    sides = ([n for n in numbers if n.x1 < x0], [n for n in numbers if n.x0 > x1])
    series = [sorted(side, key=lambda number: number.y) for side in sides]
    return {number for side in series if _count_lines(side, beside, is_a_column) for number in side}


def _count_lines(numbers: Fragments, text: Fragments, is_a_column: bool) -> bool:
    steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(numbers))
    if not steps:
        return False
    step, count = steps.most_common(1)[0]
    fewest = {1: FEWEST_NUMBERS, 5: FEWEST_SPARSE_NUMBERS, 10: FEWEST_SPARSE_NUMBERS}.get(step)
    if not fewest or len(numbers) < fewest or count < 0.8 * steps.total():
        return False
    rows = rows_of(f for f in text if numbers[0].top <= f.y <= numbers[-1].y + f.size / 2)
    if _has_cells(rows):
        return False
    if step > 1:
        return int(numbers[0].text) % step == 0 and len(rows) >= 0.8 * step * count
    if not is_a_column and _rule_the_page(numbers, rows):
        return True
    if len(rows) > 1.5 * len(numbers):  # numbered items of several lines
        return False
    run_on = sum(
        below[0].chars[0].text.islower() and len(above[-1].chars) > LONG_ROW and above[-1].chars[-1].text not in ".;:"
        for above, below in pairwise(rows)
    )
    return run_on >= max(LEAST_RUN_ON * len(rows), 2)


def _rule_the_page(numbers: Fragments, rows: list[Fragments]) -> bool:
    """Transcripts and pleadings number every line's place, evenly, whether it is empty or has two lines in it."""
    pitches = [below.y - above.y for above, below in pairwise(numbers)]
    if numbers[0].text != "1" or max(pitches) - min(pitches) > numbers[0].size / 2 or len(rows) < len(numbers) / 4:
        return False
    empty = sum(all(abs(row[0].y - number.y) > number.size / 3 for row in rows) for number in numbers)
    is_double_spaced = len(numbers) in COURT_LINES and min(pitches) > DOUBLE_SPACED * numbers[0].size
    has_sentences = 4 * sum(sum(len(f.chars) for f in row) > LONG_ROW for row in rows) > len(rows)
    return has_sentences and (empty > 1 or is_double_spaced)


def _has_cells(rows: list[Fragments]) -> bool:
    parted = sum(any(b.x0 - a.x1 > CELL_GAP * a.size and len(b.chars) < 25 for a, b in pairwise(row)) for row in rows)
    return 2 * parted > len(rows)
