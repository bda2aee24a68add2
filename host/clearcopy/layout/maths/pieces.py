"""Joins the glyphs that draw one sign together: a tall bracket, a long arrow, a struck relation, a column of dots."""

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace

from clearcopy.language.maths_signs import DELIMITERS, NEGATION, OVER_BRACE, RELATIONS, UNDER_BRACE
from clearcopy.layout.maths.atoms import AXIS, Atom, Pool, Role
from clearcopy.model.geometry import Box
from clearcopy.model.maths import Symbol, glyphs_in

# Each sign with the pieces that prove it. The first that is found wins.
BUILT = (
    *(("√", "√"), ("∫", "⌠"), ("(", "⎛"), (")", "⎞"), ("[", "⎡⎣"), ("]", "⎤⎦"), ("⌈", "⎡"), ("⌉", "⎤"), ("⌊", "⎣")),
    *(("⌋", "⎦"), ("{", "⎧"), ("{", "⎨"), ("}", "⎫"), ("}", "⎬"), ("↕", "↑↓"), ("↑", "↑"), ("↓", "↓")),
)
PIECES = frozenset("⎛⎜⎝⎞⎟⎠⎡⎢⎣⎤⎥⎦⎧⎨⎩⎪⎫⎬⎭⌠⌡⏐⎷")
BRACE_PIECES = frozenset((OVER_BRACE, UNDER_BRACE, "⎴", "⎵"))
STACKABLE = PIECES | DELIMITERS | frozenset("√∣↑↓\ufffd")
# Two signs whose ink overlaps, from left to right.
OVERLAID = {
    pair: sign
    for sign, pairs in {
        "↦": "↦→ |→",
        "⟼": "↦⟶",
        "↪": "↪→ ↩→",
        "↩": "←↩ ←↪",
        "⟶": "−→ −⟶ →− ⟶−",
        "⟵": "←− ⟵− −←",
        "⟷": "←→ ⟵→",
        "⟹": "=⇒ =⟹",
        "⟸": "⇐= ⟸=",
        "⟺": "⇐⇒",
        "⊨": "|=",
        "⋈": "▷◁",
        "⇌": "↽⇀ ⇀↽",
        "⇀": "−⇀",
        "↽": "↽−",
        "−": "−−",
    }.items()
    for pair in pairs.split()
}
# One sign over another, both in the size of their line.
PILED = {"∼=": "≅", ".=": "≐"}
MULTIPLE_INTEGRALS = {2: "∬", 3: "∭"}
JOINING = frozenset("".join([*OVERLAID, *PILED]))
# Ems: between the left edges of one sign's pieces, and between their ink.
IN_LINE, TOUCHING = 0.2, 0.05
# Ems between the baselines of the dots in ⋮ and ⋱.
DOT_STEP = (0.2, 0.5)


def join_pieces(pool: Pool) -> None:
    signs = [atom for atom in pool.atoms if atom.role is Role.SIGN]
    _join_stacks(pool, [atom for atom in signs if atom.text in STACKABLE])
    _join_dots(pool, [atom for atom in signs if atom.text == "."])
    _join_braces(pool, [atom for atom in signs if atom.text in BRACE_PIECES])
    _join_arrows(pool, [atom for atom in signs if atom.text in ("\u20d7", "\u20d6")])
    _join_integrals(pool, [atom for atom in signs if atom.text == "∫" and atom in pool.atoms])
    for atom in signs:
        if atom.text in ("ℏ", "¯") and atom.ink.height < 0.2 * atom.size:
            _cross_h(pool, atom)
        if atom.text in (NEGATION, "/") and atom in pool.atoms:
            _negate(pool, atom)
    for atom in sorted((atom for atom in signs if atom.text in JOINING and atom.is_maths), key=lambda atom: -atom.x0):
        while atom in pool.atoms and (longer := _overlaid(pool, atom)):
            atom = longer


