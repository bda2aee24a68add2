"""Reads a row as terms: each thing on its baseline, with the scripts that follow it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from clearcopy.language.maths_signs import PUNCTUATION
from clearcopy.layout.maths.atoms import SCRIPT_SIZE, Atom, Role
from clearcopy.layout.maths.rows import ON_BASELINE, SMALLEST_TEXT, MainLine, left_edge, main_line
from clearcopy.model.maths import Symbol, Variant, symbols_in

# Ems between terms: that touch, that have no more than a thin space, and beyond which they are two formulas.
TOUCHING, THIN, APART = 0.1, 0.21, 0.9
# Ems. Scripts that are further than this from what precedes them, and nearer to what follows, stand before their base.
DETACHED = 0.16
# Ems. A script is no further than this from its base or from the last script.
SCRIPT_REACH = 0.7
# Scripts of scripts are smaller than this share of the row's size, and may come to lie on its baseline.
SECOND_LEVEL = 0.66
MOST_ASKEW = 0.55  # ems


@dataclass(slots=True, eq=False)
class RowTerm:
    base: Atom | None  # None before scripts that have no base
    x0: float
    x1: float
    size: float
    gap: float = 0.0  # ems from the term before
    below: list[Atom] = field(default_factory=list)
    above: list[Atom] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.base.text if self.base else ""

    @property
    def role(self) -> Role | None:
        return self.base.role if self.base else None

    @property
    def is_maths(self) -> bool:
        return bool(self.base and self.base.is_maths)

    @property
    def font(self) -> int:
        return self.base.font if self.base else -1

    @property
    def variant(self) -> Variant | None:
        return next(symbols_in((self.base.node,))).variant if self.base else None

    @property
    def scripts(self) -> list[Atom]:
        return self.below + self.above

    @property
    def atoms(self) -> list[Atom]:
        return [self.base, *self.below, *self.above] if self.base else self.scripts

    @property
    def is_bare(self) -> bool:
        """One glyph with no script, accent or limit."""
        return bool(self.base and isinstance(self.base.node, Symbol)) and not self.below and not self.above


def terms_of(atoms: Sequence[Atom]) -> list[RowTerm]:
    atoms = sorted(atoms, key=left_edge)
    line = main_line(atoms)
    first = None if any(map(line.holds, atoms)) else atoms[0]
    terms: list[RowTerm] = []
    scripts: list[Atom] = []
    for atom in atoms:
        stands = (
            atom is first or line.holds(atom) or (bool(terms) and not scripts and _is_set_askew(atom, terms[-1], line))
        )
        if stands and not (scripts and _goes_on_in_script(atom, scripts, line)):
            _attach(terms, scripts, line, atom)
            if not atom.floats and atom.y != line.y and atom.size > SCRIPT_SIZE * line.size >= SMALLEST_TEXT:
                line = MainLine(atom.y, line.size)
            scripts = []
            size = line.size if atom.floats else max(atom.size, SCRIPT_SIZE * line.size)
            terms.append(RowTerm(atom, atom.x0, _right_edge(atom), size))
        else:
            if scripts and atom.x0 - max(each.x1 for each in scripts) > SCRIPT_REACH * line.size:
                _attach(terms, scripts, line, None)
                scripts = []
            scripts.append(atom)
    _attach(terms, scripts, line, None)
    reached = terms[0].x0
    for term in terms:
        term.gap, reached = (term.x0 - reached) / term.size, max(reached, term.x1)
    return terms


def _right_edge(atom: Atom) -> float:
    """TeX adds to an italic letter what it leans over by."""
    return atom.x1 if atom.role is Role.WORD or atom.x1 > atom.ink.x1 else atom.ink.x1


def _is_set_askew(atom: Atom, last: RowTerm, line: MainLine) -> bool:
    """LibreOffice centres a formula on its line. What has the line's size and stands apart is no script."""
    is_apart = atom.x0 - last.x1 > TOUCHING * line.size or atom.text in PUNCTUATION
    is_full_size = atom.size > SCRIPT_SIZE * line.size >= SMALLEST_TEXT
    return is_apart and is_full_size and not atom.floats and abs(atom.y - line.y) < MOST_ASKEW * line.size


def _goes_on_in_script(atom: Atom, scripts: list[Atom], line: MainLine) -> bool:
    is_tiny = atom.size < SECOND_LEVEL * line.size or atom.size < SCRIPT_SIZE * min(scripts[0].size, line.size)
    return is_tiny and not atom.floats and atom.x0 - max(each.x1 for each in scripts) < DETACHED * line.size


def _attach(terms: list[RowTerm], scripts: list[Atom], line: MainLine, following: Atom | None) -> None:
    if not scripts:
        return
    start, end = scripts[0].x0, max(map(_right_edge, scripts))
    before = (start - terms[-1].x1) / line.size if terms else SCRIPT_REACH
    leads = following is not None and before > DETACHED and following.x0 - end < min(before, DETACHED) * line.size
    if leads or before >= SCRIPT_REACH or terms[-1].scripts:
        terms.append(RowTerm(None, start, end, line.size))
    below, above = _parted(scripts, line)
    term = terms[-1]
    if below and above and term.base and below[0].x0 > max(atom.x1 for atom in above) - 0.05 * line.size > term.x1:
        term.above, term.x1 = above, below[0].x0  # staggered, as a tensor's indices are
        terms.append(RowTerm(None, below[0].x0, end, line.size, below=below))
    elif second := _second_superscript(above, line.size) if line.size >= SMALLEST_TEXT else 0:
        term.below, term.above, term.x1 = below, above[:second], above[second].x0
        terms.append(RowTerm(None, term.x1, end, line.size, above=above[second:]))
    else:
        term.below, term.above, term.x1 = below, above, max(term.x1, end)


def _second_superscript(above: Sequence[Atom], size: float) -> int:
    """Where the transpose of a thing with a bracketed index starts, or 0. It is higher and no smaller."""
    for at in range(2, len(above)) if above and above[0].text == "(" else ():
        atom, index = above[at], above[1]
        is_raised = above[at - 1].text == ")" and index.y - atom.y > ON_BASELINE * index.size
        if is_raised and not atom.floats and atom.size == index.size > SECOND_LEVEL * size:
            return at
    return 0


def _parted(scripts: list[Atom], line: MainLine) -> tuple[list[Atom], list[Atom]]:
    """The subscript and the superscript. A script's own scripts go with the atom that they follow."""
    largest = max([atom.size for atom in scripts if not atom.floats], default=0.0)
    sides: tuple[list[Atom], list[Atom]] = ([], [])
    for atom in scripts:
        is_above = atom.y < line.y - 0.05 * line.size
        if atom.size < SCRIPT_SIZE * largest and not atom.floats:
            hosts = [
                (abs(atom.axis - host.axis), side)
                for side, own in enumerate(sides)
                for host in own[-4:]
                if host.size > atom.size and atom.x0 > host.centre and abs(atom.y - host.y) < 0.65 * host.size
                if atom.x0 - max(each.x1 for each in own) < 0.3 * host.size
            ]
            is_above = bool(min(hosts)[1]) if hosts else is_above
        elif atom.floats:
            is_above = atom.axis < line.y - 0.25 * line.size
        sides[is_above].append(atom)
    return sides
