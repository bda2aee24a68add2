"""A part of a formula as a formula of its own, and two halves as one."""

from collections.abc import Iterator, Set
from dataclasses import replace

from clearcopy.language.maths_signs import CLOSERS, INFIXES, OPENERS
from clearcopy.layout.maths.linear import formula_of
from clearcopy.layout.maths.nodes import trimmed
from clearcopy.model.blocks import Formula
from clearcopy.model.maths import (
    Accented,
    Array,
    Fenced,
    Fraction,
    Letters,
    Node,
    Nodes,
    Root,
    Scripts,
    Space,
    Symbol,
    glyphs_in,
)

# Ems. What TeX puts after a relation.
AFTER_BREAK = 0.28


def selected_part(formula: Formula, selected: Set[int]) -> Formula:
    if all(index in selected for index in glyphs_in(formula.body + formula.number)):
        return formula
    body, number = _kept(formula.body, selected), _kept(formula.number, selected)
    return formula_of(body, number, formula.doubt) if body else formula_of(number)


def rejoined(first: Formula, second: Formula) -> Formula | None:
    """The formula that was broken over a line into these two, if it looks so."""
    ends = [node.text if isinstance(node, Symbol) else "" for node in (first.body[-1], second.body[0])]
    signs = [node.text for node in first.body if isinstance(node, Symbol)]
    is_open = sum((sign in OPENERS) - (sign in CLOSERS) for sign in signs) > 0
    if ends[0] in INFIXES or ends[0] == ":" or ends[1] in INFIXES or is_open:
        return formula_of((*first.body, Space(AFTER_BREAK), *second.body), doubt=first.doubt or second.doubt)
    return None


def _kept(nodes: Nodes, selected: Set[int]) -> Nodes:
    return trimmed([kept for node in nodes for kept in _kept_of(node, selected)])


def _kept_of(node: Node, selected: Set[int]) -> Iterator[Node]:
    """What is left of a structure that lacks a part stands by itself."""

    def has(symbol: Symbol) -> bool:
        return not symbol.glyphs or not selected.isdisjoint(symbol.glyphs)

    if isinstance(node, Space):
        yield node
    elif selected.isdisjoint(glyphs_in((node,))):
        return
    match node:
        case Symbol():
            yield node
        case Letters(letters):
            yield Letters(tuple(filter(has, letters)))
        case Fraction(above, below):
            above, below = _kept(above, selected), _kept(below, selected)
            yield from (replace(node, above=above, below=below),) if above and below else above + below
        case Root(sign, body, index):
            inner = _kept(body, selected)
            is_whole = has(sign) and bool(sign.glyphs or inner == body)
            yield from (Root(sign, inner, _kept(index, selected)),) if is_whole else _kept(index, selected) + inner
        case Scripts(base, below, above):
            kept = replace(node, base=_kept(base, selected), below=_kept(below, selected), above=_kept(above, selected))
            is_whole = bool((kept.below or kept.above) and (kept.base or not base or (kept.below and kept.above)))
            yield from (kept,) if is_whole else kept.base + kept.below + kept.above
        case Accented(mark, body):
            inner = _kept(body, selected)
            yield from (replace(node, body=inner),) if inner and (inner == body or has(mark)) else inner
        case Fenced(left, body, right):
            inner = _kept(body, selected)
            sides = [side if has(side) and (side.glyphs or inner == body) else Symbol("") for side in (left, right)]
            yield from (Fenced(sides[0], inner, sides[1]),) if any(side.text for side in sides) else inner
        case Array(rows):
            cells = [[_kept(cell, selected) for cell in row] for row in rows]
            used = [any(row[col] for row in cells) for col in range(len(cells[0]))]
            kept_rows = tuple(
                tuple(c for c, is_used in zip(row, used, strict=True) if is_used) for row in cells if any(row)
            )
            if len(kept_rows) > 1:
                yield replace(node, rows=kept_rows)
            elif kept_rows:
                yield from trimmed([each for cell in kept_rows[0] for each in (*cell, Space(AFTER_BREAK))])