def _joined(pool: Pool, parts: Sequence[Atom], text: str, floats: bool = False) -> Atom:
    ink, main = Box.around(part.ink for part in parts), max(parts, key=lambda part: part.y)
    symbol = Symbol(text, glyphs_in(tuple(part.node for part in parts)))
    x0, x1 = min(part.x0 for part in parts), max(part.x1 for part in parts)
    y = ink.centre.y + AXIS * main.size if floats else main.y
    atom = replace(main, node=symbol, text=text, x0=x0, x1=x1, y=y, ink=ink, is_maths=True, floats=floats)
    pool.replace(parts, atom)
    return atom


def _chains(atoms: Sequence[Atom], follows: Callable[[Atom, Atom], bool]) -> list[list[Atom]]:
    """The atoms come from the top down."""
    chains: list[list[Atom]] = []
    growing: list[list[Atom]] = []
    for atom in atoms:
        growing = [chain for chain in growing if atom.ink.y0 - chain[-1].ink.y1 < atom.size or chain[-1].text in "⎧⎨⎫⎬"]
        if chain := next((chain for chain in growing if follows(chain[-1], atom)), None):
            chain.append(atom)
        else:
            chains.append([atom])
            growing.append(chains[-1])
    return chains


def _join_stacks(pool: Pool, atoms: list[Atom]) -> None:
    def follows(upper: Atom, lower: Atom) -> bool:
        if upper.text + lower.text in ("⎧⎨", "⎨⎩", "⎫⎬", "⎬⎭"):  # KaTeX draws rules between them
            return abs(upper.x0 - lower.x0) < IN_LINE * lower.size
        if abs(upper.x0 - lower.x0) > IN_LINE * lower.size or lower.ink.y0 - upper.ink.y1 > TOUCHING * lower.size:
            return False
        is_same = upper.text == lower.text and abs(upper.x0 - lower.x0) < TOUCHING * lower.size
        is_piece = not PIECES.isdisjoint((upper.text, lower.text)) or "\ufffd" in (upper.text, lower.text)
        is_bar = upper.text in "|‖∣{}" and upper.is_maths and lower.ink.y0 - upper.ink.y0 < 0.92 * upper.size
        overlaps = upper.ink.y1 - lower.ink.y0 > 2 * TOUCHING * lower.size
        is_next = upper.text not in "⎝⎠⎣⎦⎩⎭" and lower.text not in "⎛⎞⎡⎤⎧⎫"
        return is_next and (is_piece or (is_same and upper.size == lower.size and (is_bar or overlaps)))

    for stack in _chains(sorted(atoms, key=lambda atom: atom.ink.y0), follows):
        if len(stack) > 1:
            texts = {atom.text.replace("⎷", "√") for atom in stack}
            whole = next(iter(sorted(texts & DELIMITERS)), "\ufffd" if "\ufffd" in texts else "|")
            _joined(pool, stack, next((sign for sign, proof in BUILT if texts.issuperset(proof)), whole), floats=True)


def _join_dots(pool: Pool, dots: list[Atom]) -> None:
    def follows(upper: Atom, lower: Atom) -> bool:
        is_step = DOT_STEP[0] < (lower.y - upper.y) / lower.size < DOT_STEP[1]
        return is_step and upper.size == lower.size and -TOUCHING < (lower.x0 - upper.x0) / lower.size < DOT_STEP[1]

    for chain in _chains(sorted(dots, key=lambda dot: dot.y), follows):
        if len(chain) == 3:
            atom = _joined(pool, chain, "⋱" if chain[2].x0 > chain[0].x1 else "⋮")
            atom.y -= 0.1 * atom.size * (atom.text == "⋱")


def _join_braces(pool: Pool, pieces: list[Atom]) -> None:
    """A level brace has tips with rules or more pieces between them. Its first tip curls the way of the whole."""
    chains: list[list[Atom]] = []
    for piece in sorted(pieces, key=lambda piece: piece.ink.x0):
        if chain := next((chain for chain in chains if _continues_brace(pool, chain[-1], piece)), None):
            chain.append(piece)
        elif piece.text in (OVER_BRACE, UNDER_BRACE):
            chains.append([piece])
    for chain in chains:
        for bar in pool.bars_in(_joined(pool, chain, chain[0].text).ink) if len(chain) > 1 else ():
            del pool.bars[bar]


