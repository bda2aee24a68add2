"""Builds everything that is stacked, from the inside out, so that only rows with scripts are left."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from clearcopy.language.maths_signs import DELIMITERS, OVER_BRACE, UNDER_BRACE
from clearcopy.layout.maths import bars
from clearcopy.layout.maths.accents import is_accent, put_accent
from clearcopy.layout.maths.atoms import AXIS, Atom, Pool, Role
from clearcopy.layout.maths.columns import Gutters
from clearcopy.layout.maths.fractions import PageSetting, has_line_above, is_table_rule, make_fraction
from clearcopy.layout.maths.limits import put_brace, put_limits, takes_limits
from clearcopy.layout.maths.matrices import bracket_pairs, make_array
from clearcopy.layout.maths.pieces import join_pieces
from clearcopy.model.geometry import Box
from clearcopy.model.maths import DrawnShape, Symbol
from clearcopy.runtime.progress import checkpoint

# Ems from a drawn sign to the nearest glyph of a formula, and the length of a radical's hook.
NEAR, HOOK = 0.8, 0.8
# Ems of the text. No accent or level brace is taller.
FLAT = 0.85


def build_structures(pool: Pool, shapes: Sequence[DrawnShape], gutters: Gutters, setting: PageSetting) -> None:
    """What is inside something else is narrower than it, so the narrowest go first."""
    size, is_typeset, _ = setting

    def use_bar(bar: Box, waits: bool) -> None:
        if bar not in pool.bars or (waits and has_line_above(pool, bar)):
            return
        if (
            bars.make_root(pool, bar)
            or make_fraction(pool, bar, setting)
            or (is_typeset and bars.make_line(pool, bar, waits))
        ):
            del pool.bars[bar]

    def on(atom: Atom, build: Callable[[Pool, Atom], None]) -> Callable[[], None]:
        return lambda: build(pool, atom) if atom in pool.atoms else None

    tried = [bar for bar in pool.bars if not is_table_rule(pool, bar, setting)]
    steps: list[tuple[float, Callable[[], object]]] = [(bar.width, partial(use_bar, bar, True)) for bar in tried]
    steps += [(bar.width + 1.1, partial(use_bar, bar, False)) for bar in tried]
    if is_typeset:
        steps += _add_shapes(pool, shapes, size)
        join_pieces(pool)
        for atom in pool.atoms:
            if is_accent(atom):  # the lowest of a pile first
                is_narrow = atom.ink.width < 0.62 * atom.size
                steps.append((-atom.ink.y1 if is_narrow else atom.ink.width + 2, on(atom, put_accent)))
            if atom.text in (OVER_BRACE, UNDER_BRACE):
                steps.append((atom.ink.width + 2, on(atom, put_brace)))
            elif takes_limits(atom):
                steps.append((atom.ink.width - 0.5, on(atom, put_limits)))
        for left, right in bracket_pairs(pool, gutters, size):
            width = right.x1 - left.x0 - 1.2 if left and right else 1e3 - (left.x0 if left else 0) / 10
            steps.append((width, partial(make_array, pool, left, right, gutters)))
    for _, step in sorted(steps, key=lambda step: step[0]):
        checkpoint()
        step()


def _with_braces_joined(shapes: Sequence[DrawnShape]) -> list[DrawnShape]:
    """KaTeX draws a level brace in three parts, of which the middle one looks like a wide accent."""
    joined: list[DrawnShape] = []
    for shape in shapes:
        joined.append(shape)
        boxes = [each.box for each in joined[-3:]]
        if (
            len(boxes) == 3
            and all(abs(a.x1 - b.x0) < 1 and a.overlap(b).height > 0 for a, b in pairwise(boxes))
            and all(box.width > 1.2 * box.height for box in boxes)
        ):
            sign = OVER_BRACE if boxes[1].y0 < boxes[0].y0 else UNDER_BRACE
            joined[-3:] = [DrawnShape(Box.around(boxes), partial(str, sign))]
    return joined


def _add_shapes(pool: Pool, shapes: Sequence[DrawnShape], size: float) -> list[tuple[float, Callable[[], object]]]:
    """Drawn signs become atoms. A drawn radical has its bar with it, so the steps that make roots are returned."""
    roots: list[tuple[float, Callable[[], object]]] = []
    for box, read in _with_braces_joined(shapes):
        # The radical of a script is no taller than an accent, but it has its body within it.
        is_flat = box.height < FLAT * size and not any(box.holds(atom.ink.centre) for atom in pool.touching(box))
        near = [
            a for a in pool.touching(box.grown(NEAR * size)) if a.is_maths or (a.role is Role.DIGIT and not is_flat)
        ]
        if not near or (is_flat and box.width < 1.5 * box.height) or not (sign := read()):
            continue
        own_size = max(atom.size for atom in near)
        floats = sign in DELIMITERS
        if floats and box.height < own_size:
            continue
        atom = Atom(Symbol(sign), sign, Role.SIGN, box.x0, box.x1, box.centre.y + AXIS * own_size, own_size, box)
        atom.is_maths, atom.floats = True, floats
        if sign == "√":
            bar = box._replace(x0=box.x0 + min(HOOK * own_size, 0.6 * box.height), y1=box.y0 + 0.05 * own_size)
            roots.append((box.width - HOOK * own_size + 1, partial(bars.root_under, pool, atom, bar)))
        elif floats or is_flat:
            pool.add(atom)
    return roots
