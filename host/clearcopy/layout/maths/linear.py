"""A formula as one line of plain text, with brackets wherever it could be read in two ways."""

import re
import unicodedata

from clearcopy.language.maths_signs import (
    BIG_OPERATORS,
    CLOSERS,
    COMBINING_ACCENTS,
    INFIXES,
    OPENERS,
    PUNCTUATION,
    RELATIONS,
    styled,
)
from clearcopy.language.small_forms import LOWERED, RAISED
from clearcopy.model.blocks import Formula
from clearcopy.model.geometry import Box
from clearcopy.model.maths import (
    Accented,
    Arrangement,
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
    Variant,
)
from clearcopy.model.passage import Doubt

# Ems. Between two operands, a narrower gap is only how the formula was spaced.
OPERAND_SPACE = 0.21
# Ems. Two spaces stand for this much white, which parts two statements.
WIDE_SPACE = 0.9
KEPT_VARIANTS = (Variant.BOLD, Variant.BOLD_ITALIC, Variant.SCRIPT, Variant.FRAKTUR, Variant.BLACKBOARD)
# These look raised as they are.
RAISED_SIGNS = {"′": "′", "″": "″", "‴": "‴", "∘": "°", "∗": "*", "†": "†", "⊤": "ᵀ", "T": "ᵀ"}
ROOTS = {"": "√", "3": "∛", "4": "∜"}
WIDE_ACCENTS = {
    "ˆ": "hat",
    "˜": "tilde",
    "→": "vec",
    "⏞": "overbrace",
    "⏟": "underbrace",
    "‾": "overline",
    "¯": "overline",
}
NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


def formula_of(body: Nodes, number: Nodes = (), doubt: Doubt | None = None, box: Box | None = None) -> Formula:
    return Formula(" ".join(filter(None, (linear(body), linear(number)))), body, number, doubt, box)


def linear(nodes: Nodes, is_script: bool = False) -> str:
    inked = [(at, node) for at, node in enumerate(nodes) if not isinstance(node, Space)]
    text = ""
    for place, (at, node) in enumerate(inked):
        before = inked[place - 1][1] if place else None
        after = inked[place + 1][1] if place + 1 < len(inked) else None
        space = nodes[at - 1] if at else None
        ems = space.ems if isinstance(space, Space) else 0.0
        if before and (_is_spaced(before, node, ems, text) or (not is_script and _is_at_equals(before, node))):
            text += "  " if isinstance(space, Space) and space.ems > WIDE_SPACE else " "
        text += f"({_node(node)})" if isinstance(node, Fraction) and _is_factor(before, node, after) else _node(node)
    return text


def _sign(node: Node | None) -> str:
    """Of a symbol, with or without scripts."""
    if isinstance(node, Scripts) and len(node.base) == 1:
        node = node.base[0]
    return node.text if isinstance(node, Symbol) else ""


def _is_spaced(before: Node, node: Node, ems: float, text: str) -> bool:
    """As on the page, and also where a script or a mixed number would run into what follows."""
    left, right = _sign(before), _sign(node)
    if right in CLOSERS or (right in PUNCTUATION and right != ":") or (left in OPENERS and isinstance(before, Symbol)):
        return False
    if isinstance(before, Scripts) and re.search(r"[_^](\w+|\S)$", text) and right not in INFIXES | OPENERS:
        return True
    if (isinstance(node, Fraction) and left.isdecimal() and _is_numeric(node)) or left in BIG_OPERATORS:
        return True
    is_word = any(
        isinstance(each.base[-1] if isinstance(each, Scripts) and each.base else each, Letters)
        for each in (before, node)
    )
    is_parted = (
        left in INFIXES
        or right in INFIXES
        or left in PUNCTUATION
        or right == ":"
        or right.isdecimal()
        or left.isdecimal()
    )
    return ems > (
        0 if is_parted or (is_word and right not in OPENERS and not isinstance(node, Fenced)) else OPERAND_SPACE
    )


def _is_at_equals(before: Node, node: Node) -> bool:
    """Some editors set an equation so tight that it would be hard to read."""
    signs = _sign(before), _sign(node)
    return signs.count("=") == 1 and {":", "<", ">", "!", "+"}.isdisjoint(signs) and signs != ("−", "=")


def _is_numeric(fraction: Fraction) -> bool:
    return (linear(fraction.above) + linear(fraction.below)).isdecimal()


def _is_factor(before: Node | None, fraction: Fraction, after: Node | None) -> bool:
    """Whether "a/b" would take in a neighbour, as in a/bc."""
    is_free_after = not after or _sign(after) in RELATIONS | CLOSERS | PUNCTUATION | set("+−±∓")
    is_mixed = _sign(before).isdecimal() and _is_numeric(fraction)
    is_free_before = not before or is_mixed or _sign(before) in (INFIXES | OPENERS | PUNCTUATION) - {"÷"}
    return fraction.has_bar and not (is_free_before and is_free_after)


