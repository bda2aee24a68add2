"""Doubts a formula unless every glyph and rule in its box was used, and every sign is known."""

from collections.abc import Iterator, Sequence

from clearcopy.language.maths_signs import ACCENT_OF, NEGATION
from clearcopy.layout.maths.atoms import Atom, Pool, extent
from clearcopy.layout.maths.pieces import BRACE_PIECES, PIECES
from clearcopy.model.blocks import FORMULA_SOURCE
from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import DOUBTFUL_BELOW
from clearcopy.model.maths import Accented, Nodes, Symbol, glyphs_in, parts_of
from clearcopy.model.page import Page
from clearcopy.model.passage import Doubt

# These mean nothing by themselves, so one that is left in a formula was not understood.
FRAGMENTS = PIECES | BRACE_PIECES | ACCENT_OF.keys() | {NEGATION, "\ufffd", "¿"}
UNSURE = 0.3


def doubt_about(body: Nodes, atoms: Sequence[Atom], pool: Pool, page: Page, has_strays: bool = False) -> Doubt | None:
    """`atoms` are those that it was made of."""
    box = extent(atoms)
    confidence = min((page.glyphs[index].confidence for index in glyphs_in(body)), default=1.0)
    has_unknown = any(map(_is_unknown, _loose_symbols(body)))
    if has_strays or has_unknown or _has_leftovers(box, atoms, pool) or _has_upright_rule(box, page):
        confidence = min(confidence, UNSURE)
    return Doubt(0, 0, page.number, box, FORMULA_SOURCE, confidence) if confidence < DOUBTFUL_BELOW else None


def _is_unknown(symbol: Symbol) -> bool:
    return symbol.text in FRAGMENTS or "\ue000" <= symbol.text <= "\uf8ff"


def _loose_symbols(nodes: Nodes) -> Iterator[Symbol]:
    for node in nodes:
        if isinstance(node, Symbol):
            yield node
        else:
            for part in (node.body,) if isinstance(node, Accented) else parts_of(node):
                yield from _loose_symbols(part)


def _has_upright_rule(box: Box, page: Page) -> bool:
    """Such as the line in an augmented matrix. KaTeX draws the straight parts of a tall brace as rules."""
    rules = [rule for rule in page.rules if rule.height > rule.width and box.holds(rule.centre)]
    braces = [glyph.box for glyph in page.glyphs if glyph.text in ("⎨", "⎬")] if rules else []
    return any(not any(brace.x0 < rule.x0 < brace.x1 for brace in braces) for rule in rules)


def _has_leftovers(box: Box, atoms: Sequence[Atom], pool: Pool) -> bool:
    inner = box.grown(-0.5)
    if any(
        box.x0 - 1 < bar.x0 and bar.x1 < box.x1 + 1 for bar in pool.bars_in(box._replace(y0=box.y0 - 2, y1=inner.y1))
    ):
        return True
    return not set(atoms).issuperset(pool.within(inner))
