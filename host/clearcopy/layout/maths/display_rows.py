"""Whether a line is displayed: it is mostly maths, and it is centred, indented, numbered or set off."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from clearcopy.language.labels import CAPTION
from clearcopy.language.maths_signs import CLOSERS, INFIXES, OPENERS, RELATIONS
from clearcopy.layout.maths.atoms import Role, extent
from clearcopy.layout.maths.inline import Evidence, evidence_of
from clearcopy.layout.maths.lines import MathsLine
from clearcopy.layout.maths.terms import RowTerm
from clearcopy.model.geometry import Box

NUMBER = re.compile(r"\((?:[A-Z]{0,4}[.\-–]?\d+(?:[.\-–]\d+)*[.]?[a-z]?[′'’]?|[∗*†⋆]{1,3})\)")
LIST_LABEL = re.compile(r"\(?(?:\d+(?:\.\d+)*|[a-zA-Z]|[ivx]+)[.):]|[∙•–\-∘▷]")
# The lines of an optimisation problem start with these.
PROBLEM = re.compile(r"m(?:in|ax)imi[sz]e|subjectto|s\.t\.")
# All in ems.
# The least white after a label and beside a number, and the white from which a line's parts may be a table's cells.
LABEL_GAP, NUMBER_GAP, CELL_GAP = 0.25, 0.8, 2.8
NARROWEST_CELL_GAP = 0.95
# A number may come this close to the stop that ends a long formula.
CROWDED_NUMBER_GAP = 0.4
# No fraction, sum or integral is as tall when it is set for a line of text.
DISPLAY_HEIGHT = 1.8
# By which the two margins of a centred line may differ, an indent that is deeper than a paragraph's, and none at all.
CENTRED, INDENT, FLUSH = 1.3, 1.9, 0.35
# White above and below that sets a line off, and the furthest that a display is from prose unless it is centred.
SET_OFF, NEAR_PROSE = 0.75, 8
RELATION_WIDTH = 0.78
# A display's size as a share of the text's.
SIZES = (0.75, 1.4)
# Words that make a line prose, and the nearest such lines that show a column's margins.
PROSE_WORDS, MARGIN_LINES = 4, 8


@dataclass(eq=False)
class DisplayRow:
    line: MathsLine
    terms: Sequence[RowTerm]  # without its number
    number: Sequence[RowTerm]

    @cached_property
    def box(self) -> Box:
        return extent(atom for term in self.terms for atom in term.atoms)

    @cached_property
    def relations(self) -> list[float]:
        return [_start(term) for term in self.terms if term.text in RELATIONS and term.text != "∣"]

    @cached_property
    def anchors(self) -> list[float]:
        """The relations that lines may be aligned at, which are outside brackets."""
        depths = accumulate((term.text in OPENERS) - (term.text in CLOSERS) for term in self.terms)
        outer = (term for term, depth in zip(self.terms, depths, strict=True) if depth <= 0)
        return [_start(term) for term in outer if term.text in RELATIONS and term.text != "∣"]

    @property
    def is_in_display_style(self) -> bool:
        return any(term.base.ink.height > DISPLAY_HEIGHT * self.line.main.size for term in self.terms if term.base)

    @property
    def states_a_problem(self) -> bool:
        return bool(PROBLEM.match(_text(self.terms[:4]))) and self.line.words <= PROSE_WORDS

    @property
    def has_cells(self) -> bool:
        gaps = [term.gap for term in self.terms[1:] if term.gap > NARROWEST_CELL_GAP]
        return len(gaps) > len(self.relations) + 1 or (len(self.relations) < 2 and max(gaps, default=0) > CELL_GAP)

    @property
    def is_statement(self) -> bool:
        return bool(self.relations) or any(term.role is Role.STRUCTURE for term in self.terms)

    @property
    def starts_in_maths(self) -> bool:
        return self.line.terms[self.line.stretches[0].start] is self.terms[0]


def _start(relation: RowTerm) -> float:
    """Without anything that is stacked on it."""
    return relation.x0 if relation.is_bare else (relation.x0 + relation.x1 - RELATION_WIDTH * relation.size) / 2


def is_number(terms: Sequence[RowTerm]) -> bool:
    return bool(NUMBER.fullmatch(_text(terms)))


def display_row(line: MathsLine) -> DisplayRow | None:
    """None for a caption or an item of a list."""
    terms, number = line.terms, list[RowTerm]()
    cuts = [
        at
        for at in range(1, len(terms))
        if terms[at].gap > (CROWDED_NUMBER_GAP if terms[at - 1].text == "." and not line.words else NUMBER_GAP)
    ]
    if cuts and is_number(terms[cuts[-1] :]):
        terms, number = terms[: cuts[-1]], terms[cuts[-1] :]
    elif cuts and terms[cuts[0]].gap > 2 * NUMBER_GAP and is_number(terms[: cuts[0]]):
        terms, number = terms[cuts[0] :], terms[: cuts[0]]
    label = terms[: next((at for at, term in enumerate(terms) if at and term.gap > LABEL_GAP), 0)]
    is_item = LIST_LABEL.fullmatch(_text(label)) and terms[len(label)].text not in INFIXES
    if is_item and not any(term.role is Role.VARIABLE or term.scripts for term in label):
        return None
    return None if CAPTION.match(" ".join(term.text for term in terms[:4])) else DisplayRow(line, terms, number)


def _text(terms: Sequence[RowTerm]) -> str:
    return "".join(atom.text for term in terms for atom in term.atoms)


class PageLines:
    """What stands around a row."""

    def __init__(self, lines: Sequence[MathsLine], size: float) -> None:
        self.lines, self._size = lines, size
        self._prose = [line.box for line in lines if line.words >= PROSE_WORDS]

    def margins(self, box: Box) -> tuple[float, float]:
        column = [other for other in self._prose if other.overlap(box).width > 0 and not other.overlap(box).area]
        near = sorted(column, key=lambda other: abs(other.centre.y - box.centre.y))[:MARGIN_LINES]
        widest = max((other.width for other in near[:3]), default=0.0)
        alike = [other for other in near if other.width < 1.6 * widest]  # an abstract may span two columns
        around = Box.around(alike or [line.box for line in self.lines])
        return around.x0, around.x1

    def is_displayed(self, row: DisplayRow) -> bool:
        line = row.line
        evidence = {evidence_of(line.terms[stretch.start : stretch.stop]) for stretch in line.stretches}
        is_stretched = all(atom.floats for atom in line.atoms)  # some editors make a tall bracket of large type
        is_like_text = SIZES[0] < line.main.size / self._size < (math.inf if is_stretched else SIZES[1])
        if evidence <= {Evidence.NONE} or not is_like_text:
            return False
        if row.number and row.is_statement and (row.starts_in_maths or line.words <= 2 * PROSE_WORDS):
            return True
        if row.states_a_problem and row.box.x0 - self.margins(row.box)[0] > INDENT * self._size:
            return True
        if line.words and not (row.is_statement and (row.starts_in_maths or line.words < PROSE_WORDS)):
            return False
        return (row.is_statement or sum(len(term.atoms) for term in row.terms) > 1) and self._stands_apart(row)

    def is_centred_like(self, row: DisplayRow, displayed: Iterable[DisplayRow]) -> bool:
        """Ragged or distant prose doesn't show a column's middle, but other displays do."""
        box, slack = row.box, FLUSH * self._size
        if row.line.words or row.has_cells or not row.relations or box.x0 - self.margins(box)[0] < slack:
            return False
        return any(abs(other.box.centre.x - box.centre.x) < slack < abs(other.box.x0 - box.x0) for other in displayed)

    def _stands_apart(self, row: DisplayRow) -> bool:
        line, box, size = row.line, row.box, self._size
        left, right = self.margins(box)
        column = [other for other in self.lines if other.box.x0 < right and left < other.box.x1]
        above = next((other for other in reversed(column) if other.main.y < line.main.y), None)
        below = next((other for other in column if other.main.y > line.main.y), None)
        white_above = (box.y0 - above.box.y1) / size if above else math.inf
        white_below = (below.box.y0 - box.y1) / size if below else math.inf
        starts_above = above.atoms[:5] if above and above.words else []
        indent = (box.x0 - left) / size
        is_alone = line.words < PROSE_WORDS and not row.has_cells and not (line.goes_on and starts_above)
        if is_alone and row.is_in_display_style and indent > (FLUSH if row.starts_in_maths else INDENT):
            return True
        if white_above < SET_OFF and any(abs(atom.x0 - box.x0) < FLUSH * size for atom in starts_above):
            return False  # the end of a paragraph, which may hang
        if abs(indent - (right - box.x1) / size) < CENTRED and indent > (INDENT if line.words else FLUSH):
            return True
        is_near_prose = not self._prose or any(abs(other.y1 - box.y1) < NEAR_PROSE * size for other in self._prose)
        if row.has_cells or not row.is_statement or not is_near_prose or (line.goes_on and starts_above):
            return bool(row.number) and not row.has_cells
        if line.words:
            return indent > 2 * INDENT and row.starts_in_maths and line.words < PROSE_WORDS
        return indent > INDENT or min(white_above, white_below) > SET_OFF