def _node(node: Node) -> str:
    match node:
        case Symbol(text, _, variant):
            return (
                styled(text, variant)
                if (variant in KEPT_VARIANTS and not text.isdecimal()) or variant is Variant.BLACKBOARD
                else text
            )
        case Letters():
            return node.text
        case Fraction(above, below, has_bar):
            return f"{_operand(above)}/{_operand(below)}" if has_bar else f"{linear(above)} choose {linear(below)}"
        case Root(_, body, index):
            degree = linear(index)
            return (ROOTS.get(degree) or f"{_script(index, '^', RAISED)}√") + _operand(body, is_tight=True)
        case Scripts():
            return _scripted(node)
        case Accented(mark, body, is_under):
            inner = linear(body)
            if sum(not unicodedata.combining(character) for character in inner) == 1 and mark.text in COMBINING_ACCENTS:
                return inner + ("\u0332" if is_under else COMBINING_ACCENTS[mark.text])
            return (
                f"{'underline' if is_under and mark.text == '‾' else WIDE_ACCENTS.get(mark.text, mark.text)}({inner})"
            )
        case Fenced(left, body, right):
            return left.text + linear(body) + (right.text or ("}" if left.text == "{" else ""))
        case Array(rows, arrangement):
            return _joined_lines([_cells(row, arrangement) for row in rows], arrangement)
    return " "


def _cells(row: tuple[Nodes, ...], arrangement: Arrangement) -> str:
    """A case's condition is parted from its value by a word, a sign or a comma."""
    if arrangement is Arrangement.MATRIX:
        return ", ".join(map(linear, row))
    cells = [cell for cell in row if cell]
    runs_on = (
        arrangement is Arrangement.CASES
        and len(cells) == 2
        and _sign(cells[0][-1]) not in PUNCTUATION | INFIXES
        and _sign(cells[1][0]) not in RELATIONS
        and not isinstance(cells[1][0], Letters)
    )
    return (", " if runs_on else " ").join(map(linear, cells))


def _joined_lines(lines: list[str], arrangement: Arrangement) -> str:
    """A line of a derivation that starts with a sign goes on from the last. Other lines are parted by semicolons."""
    text = lines[0]
    for line in lines[1:]:
        is_derivation = arrangement in (Arrangement.ALIGNED, Arrangement.GATHERED)
        goes_on = is_derivation and (line[:1] in INFIXES or text[-1:] in INFIXES | PUNCTUATION)
        text += (" " if goes_on else ", " if arrangement is Arrangement.STACK else "; ") + line
    return text


def _operand(nodes: Nodes, is_tight: bool = False) -> str:
    """In brackets, unless it is one number, one symbol with its scripts, or bracketed already."""
    text = linear(nodes)
    is_one = len(nodes) == 1 and not isinstance(nodes[0], Fraction) and not (is_tight and isinstance(nodes[0], Scripts))
    is_differential = not is_tight and len(nodes) == 2 and _sign(nodes[0]) in ("d", "∂")
    return text if is_one or is_differential or NUMBER.fullmatch(text) or _is_bracketed(text) else f"({text})"


def _is_bracketed(text: str) -> bool:
    depth = 0
    for at, character in enumerate(text):
        depth += (character in OPENERS) - (character in CLOSERS)
        if depth <= 0:
            return at == len(text) - 1 > 0
    return False


def _scripted(node: Scripts) -> str:
    base = linear(node.base)
    if len(node.base) == 1 and isinstance(node.base[0], Fraction | Root):
        base = f"({base})"
    if node.are_limits or base in BIG_OPERATORS:
        return base + _script(node.below, "_", {}) + _script(node.above, "^", {})
    primes = next(
        (at for at, each in enumerate(node.above) if _sign(each) != "′" or not isinstance(each, Symbol)),
        len(node.above),
    )
    above = node.above[primes:]
    lower = _script(node.below, "_", LOWERED)
    upper = RAISED_SIGNS.get(linear(above)) or _script(above, "^", RAISED)
    are_errors = all(len(script) > 1 and _sign(script[0]) in ("+", "−") for script in (node.below, above))
    return base + "′" * primes + (upper + lower if are_errors else lower + upper)


def _script(nodes: Nodes, sign: str, small: dict[str, str]) -> str:
    text = linear(nodes, is_script=True)
    if all(character in small for character in text.replace(" ", "")) and not re.search(r"\w \w", text):
        return "".join(small.get(character, "") for character in text)
    return sign + (text if len(text) == 1 or text.isdecimal() else f"({text})")
