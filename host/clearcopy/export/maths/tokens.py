"""What all the notations need first: digits gathered into numbers, and words into phrases."""

from dataclasses import replace

from clearcopy.language.maths_signs import FUNCTION_NAMES, INFIXES
from clearcopy.model.maths import Letters, Node, Nodes, Scripts, Space, Symbol, Variant

# Ems: a space between words, and white that was put in on purpose, as with \quad.
WORD_SPACE, WIDE_SPACE = 0.2, 0.75


def tokens_of(nodes: Nodes) -> list[Node]:
    """A space stays only where the notation would not put one by itself. One beside a phrase becomes part of it."""
    tokens: list[Node] = []
    for at, node in enumerate(nodes):
        last, following = tokens[-1] if tokens else None, nodes[at + 1] if at + 1 < len(nodes) else None
        if isinstance(last, Symbol) and isinstance(node, Symbol) and _goes_on(last, node, following):
            tokens[-1] = replace(last, text=last.text + node.text)
        elif isinstance(node, Space) and last and following:
            tokens[-1:] = _spaced(last, node, following)
        elif isinstance(last, Letters) and last.text.endswith(" ") and (letters := _letters(node)):
            tokens[-1] = Letters(last.letters + letters)
        elif isinstance(last, Symbol) and last.text == " " and isinstance(node, Letters):
            tokens[-1] = Letters((replace(node.letters[0], text=" "), *node.letters))
        else:
            tokens.append(node)
    return tokens


def is_phrase(node: Node | None) -> bool:
    return isinstance(node, Letters) and node.text not in FUNCTION_NAMES and node.text != "mod"


def sign_of(node: Node | None) -> str:
    """The text of a symbol or a word, with or without scripts."""
    if isinstance(node, Scripts) and node.base:
        node = node.base[-1]
    return node.text if isinstance(node, Symbol | Letters) else ""


def _goes_on(number: Symbol, node: Symbol, following: Node | None) -> bool:
    if not number.text[:1].isdecimal():
        return False
    is_point = node.text == "." and "." not in number.text and sign_of(following).isdecimal()
    return is_point or (node.text.isdecimal() and node.variant is number.variant)


def _letters(node: Node) -> tuple[Symbol, ...]:
    if isinstance(node, Symbol) and node.text.isalpha() and node.text.isascii() and node.variant is Variant.UPRIGHT:
        return (node,)
    return node.letters if isinstance(node, Letters) and is_phrase(node) else ()


def _spaced(left: Node, space: Space, right: Node) -> list[Node]:
    is_beside_infix = sign_of(left) in INFIXES or sign_of(right) in INFIXES or ":" in (sign_of(left), sign_of(right))
    if space.ems > WIDE_SPACE + is_beside_infix * 0.3:
        return [left, space]
    if is_beside_infix or space.ems < WORD_SPACE:
        is_differential = sign_of(right) == "d" and not is_beside_infix and sign_of(left) not in (",", "∫")
        is_unit = bool(_letters(right)) and sign_of(left)[-1:].isdecimal()
        is_applied = is_phrase(left) and sign_of(right).isalnum()
        return [left, space] if is_differential or is_unit or is_applied else [left]
    if isinstance(left, Letters) and is_phrase(left):
        return [Letters((*left.letters, replace(left.letters[-1], text=" ")))]
    if is_phrase(right):
        return [left, Symbol(" ")]
    is_natural = sign_of(left) in FUNCTION_NAMES or sign_of(right) in FUNCTION_NAMES | {"mod"} or sign_of(left) == "mod"
    is_operand = (
        sign_of(left)[-1:].isalnum() and isinstance(left, Symbol) and sign_of(right)[:1].isalnum()
    ) or space.ems > 0.45
    return [left, space] if is_operand and not is_natural and space.ems > WORD_SPACE + 0.1 else [left]
