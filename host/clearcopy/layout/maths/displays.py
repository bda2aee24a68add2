"""Gathers displayed lines into formulas, with their alignment and their numbers."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from clearcopy.language.maths_signs import ARROWS, INFIXES
from clearcopy.layout.maths.atoms import Atom, extent
from clearcopy.layout.maths.display_rows import DisplayRow, PageLines, display_row, is_number
from clearcopy.layout.maths.lines import MathsLine
from clearcopy.layout.maths.nodes import nodes_of
from clearcopy.layout.maths.terms import RowTerm
from clearcopy.model.geometry import Box
from clearcopy.model.maths import Arrangement, Array, Nodes, glyphs_in

# All in ems.
# White that may part two lines of one display, and that may if a sign leads from one to the other.
LINE_GAP, WIDE_LINE_GAP = 0.95, 1.9
ALIGNED = 0.2
# How far a number may stand below its display, and beyond the longest line of a ragged column.
NUMBER_DROP, NUMBER_REACH = 1.3, 4
# A line that is so near, and smaller than this share of a display's size, was meant as a part of it.
STRAY_GAP, STRAY_SIZE = 0.5, 0.8
LONGEST_NUMBER = 12  # atoms


@dataclass(eq=False)
class Display:
    rows: list[DisplayRow]
    number: Sequence[RowTerm] = ()
    lines: list[MathsLine] = field(default_factory=list)  # all that it stands for
    has_strays: bool = False  # scripts or arrows that belong to nothing stand among its lines, or next to them

    @property
    def atoms(self) -> list[Atom]:
        return [atom for line in self.lines for atom in line.atoms]

    @property
    def glyphs(self) -> tuple[int, ...]:
        return glyphs_in(tuple(atom.node for atom in self.atoms))

    @property
    def nodes(self) -> Nodes:
        if len(self.rows) == 1:
            return nodes_of(self.rows[0].terms)
        x = _alignment(self.rows)
        if x is None:
            return (Array(tuple((nodes_of(row.terms),) for row in self.rows), Arrangement.GATHERED),)
        return (Array(tuple(_cut(row, x) for row in self.rows), Arrangement.ALIGNED),)


def find_displays(lines: Sequence[MathsLine], size: float) -> list[Display]:
    """The lines are a page's, from the top down, and `size` is that of its text."""
    page = PageLines(lines, size)
    rows = [row for line in lines if line.stretches and (row := display_row(line))]
    displayed = set(filter(page.is_displayed, rows))
    displayed.update([row for row in rows if row not in displayed and page.is_centred_like(row, displayed)])
    groups: list[list[DisplayRow]] = []
    for row in (row for row in rows if row in displayed or not row.line.words):
        if group := next((each for each in reversed(groups[-4:]) if _follows(each[-1], row, page, displayed)), None):
            group.append(row)
        else:
            groups.append([row])
    displays = [each for group in groups if not displayed.isdisjoint(group) for each in _by_numbers(group)]
    taken = {line for display in displays for line in display.lines}
    for line in lines if displays else ():
        if len(line.atoms) < LONGEST_NUMBER and line not in taken and is_number(line.terms):
            _give_number(line, displays, page)
    loose = [line for line in lines if not line.words and line not in taken] if displays else []
    for display in displays:
        display.has_strays = _has_strays(display, loose)
    return displays


def _has_strays(display: Display, loose: Sequence[MathsLine]) -> bool:
    size = max(row.line.main.size for row in display.rows)
    around = Box.around(row.box for row in display.rows).grown(STRAY_GAP * size)
    near = [line for line in loose if line.box.overlap(around).area and around.x0 < line.box.centre.x < around.x1]
    return any(line.main.size < STRAY_SIZE * size for line in near + display.lines if not is_number(line.terms)) or any(
        all(term.text in ARROWS for term in row.terms) for row in display.rows
    )


def _follows(upper: DisplayRow, lower: DisplayRow, page: PageLines, displayed: Set[DisplayRow]) -> bool:
    """Whether they are two lines of one display."""
    top, bottom, size = upper.box, lower.box, lower.line.main.size
    goes_on = lower.terms[0].text in INFIXES or upper.terms[-1].text in INFIXES
    if not -0.5 < (bottom.y0 - top.y1) / size < (WIDE_LINE_GAP if goes_on else LINE_GAP):
        return False
    if top.overlap(bottom).width < -size * (1 if not goes_on else 2):
        return False
    prose = [line.box for line in page.lines if line.words and upper.line.main.y < line.main.y < lower.line.main.y]
    left = page.margins(top)[0] if prose else 0
    if any(min(left, top.x0, bottom.x0) < box.x1 and box.x0 < max(top.x1, bottom.x1) for box in prose):
        return False
    is_aligned = any(abs(x - other) < ALIGNED * size for x in upper.relations for other in lower.relations)
    return {upper, lower} <= displayed or is_aligned or lower.terms[0].text in INFIXES


def _by_numbers(rows: list[DisplayRow]) -> list[Display]:
    """LaTeX's aligned has room for one number, so each further one starts another display."""
    displays = [Display([])]
    for at, row in enumerate(rows):
        displays[-1].rows.append(row)
        displays[-1].lines.append(row.line)
        if row.number:
            displays[-1].number = row.number
            if any(later.number for later in rows[at + 1 :]):
                displays.append(Display([]))
    return displays


def _give_number(line: MathsLine, displays: Sequence[Display], page: PageLines) -> None:
    """A number that stands between two lines of its display, or below a line that left it no room."""
    size = line.main.size
    for display in displays:
        box = extent(display.atoms)
        if not display.number and box.y0 < line.box.centre.y < box.y1 + NUMBER_DROP * size:
            left, right = page.margins(box)
            if left - size < line.box.x0 and line.box.x1 < max(right, box.x1) + NUMBER_REACH * size:
                display.number = line.terms
                display.lines.append(line)
                return


def _alignment(rows: Sequence[DisplayRow]) -> float | None:
    """Where the rows are aligned: at a relation, or before them all. None if they are centred."""
    size = rows[0].line.main.size

    def aligned_at(x: float) -> int:
        return sum(any(abs(x - other) < ALIGNED * size for other in row.anchors) for row in rows)

    x = max((x for row in rows for x in row.anchors), key=aligned_at, default=None)
    is_centred = max(row.box.centre.x for row in rows) - min(row.box.centre.x for row in rows) < 2 * ALIGNED * size
    if x is not None and aligned_at(x) >= (len(rows) if is_centred else 2):
        return x
    if is_centred:
        return None
    if rows[0].anchors and rows[1].box.x0 > rows[0].anchors[0] - size:
        return rows[0].anchors[0]
    return min(row.box.x0 for row in rows) - size


def _cut(row: DisplayRow, x: float) -> tuple[Nodes, Nodes]:
    """A row that runs across that place is cut at its own nearest relation, and never within a term."""
    terms = row.terms
    if row.box.x0 < x - ALIGNED * row.line.main.size:
        x = min(row.anchors, key=lambda anchor: abs(anchor - x), default=x if row.box.x1 < x else row.box.x0 - 1)
    cut = sum(term.x1 <= x + ALIGNED * term.size for term in terms)
    return nodes_of(terms[:cut]), nodes_of(terms[cut:])
