"""A page's rows as lines of their columns, each with the stretches that are formulas."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from clearcopy.layout.maths.atoms import Atom, Role, extent
from clearcopy.layout.maths.bonds import is_infix
from clearcopy.layout.maths.columns import Gutters
from clearcopy.layout.maths.inline import stretches_of
from clearcopy.layout.maths.rows import MainLine, left_edge, main_line, rows_of
from clearcopy.layout.maths.seeds import is_word
from clearcopy.layout.maths.terms import RowTerm, terms_of
from clearcopy.model.geometry import Box

# Ems. Narrower than the gutter of a paper.
REACH = 0.75
# Ems between the baselines of one line's parts, and of two lines of a paragraph.
SAME_LINE, LINE_PITCH = 0.2, 2.6


@dataclass(eq=False)
class MathsLine:
    atoms: list[Atom]
    main: MainLine
    box: Box
    stretches: list[range] = field(default_factory=list)
    goes_on: bool = False  # with the formula that the line above ends in

    @cached_property
    def terms(self) -> list[RowTerm]:
        return terms_of(self.atoms)

    @cached_property
    def words(self) -> int:
        """How many it has outside its formulas."""
        if not self.stretches:
            return sum(atom.role in (Role.WORD, Role.EMPHASIS) and len(atom.text) > 1 for atom in self.atoms)
        inside = {at for stretch in self.stretches for at in stretch}
        return sum(is_word(term) and len(term.text) > 1 for at, term in enumerate(self.terms) if at not in inside)

    @property
    def ends_open(self) -> bool:
        """TeX breaks a formula only after a relation or an operator."""
        return (
            bool(self.stretches)
            and self.stretches[-1].stop == len(self.terms)
            and is_infix(self.terms, len(self.terms) - 1)
        )

    def is_over(self, other: "MathsLine") -> bool:
        return self.main.y < other.main.y and self.box.x0 < other.box.x1 and other.box.x0 < self.box.x1


def lines_of(atoms: Iterable[Atom], gutters: Gutters, is_typeset: bool) -> list[MathsLine]:
    """From the top down."""
    lines: list[MathsLine] = []
    for row in sorted(rows_of(atoms, REACH), key=lambda row: row[0].x0):
        main, box = main_line(row), extent(row)
        if line := next(
            (line for line in lines if abs(line.main.y - main.y) < main.size and _goes_on(line, main, box, gutters)),
            None,
        ):
            line.atoms = sorted(line.atoms + row, key=left_edge)
            line.box, line.main = Box.around((line.box, box)), max(line.main, main, key=lambda each: each.size)
        else:
            lines.append(MathsLine(row, main, box))
    lines.sort(key=lambda line: line.main.y)
    for at, line in enumerate(lines):
        above = _above(lines, at)
        line.goes_on = bool(above and above.ends_open)
        if line.goes_on or _may_have_maths(line.atoms):
            line.stretches = stretches_of(line.terms, is_typeset, line.goes_on)
    return lines


def _goes_on(line: MathsLine, main: MainLine, box: Box, gutters: Gutters) -> bool:
    size = max(line.main.size, main.size)
    is_level = abs(line.main.y - main.y) < SAME_LINE * size and size < 2 * min(line.main.size, main.size)
    return is_level and not gutters.part(line.box.x1, box.x0, main.y) and not _has_passed(line, box, gutters)


def _has_passed(line: MathsLine, box: Box, gutters: Gutters) -> bool:
    """A formula that is too wide for its column reaches into the gutter."""
    return box.x0 - line.box.x1 > 0 and gutters.part(line.box.x1 - line.main.size, box.x0, line.main.y)


def _above(lines: Sequence[MathsLine], at: int) -> MathsLine | None:
    line = lines[at]
    near = (other for other in reversed(lines[max(at - 6, 0) : at]) if other.is_over(line))
    return next((other for other in near if line.main.y - other.main.y < LINE_PITCH * line.main.size), None)


def _may_have_maths(atoms: Sequence[Atom]) -> bool:
    size = atoms[0].size
    return any(
        atom.is_maths or atom.size != size or (atom.role is Role.EMPHASIS and len(atom.text) == 1) for atom in atoms
    )
