"""Tells a fraction's bar from the rules of tables, ledgers and forms, which have text on both sides too."""

from collections.abc import Sequence
from typing import NamedTuple

from clearcopy.language.maths_signs import FUNCTION_NAMES, INFIXES
from clearcopy.layout.maths.atoms import (
    AXIS,
    LONGEST_PRODUCT,
    SCRIPT_SIZE,
    Atom,
    Pool,
    Role,
    extent,
    structure,
    widest_gap,
)
from clearcopy.layout.maths.bars import LINE_GAP, row_beside
from clearcopy.layout.maths.nodes import nodes_of_atoms
from clearcopy.layout.maths.rows import main_line
from clearcopy.model.geometry import Box
from clearcopy.model.maths import Fraction

# All in ems of its parts.
# The white between the bar and a part, the bar's thickness, and the widest gap within a part.
PART_GAP, THICKEST, WIDEST_GAP = 0.85, 0.25, 1.05
# By which a part may be off the bar's middle, and by which the bar may be longer than both.
OFF_CENTRE, SPARE = 0.3, 0.7
# A neighbour this near on the same baseline shows that the atoms are part of a line of text.
WORD_SPACE = 0.7
# From the bar to a neighbour in its line, and from the bar down to that line's baseline.
BESIDE, RAISED = 1.2, (0.12, 0.48)
# Parts whose baselines are closer than this are smaller than their line, by the second figure.
TIGHT, TIGHT_SCALE = 1.25, 0.72
# A rule that is so near and so much longer is a table's. In a table, no fraction that stands alone is longer.
TABLE_RULE_NEAR, TABLE_RULE_LONGER, LONGEST_IN_TABLE = 3.0, 3.0, 6.0
MOST_DIGITS = 5  # of a fraction of figures that stands alone


class PageSetting(NamedTuple):
    """What the page says about a fraction's chances."""

    text_size: float
    is_typeset: bool  # it has maths fonts
    rules: Sequence[Box]


def is_table_rule(pool: Pool, bar: Box, setting: PageSetting) -> bool:
    """A quick test: it is long, nothing stands at its ends, and it has a twin or a much longer rule near it."""
    size = setting.text_size
    if bar.width < LONGEST_IN_TABLE * size:
        return False
    twins = (rule for rule in setting.rules if rule != bar and max(abs(rule.x0 - bar.x0), abs(rule.x1 - bar.x1)) < 0.1)
    if not any(twins) and not _is_in_table(bar, size, setting.rules):
        return False
    reach = BESIDE * size
    return not any(pool.touching(bar._replace(x0=x0, x1=x0 + reach)) for x0 in (bar.x0 - reach, bar.x1))


def has_line_above(pool: Pool, bar: Box) -> bool:
    """Whether what stands on this rule has a rule of its own, which is to be used first."""
    row = row_beside(pool, bar, True)
    if not row or bar.y0 - (box := extent(row)).y1 > PART_GAP * row[0].size:
        return False
    rules = pool.bars_in(box._replace(y0=box.y0 - LINE_GAP * row[0].size))
    return any(other != bar and other.width < bar.width + 1 for other in rules)


def make_fraction(pool: Pool, bar: Box, setting: PageSetting) -> bool:
    above = row_beside(pool, bar, True)
    if not above or not (below := row_beside(pool, bar, False)):
        return False
    lines = main_line(above), main_line(below)
    size = max(line.size for line in lines)
    is_tight, is_small = lines[1].y - lines[0].y < TIGHT * size, size < SCRIPT_SIZE * setting.text_size
    # Small parts may be level with the scripts beside them by chance.
    if not _fits(bar, above, below, size) or (all if is_small else any)(_runs_on(pool, r, bar) for r in (above, below)):
        return False
    if not _is_centred(bar, above, below, size) and not _is_flush_in_equation(pool, bar, above, below, size):
        return False
    if not _is_plausible(pool, bar, above + below, setting, is_tight and is_small):
        return False
    size /= TIGHT_SCALE if is_tight else 1
    node, box = Fraction(nodes_of_atoms(above), nodes_of_atoms(below)), Box.around((extent(above + below), bar))
    pool.replace(above + below, structure(node, box, bar.centre.y + AXIS * size, size, floats=True))
    return True


