"""Turns a row's terms into the nodes of a formula."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from clearcopy.language.maths_signs import (
    ARROWS,
    BARS,
    BIG_OPERATORS,
    CLOSERS,
    DELIMITERS,
    OPENERS,
    PUNCTUATION,
    RELATIONS,
    SHORT_WORDS,
)
from clearcopy.layout.maths.atoms import LONGEST_PRODUCT, Atom, Role
from clearcopy.layout.maths.terms import APART, RowTerm, terms_of
from clearcopy.model.maths import (
    Array,
    Fenced,
    Fraction,
    Letters,
    Node,
    Nodes,
    Scripts,
    Space,
    Symbol,
    Variant,
    glyphs_in,
    parts_of,
)

# Ems. A narrower gap is kerning.
NARROWEST_SPACE = 0.105
# Ems. A bracket that is taller was stretched.
TALL = 1.14
# Ems between the dots of an ellipsis, and beside a bar that is a relation.
DOT_GAP, RELATION_GAP = 0.4, 0.2
# Ems: what TeX puts beside a relation, and the most that the columns of a derivation add up to there.
BESIDE_RELATION, COLUMN_GAP = 0.28, 2.5
COMPARISONS = RELATIONS - ARROWS
ELLIPSES = {".": "…", "·": "⋯"}
# What a text font has in place of these signs.
TYPED = {"’": "′", "'": "′", "–": "−", "*": "∗", "~": "∼"}


def nodes_of_atoms(atoms: Sequence[Atom]) -> Nodes:
    return nodes_of(terms_of(atoms)) if atoms else ()


def nodes_of(terms: Sequence[RowTerm]) -> Nodes:
    nodes: list[Node] = []
    for at, term in enumerate(terms):
        if nodes and term.gap < RELATION_GAP and _add_prime(nodes, term):
            continue
        if at and term.gap > NARROWEST_SPACE:
            nodes.append(_space(terms[at - 1], term))
        nodes += _base(term, terms[at + 1] if at + 1 < len(terms) else None)
        _join_dots(nodes)
        if term.below or term.above:
            start = len(nodes) - (_base_length(nodes) if term.base else 0)
            nodes[start:] = [Scripts(tuple(nodes[start:]), nodes_of_atoms(term.below), _superscript(term.above))]
    return _fenced(nodes)


def _superscript(atoms: Sequence[Atom]) -> Nodes:
    """A power may stand higher than the prime before it, and is no power of that prime."""
    primes = next((at for at, atom in enumerate(atoms) if atom.text != "′"), 0)
    return nodes_of_atoms(atoms[:primes]) + nodes_of_atoms(atoms[primes:])


def _space(left: RowTerm, right: RowTerm) -> Space:
    """No statement ends at an equals sign, so wide white there only lines it up with others."""
    goes_on = left.text in COMPARISONS | {"+", "−"} or (right.text in COMPARISONS and left.text not in PUNCTUATION)
    return Space(BESIDE_RELATION if goes_on and APART < right.gap < COLUMN_GAP else round(right.gap, 2))


def _base(term: RowTerm, following: RowTerm | None) -> Iterator[Node]:
    if not (atom := term.base):
        return
    node = atom.node
    if isinstance(node, Letters) and atom.role is Role.EMPHASIS:
        is_word = node.letters[0].variant is Variant.BOLD and len(node.letters) > LONGEST_PRODUCT
        is_spaced = following and min(term.gap, following.gap) > RELATION_GAP and not term.scripts
        yield from (node,) if is_word or (is_spaced and atom.text in SHORT_WORDS) else node.letters
    elif isinstance(node, Symbol) and node.text in DELIMITERS | {"∣"}:
        is_spaced = following and min(term.gap, following.gap) > RELATION_GAP and not term.scripts
        is_relation = is_spaced and following and following.text not in RELATIONS
        text = ("∣" if is_relation else "|") if node.text in "|∣" and atom.ink.height < TALL * term.size else node.text
        yield replace(node, text=text, is_tall=atom.ink.height > TALL * term.size)
    elif isinstance(node, Symbol) and node.text in TYPED:
        yield replace(node, text=TYPED[node.text])
    else:
        yield node


def _add_prime(nodes: list[Node], term: RowTerm) -> bool:
    """Some editors set a prime on the baseline, and the scripts of its letter after it."""
    if not term.base or not isinstance(prime := term.base.node, Symbol) or TYPED.get(prime.text, prime.text) != "′":
        return False
    if isinstance(nodes[-1], Symbol) and nodes[-1].text == "′":  # the row is a script of primes
        return False
    last = nodes[-1] if isinstance(nodes[-1], Scripts) else Scripts((nodes[-1],))
    if last.are_limits or (last.below and term.below):
        return False
    above = (*last.above, replace(prime, text="′"), *nodes_of_atoms(term.above))
    nodes[-1] = replace(last, below=last.below or nodes_of_atoms(term.below), above=above)
    return True


def _base_length(nodes: list[Node]) -> int:
    """A script belongs to the whole of a number."""
    length = 0
    while length < len(nodes) and isinstance(node := nodes[-length - 1], Symbol) and node.text.isdecimal():
        length += 1
    return length or 1


def _join_dots(nodes: list[Node]) -> None:
    last = nodes[-1] if nodes else None
    if not isinstance(last, Symbol) or last.text not in ELLIPSES:
        return
    found = 0
    for at in range(len(nodes) - 1, -1, -1):
        node = nodes[at]
        if isinstance(node, Symbol) and node.text == last.text:
            found += 1
        elif not isinstance(node, Space) or node.ems > DOT_GAP:
            return
        if found == 3:
            nodes[at:] = [Symbol(ELLIPSES[last.text], glyphs_in(tuple(nodes[at:])))]
            return


def _fenced(nodes: list[Node]) -> Nodes:
    """Pairs the stretched brackets. Around what is no taller than a line, they are ordinary ones."""
    done: list[Node] = []
    opened: list[tuple[int, Symbol]] = []
    for node in nodes:
        sign = node.base[0] if isinstance(node, Scripts) and len(node.base) == 1 else node
        if isinstance(sign, Symbol) and sign.is_tall:
            if sign.text in CLOSERS:
                while len(opened) > 1 and opened[-1][1].text in BARS:
                    opened.pop()
            if opened and (
                opened[-1][1].text in OPENERS
                if sign.text in CLOSERS
                else sign.text in BARS and opened[-1][1].text == sign.text
            ):
                start, left = opened.pop()
                if is_tall(body := trimmed(done[start + 1 :])):
                    fenced = Fenced(left, body, sign)
                    done[start:] = [replace(node, base=(fenced,)) if isinstance(node, Scripts) else fenced]
                    continue
                done[start], node = _ordinary(left), _ordinary(node)
            elif sign is node and sign.text not in CLOSERS:
                opened.append((len(done), sign))
        done.append(node)
    has_tall_signs = any(_ordinary(node) is not node for node in done)
    return tuple(map(_ordinary, done) if has_tall_signs and not is_tall(tuple(done)) else done)


def _ordinary(node: Node) -> Node:
    """A bracket in the size of its line."""
    if isinstance(node, Scripts) and len(node.base) == 1 and (base := _ordinary(node.base[0])) is not node.base[0]:
        return replace(node, base=(base,))
    return replace(node, is_tall=False) if isinstance(node, Symbol) and node.is_tall else node


def is_tall(nodes: Nodes) -> bool:
    return any(
        isinstance(node, Fraction | Array)
        or (isinstance(node, Symbol) and node.text in BIG_OPERATORS)
        or any(map(is_tall, (node.base,) if isinstance(node, Scripts) else parts_of(node)))
        for node in nodes
    )


def trimmed(nodes: Sequence[Node]) -> Nodes:
    """Without spaces at the ends."""
    inked = [at for at, node in enumerate(nodes) if not isinstance(node, Space)]
    return tuple(nodes[inked[0] : inked[-1] + 1]) if inked else ()