def _continues_brace(pool: Pool, last: Atom, piece: Atom) -> bool:
    shared = last.ink.overlap(piece.ink)
    between = shared._replace(x0=shared.x1, x1=shared.x0)
    is_bridged = any(abs(bar.width - between.width) < piece.size / 2 for bar in pool.bars_in(between))
    return shared.height > 0 and (between.width < TOUCHING * piece.size or is_bridged)


def _join_arrows(pool: Pool, pieces: list[Atom]) -> None:
    """An OpenType font's long arrow over several letters has shafts that are claimed to be arrows too."""
    chains: list[list[Atom]] = []
    for piece in sorted(pieces, key=lambda piece: (round(piece.y), piece.ink.x0)):
        last = chains[-1][-1] if chains else None
        if last and _continues_brace(pool, last, piece) and min(last.ink.height, piece.ink.height) < 0.1 * piece.size:
            chains[-1].append(piece)
        else:
            chains.append([piece])
    for chain in (chain for chain in chains if len(chain) > 1):
        _joined(pool, chain, "\u20d7" if chain[-1].ink.height > chain[0].ink.height else "\u20d6")


def _join_integrals(pool: Pool, signs: list[Atom]) -> None:
    """TeX makes a double integral of two that are pushed into each other."""
    chains: list[list[Atom]] = []
    for sign in sorted(signs, key=lambda sign: (round(sign.y), sign.x0)):
        last = chains[-1][-1] if chains else None
        if last and abs(last.y - sign.y) < TOUCHING and sign.ink.x0 < last.ink.x1 - TOUCHING * sign.size:
            chains[-1].append(sign)
        else:
            chains.append([sign])
    for chain in chains:
        if len(chain) in MULTIPLE_INTEGRALS:
            _joined(pool, chain, MULTIPLE_INTEGRALS[len(chain)], floats=True)


def _cross_h(pool: Pool, stroke: Atom) -> None:
    """Some fonts make ℏ of an h and a stroke through its stem."""
    for word in pool.touching(stroke.ink):
        if word.letters and "h" in word.text:
            pool.split(word)
    for atom in pool.touching(stroke.ink):
        if atom.text == "h" and atom.ink.y0 < stroke.ink.y0 and atom.x0 < stroke.ink.centre.x < atom.x1:
            _joined(pool, [stroke, atom], "ℏ").x0 = atom.x0
            return


def _negate(pool: Pool, slash: Atom) -> None:
    middle = slash.ink.centre
    for atom in pool.touching(Box(*middle, *middle).grown(0.2 * slash.size)):
        is_struck = atom.ink.grown(1 if slash.text == NEGATION else 0).holds(middle._replace(y=atom.ink.centre.y))
        if is_struck and (atom.text in RELATIONS or atom.text in ("∃", "|", "0")):
            struck = "∅" if atom.text == "0" else unicodedata.normalize("NFC", atom.text.replace("|", "∣") + NEGATION)
            joined = _joined(pool, [slash, atom], struck)
            joined.x0, joined.x1, joined.y, joined.role = atom.x0, atom.x1, atom.y, Role.SIGN
            return


def _overlaid(pool: Pool, atom: Atom) -> Atom | None:
    for other in pool.touching(atom.ink.grown(0.3 * atom.size)):
        if other is atom or other.size != atom.size or other.text not in JOINING | {"⟶", "⟹"}:
            continue
        (_, left), (_, right) = sorted(
            (((each.ink.x0, each.ink.x1), each) for each in (atom, other)), key=lambda e: e[0]
        )
        is_level = abs(atom.y - other.y) < 0.25 * atom.size
        if (
            is_level
            and right.ink.x0 < left.ink.x1 + (0.15 if left.text == "↦" else 0.02) * atom.size
            and left.text + right.text in OVERLAID
        ):
            return _joined(pool, [left, right], OVERLAID[left.text + right.text])
        is_over = abs(atom.centre - other.centre) < 0.1 * atom.size and 0 < other.y - atom.y < 0.7 * atom.size
        if is_over and atom.text + other.text in PILED:
            return _joined(pool, [atom, other], PILED[atom.text + other.text])
    return None