def _fits(bar: Box, above: Sequence[Atom], below: Sequence[Atom], size: float) -> bool:
    upper, lower = extent(above), extent(below)
    return (
        max(bar.y0 - upper.y1, lower.y0 - bar.y1) < PART_GAP * size
        and bar.height < THICKEST * size
        and bar.width - max(upper.width, lower.width) < SPARE * size
        and max(widest_gap(above), widest_gap(below)) < WIDEST_GAP * size
    )


def _is_centred(bar: Box, above: Sequence[Atom], below: Sequence[Atom], size: float) -> bool:
    return all(abs(extent(row).centre.x - bar.centre.x) < OFF_CENTRE * size for row in (above, below))


def _is_flush_in_equation(pool: Pool, bar: Box, above: Sequence[Atom], below: Sequence[Atom], size: float) -> bool:
    """LibreOffice sets a part that starts with a word at the bar's left end."""
    is_flush = all(abs(extent(row).x0 - bar.x0) < OFF_CENTRE * size for row in (above, below))
    return is_flush and any(atom.text in INFIXES for atom in _beside(pool, bar, [*above, *below]))


def _beside(pool: Pool, bar: Box, parts: Sequence[Atom]) -> list[Atom]:
    """Its neighbours in a line whose axis it is on."""
    size = max(atom.size for atom in parts)
    return [
        atom
        for atom in pool.touching(Box(bar.x0 - BESIDE * size, bar.y0, bar.x1 + BESIDE * size, bar.y1))
        if atom not in parts and (atom.floats or RAISED[0] < (atom.y - bar.centre.y) / atom.size < RAISED[1])
    ]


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


def _is_plausible(pool: Pool, bar: Box, atoms: Sequence[Atom], setting: PageSetting, is_inline: bool) -> bool:
    """`is_inline` says that its parts are as small and as close as in a line of text."""
    size, beside = max(atom.size for atom in atoms), _beside(pool, bar, atoms)
    if any(atom.text in INFIXES for atom in beside):
        return True
    are_figures = all(atom.role is Role.DIGIT for atom in atoms)
    if not setting.is_typeset:
        return are_figures and (bool(beside) or (is_inline and len(atoms) <= MOST_DIGITS))
    if is_inline:
        return True
    has_variables = any(map(_is_variable, atoms))
    if _is_in_table(bar, size, setting.rules):
        is_terse = not any(map(_is_word, atoms)) and bar.width < LONGEST_IN_TABLE * size
        return is_terse and (has_variables or (are_figures and bar.width < 2.2 * size))
    is_short = are_figures and len(atoms) <= MOST_DIGITS
    return has_variables or is_short or any(are_figures or atom.is_maths or atom.floats for atom in beside)


def _is_variable(atom: Atom) -> bool:
    is_letter = atom.role is Role.EMPHASIS and len(atom.text) <= 2
    return is_letter or (atom.is_maths and atom.text not in ("↑", "↓", "±", "×", "✓"))


def _is_word(atom: Atom) -> bool:
    return (
        atom.role in (Role.WORD, Role.EMPHASIS)
        and len(atom.text) >= LONGEST_PRODUCT
        and atom.text not in FUNCTION_NAMES
    )


def _is_in_table(bar: Box, size: float, rules: Sequence[Box]) -> bool:
    """A longer rule is near, or a thicker or thinner one of just its length lies above or below it."""
    spanning = [rule for rule in rules if rule != bar and rule.x0 < bar.x0 + 1 and rule.x1 > bar.x1 - 1]
    return any(
        abs(rule.y0 - bar.y0) < TABLE_RULE_NEAR * size
        if rule.width > bar.width + TABLE_RULE_LONGER * size
        else rule.width < bar.width + 1 and abs(rule.height - bar.height) > 0.1
        for rule in spanning
    )
