"""What a level rule makes of the atoms around it: a fraction, a root, or a line over or under them."""

from collections.abc import Sequence

from clearcopy.language.maths_signs import INFIXES, LINE
from clearcopy.layout.maths.accents import cover
from clearcopy.layout.maths.atoms import AXIS, SCRIPT_SIZE, Atom, Pool, Role, extent, structure
from clearcopy.layout.maths.nodes import nodes_of_atoms
from clearcopy.layout.maths.rows import main_line, rows_of
from clearcopy.model.geometry import Box
from clearcopy.model.maths import Fraction, Root, Symbol

# Points above and below a rule in which its atoms are looked for. Scripts may be far from it.
SEARCHED = 30
# All in ems.
# The white between a fraction's bar and its parts, and between a line and what it marks.
FRACTION_GAP, LINE_GAP = 0.85, 0.33
# By which a part may be off the bar's middle or reach beyond its ends, and by which the bar may be longer than both.
OFF_CENTRE, OVERHANG, SPARE = 0.3, 0.25, 1.0
# A neighbour this near on the same baseline shows that the atoms are part of a line of text.
WORD_SPACE = 0.7
# A fraction whose baselines are closer than this, in its parts' size, has parts smaller than its line.
TIGHT, TIGHT_SCALE = 1.25, 0.72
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


def has_line_above(pool: Pool, bar: Box) -> bool:
    """Whether what stands on this rule has a rule of its own, which is to be used first."""
    row = row_beside(pool, bar, True)
    if not row or bar.y0 - (box := extent(row)).y1 > FRACTION_GAP * row[0].size:
        return False
    rules = pool.bars_in(box._replace(y0=box.y0 - LINE_GAP * row[0].size))
    return any(other != bar and other.width < bar.width + 1 for other in rules)


def make_fraction(pool: Pool, bar: Box, text_size: float, is_typeset: bool) -> bool:
    above = row_beside(pool, bar, True)
    if not above or not (below := row_beside(pool, bar, False)):
        return False
    upper, lower = extent(above), extent(below)
    lines = main_line(above), main_line(below)
    size = max(line.size for line in lines)
    if max(bar.y0 - upper.y1, lower.y0 - bar.y1) > FRACTION_GAP * size or bar.height > 0.25 * size:
        return False
    if max(abs(box.centre.x - bar.centre.x) for box in (upper, lower)) > OFF_CENTRE * size:
        return False
    if bar.width - max(upper.width, lower.width) > SPARE * size:
        return False
    # Small parts may be level with the scripts beside them by chance.
    if (all if size < SCRIPT_SIZE * text_size else any)(_runs_on(pool, row, bar) for row in (above, below)):
        return False
    if not _is_plausible(pool, bar, [*above, *below], text_size, is_typeset):
        return False
    size /= TIGHT_SCALE if lines[1].y - lines[0].y < TIGHT * size else 1
    node, box = Fraction(nodes_of_atoms(above), nodes_of_atoms(below)), Box.around((upper, lower, bar))
    pool.replace([*above, *below], structure(node, box, bar.centre.y + AXIS * size, size, floats=True))
    return True


def _runs_on(pool: Pool, row: Sequence[Atom], bar: Box) -> bool:
    """Whether its line goes on beyond the bar, other than as a part of the next fraction."""
    line, box = main_line(row), extent(row)
    reach = WORD_SPACE * line.size
    for atom in pool.touching(Box(box.x0 - reach, line.y - AXIS * line.size, box.x1 + reach, line.y)):
        is_alike = abs(atom.y - line.y) < 0.06 * line.size and SCRIPT_SIZE < atom.size / line.size < 1 / SCRIPT_SIZE
        is_text = is_alike and atom.role is not Role.STRUCTURE and not atom.floats
        if is_text and not pool.bars_in(Box(atom.centre, bar.y0 - 0.5, atom.centre + 0.01, bar.y1 + 0.5)):
            return True
    return False


def _is_plausible(pool: Pool, bar: Box, atoms: Sequence[Atom], text_size: float, is_typeset: bool) -> bool:
    """A sum in a ledger, a signature's line and a table's heading have text on both sides of a rule too."""
    size = max(atom.size for atom in atoms)
    if any(atom.is_maths or (is_typeset and atom.role is Role.EMPHASIS and len(atom.text) == 1) for atom in atoms):
        return True
    beside = [
        atom
        for atom in pool.touching(Box(bar.x0 - 1.2 * size, bar.y0, bar.x1 + 1.2 * size, bar.y1))
        if atom not in atoms and (atom.floats or 0.12 < (atom.y - bar.centre.y) / atom.size < 0.48)
    ]
    if any(atom.role is not Role.DIGIT for atom in atoms):
        is_small = size < SCRIPT_SIZE * text_size
        return any(
            atom.text in INFIXES or (is_typeset and (is_small or atom.is_maths or atom.floats)) for atom in beside
        )
    is_short = len(atoms) <= 5 and size < SCRIPT_SIZE * text_size
    return bool(beside) or is_short or (is_typeset and len(atoms) <= 4)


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
    pool.replace([sign, *body, *index], structure(node, box, line.y, line.size))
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
    return max(box.y0 - bar.y1, bar.y0 - box.y1) < LINE_GAP * size and abs(bar.width - box.width) < 0.4 * size
