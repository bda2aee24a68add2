"""Rows and columns between tall brackets: matrices, binomial coefficients and cases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from clearcopy.language.maths_signs import BARS, CLOSERS, DELIMITERS, FUNCTION_NAMES, INFIXES
from clearcopy.layout.maths.atoms import SCRIPT_SIZE, Atom, Pool, Role, extent, structure
from clearcopy.layout.maths.columns import Gutters
from clearcopy.layout.maths.nodes import nodes_of_atoms
from clearcopy.layout.maths.rows import left_edge, main_line, rows_of
from clearcopy.model.geometry import Box
from clearcopy.model.maths import Arrangement, Array, Fenced, Fraction, Node, Symbol

# All in ems.
# By which the ends of a pair of brackets may differ in height.
LEVEL = 0.2
# The height from which they may hold two small rows.
STRETCHED = 1.06
# White that runs through all rows: it parts columns, it does so unless an operator explains it, it ends the array.
COLUMN_GAP, NARROW_GAP, END_GAP = 0.72, 0.2, 3.2
# Points that cases may reach beyond their brace.
WIDEST = 600
# The baselines of a binomial coefficient are further apart than those of a matrix.
BINOMIAL_PITCH = 1.3
NO_BRACKET = Symbol("")

BracketPair = tuple[Atom | None, Atom | None]


def bracket_pairs(pool: Pool, gutters: Gutters, text_size: float) -> Iterator[BracketPair]:
    """A brace may have no partner."""
    tall = [atom for atom in pool.atoms if atom.text in DELIMITERS and _may_hold_array(atom, text_size)]
    opened: list[Atom] = []
    for atom in sorted(tall, key=left_edge):
        level = [
            other
            for other in opened
            if max(abs(other.ink.y0 - atom.ink.y0), abs(other.ink.y1 - atom.ink.y1)) < LEVEL * atom.size
            if (other.text == atom.text if atom.text in BARS else other.text not in BARS)
            if not gutters.part(other.x1, atom.x0, atom.y)
        ]
        if level and (atom.text in CLOSERS or atom.text in BARS):
            opened.remove(level[-1])
            yield level[-1], atom
        elif atom.text not in CLOSERS:
            opened.append(atom)
        elif atom.text == "}":
            yield None, atom
    yield from ((atom, None) for atom in opened if atom.text == "{")


def _may_hold_array(bracket: Atom, text_size: float) -> bool:
    return bracket.ink.height > STRETCHED * min(bracket.size, text_size)


def make_array(pool: Pool, left: Atom | None, right: Atom | None, gutters: Gutters) -> None:
    brackets = [atom for atom in (left, right) if atom]
    if any(atom not in pool.atoms for atom in brackets):
        return
    ink, size = brackets[0].ink, brackets[0].size
    area = ink._replace(x0=left.ink.x1 if left else ink.x0 - WIDEST, x1=right.ink.x0 if right else ink.x1 + WIDEST)
    atoms = [atom for atom in pool.within(area) if atom not in brackets]
    if atoms and len(brackets) == 1:
        atoms = _reached(atoms, brackets[0], gutters)
    rows = sorted(rows_of(atoms), key=lambda row: row[0].y)
    if len(rows) < 2 and not (rows and left and right and _is_row_vector(rows[0])):
        return
    text_size = max(main_line(row).size for row in rows)
    is_cases = not right
    edges = _column_edges(rows, text_size, is_cases)[: 1 if is_cases else None]
    cells = tuple(
        tuple(nodes_of_atoms([a for a in row if x0 <= a.centre < x1]) for x0, x1 in pairwise([-1e9, *edges, 1e9]))
        for row in rows
    )
    body: Node = Array(cells, Arrangement.CASES if is_cases else Arrangement.MATRIX)
    pitch = (main_line(rows[-1]).y - main_line(rows[0]).y) / text_size
    if (
        left
        and left.text == "("
        and len(rows) == 2
        and not edges
        and (pitch > BINOMIAL_PITCH or text_size < SCRIPT_SIZE * size)
    ):
        body = Fraction(cells[0][0], cells[1][0], has_bar=False)
    node = Fenced(_symbol(left), (body,), _symbol(right))
    whole = structure(node, extent(atoms + brackets), brackets[0].y, size, floats=True)
    whole.text = "⊞"  # it may be off the axis by as much as a bracket
    pool.replace(atoms + brackets, whole)
    for bar in pool.bars_in(area if len(brackets) == 2 else Box(0, 0, 0, 0)):
        if bar.width > 0.8 * area.width and area.x0 - size < bar.x0:  # a line between blocks
            del pool.bars[bar]


def _is_row_vector(row: Sequence[Atom]) -> bool:
    """Its entries are parted by white alone."""
    entries = _clusters(row, COLUMN_GAP * main_line(row).size)
    is_prose = any(atom.role is Role.WORD and len(atom.text) > 1 and atom.text not in FUNCTION_NAMES for atom in row)
    return len(entries) > 1 and not is_prose and not any(_are_spaced(a[-1], b[0]) for a, b in pairwise(entries))


def _symbol(bracket: Atom | None) -> Symbol:
    return replace(bracket.node, is_tall=True) if bracket and isinstance(bracket.node, Symbol) else NO_BRACKET


def _clusters(atoms: Sequence[Atom], gap: float) -> list[list[Atom]]:
    """Parted by white that runs from top to bottom."""
    clusters: list[list[Atom]] = []
    reached = -1e9
    for atom in sorted(atoms, key=left_edge):
        if atom.x0 - reached > gap:
            clusters.append([])
        clusters[-1].append(atom)
        reached = max(reached, atom.x1)
    return clusters


def _reached(atoms: list[Atom], brace: Atom, gutters: Gutters) -> list[Atom]:
    """What a lone brace holds: up to wide white, and without what goes on along the brace's own line."""
    clusters = _clusters(atoms, 0.05 * brace.size)[:: 1 if brace.text == "{" else -1]
    held: list[list[Atom]] = []
    last = extent([brace])
    for cluster in clusters:
        box = extent(cluster)
        start, end = min(last.x1, box.x1), max(last.x0, box.x0)
        if end - start > END_GAP * brace.size or gutters.part(start, end, brace.y):
            break
        held.append(cluster)
        last = box
    atoms = [atom for cluster in held for atom in cluster]
    baselines = [atom.y for cluster in held[:3] for atom in cluster]
    if not any(abs(y - brace.y) < LEVEL * brace.size for y in baselines):
        on_its_line = [a for a in atoms if abs(a.y - brace.y) < 0.1 * brace.size and a.size > SCRIPT_SIZE * brace.size]
        if on_its_line and brace.text == "{":
            return [atom for atom in atoms if atom.x0 < min(each.x0 for each in on_its_line)]
    return atoms


