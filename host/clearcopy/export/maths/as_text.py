"""Units, chemical formulas and powers of ten, which are better off as text with scripts than as equations."""

from collections.abc import Iterable, Iterator

from clearcopy.model.blocks import Run, Shift
from clearcopy.model.maths import Letters, Nodes, Scripts, Space, Symbol, Variant, symbols_in


def with_plain_formulas_as_text(runs: Iterable[Run]) -> Iterator[Run]:
    """Any program that takes a paste keeps a subscript, but many drop an equation."""
    for run in runs:
        if run.formula and not run.formula.number and _is_plain(run.formula.body, True):
            yield from _runs(run.formula.body, run._replace(formula=None))
        else:
            yield run


def _is_plain(nodes: Nodes, takes_scripts: bool) -> bool:
    return all(
        takes_scripts
        and not node.are_limits
        and not (node.below and node.above)
        and all(_is_plain(part, False) for part in (node.base, node.below, node.above))
        if isinstance(node, Scripts)
        else isinstance(node, Space | Symbol | Letters)
        and all(each.variant in (Variant.UPRIGHT, Variant.SANS) for each in symbols_in((node,)))
        for node in nodes
    )


def _runs(nodes: Nodes, like: Run) -> Iterator[Run]:
    for node in nodes:
        if isinstance(node, Scripts):
            yield from _runs(node.base, like)
            if [symbol.text for symbol in symbols_in(node.above)] == ["∘"]:
                yield like._replace(text="°")
                continue
            look = like.look._replace(shift=Shift.SUPER if node.above else Shift.SUB)
            yield from _runs(node.above or node.below, like._replace(look=look))
        else:
            yield like._replace(text=node.text if isinstance(node, Symbol | Letters) else " ")
