"""What a level rule makes of the atoms around it: a root, or a line over or under them."""

from collections.abc import Sequence

from clearcopy.language.maths_signs import LINE
from clearcopy.layout.maths.accents import cover
from clearcopy.layout.maths.atoms import SCRIPT_SIZE, Atom, Pool, Role, extent, structure, widest_gap
from clearcopy.layout.maths.nodes import nodes_of_atoms
from clearcopy.layout.maths.rows import main_line, rows_of
from clearcopy.model.geometry import Box
from clearcopy.model.maths import Root, Symbol

# Points above and below a rule in which its atoms are looked for. Scripts may be far from it.
SEARCHED = 30
# All in ems.
# The white between a line and what it marks.
LINE_GAP = 0.33
# By which what stands on a rule may reach beyond its ends.
OVERHANG = 0.25
# The widest gap under a line, and its greatest length. Beyond them it is a table's rule.
WIDEST_GAP, LONGEST_LINE = 0.6, 14
LONGEST_MARKED_WORD = 4  # letters


def row_beside(pool: Pool, bar: Box, is_above: bool) -> list[Atom]:
    """The row that lies next to a rule or a brace, between its ends. Empty if another rule comes first."""
    middle = bar.centre.y
    area = bar._replace(y0=middle - SEARCHED, y1=middle) if is_above else bar._replace(y0=middle, y1=middle + SEARCHED)
    atoms = [
        atom
        for atom in pool.touching(area)
        if bar.x0 <= atom.centre <= bar.x1 and (atom.ink.centre.y < middle) == is_above and atom.ink != bar
        if (atom.ink.y1 - bar.y1 if is_above else bar.y0 - atom.ink.y0) < 0.15 * atom.size
    ]
    if not atoms:
        return []
    nearest = max(atoms, key=lambda atom: atom.bottom) if is_above else min(atoms, key=lambda atom: atom.top)
    row = next(row for row in rows_of(atoms) if nearest in row)
    box, slack = extent(row), OVERHANG * max(atom.size for atom in row)
    between = box._replace(y0=box.y1, y1=middle) if is_above else box._replace(y0=middle, y1=box.y0)
    is_cut_off = any(other != bar for other in pool.bars_in(between))
    return [] if is_cut_off or box.x0 < bar.x0 - slack or box.x1 > bar.x1 + slack else row


def make_root(pool: Pool, bar: Box) -> bool:
    corner = Box(bar.x0, bar.y0, bar.x0, bar.y1).grown(1.5)
    for sign in pool.touching(corner):
        if sign.text == "√" and abs(sign.ink.y0 - bar.y0) < 0.25 * sign.size and sign.centre < bar.x0:
            return root_under(pool, sign, bar)
    return False


def root_under(pool: Pool, sign: Atom, bar: Box) -> bool:
    ink = sign.ink
    body = [atom for atom in pool.within(bar._replace(y1=ink.y1 + 0.1 * sign.size)) if atom is not sign]
    if not body or not isinstance(sign.node, Symbol):
        return False
    line = main_line(sorted(body, key=lambda atom: atom.x0))
    index = _index(pool, sign, min(bar.x0, ink.x1), line.size, body)
    node = Root(sign.node, nodes_of_atoms(body), nodes_of_atoms(index))
    box = Box.around((ink._replace(x0=sign.x0), bar, extent(body + index)))
    pool.replace([sign, *body, *index], structure(node, box, line.y, line.size, all(atom.floats for atom in body)))
    return True


def _index(pool: Pool, sign: Atom, right: float, size: float, body: Sequence[Atom]) -> list[Atom]:
    """It ends over the sign's hook."""
    ink = sign.ink
    area = Box(ink.x0 - 2 * size, ink.y0 - 0.2 * size, right, ink.y1 - 0.35 * ink.height)
    small = [a for a in pool.within(area) if a is not sign and a not in body and a.size < SCRIPT_SIZE * size]
    return next((row for row in rows_of(small, 0.2) if row[-1].x1 > ink.x0 + 0.1 * size), [])


def make_line(pool: Pool, bar: Box, waits: bool) -> bool:
    """An overline, as of a conjugate or a closure, or an underline. That `waits` for the lines over things."""
    for word in pool.touching(bar._replace(y1=bar.y1 + 4)):
        if word.letters and word.x1 - word.x0 > bar.width + LINE_GAP * word.size:
            pool.split(word)
    sides = [(row, is_under) for is_under in (False, True) if _is_marked(row := row_beside(pool, bar, is_under), bar)]
    for row, is_under in sides:
        is_variable = any(atom.is_maths or (atom.role is Role.EMPHASIS and len(atom.text) <= 2) for atom in row)
        is_text = any(atom.role is Role.WORD and len(atom.text) > LONGEST_MARKED_WORD for atom in row)
        if not is_text and not (is_under and waits) and (is_variable or (not is_under and len(sides) == 1)):
            cover(pool, row, Symbol(LINE), bar, None, is_under)
            return True
    return False


def _is_marked(row: Sequence[Atom], bar: Box) -> bool:
    if not row:
        return False
    box, size = extent(row), max(atom.size for atom in row)
    is_one = widest_gap(row) < WIDEST_GAP * size and box.width < LONGEST_LINE * size
    return (
        is_one and max(box.y0 - bar.y1, bar.y0 - box.y1) < LINE_GAP * size and abs(bar.width - box.width) < 0.4 * size
    )