def _column_edges(rows: list[list[Atom]], size: float, is_cases: bool) -> list[float]:
    wide, narrow = [], []
    clusters = _clusters([atom for row in rows for atom in row], NARROW_GAP * size)
    for before, after in pairwise(clusters):
        start, end = extent(before).x1, after[0].x0
        sides = [
            (lefts[-1], rights[0])
            for row in rows
            if (lefts := [a for a in row if a.centre < start]) and (rights := [a for a in row if a.centre > end])
        ]
        is_explained = len(sides) < 2 or is_cases or any(_are_spaced(*pair) for pair in sides)
        if end - start > COLUMN_GAP * size:
            wide.append((start + end) / 2)
        elif not is_explained and not _is_subtraction(after, size):
            narrow.append((start + end) / 2)
    return wide or narrow


def _is_subtraction(cluster: Sequence[Atom], size: float) -> bool:
    """A minus with white after it too is a cluster by itself, unless another row fills that white."""
    return all(atom.text == "−" for atom in cluster) and extent(cluster).width < size


def _are_spaced(left: Atom, right: Atom) -> bool:
    """Whether a formula has white between these anyway."""
    is_infix = left.text in INFIXES or (right.text in INFIXES and right.text != "−")
    return (
        is_infix
        or left.text == ","
        or left.text in FUNCTION_NAMES
        or right.text in FUNCTION_NAMES
        or left.role is right.role is Role.WORD
    )
