"""Puts accents on what they stand over."""

import unicodedata
from dataclasses import replace

from clearcopy.language.maths_signs import ACCENT_OF, COMBINING_ACCENTS
from clearcopy.layout.maths.atoms import Atom, Pool, Role, extent
from clearcopy.layout.maths.nodes import nodes_of_atoms
from clearcopy.layout.maths.rows import left_edge, main_line, rows_of
from clearcopy.model.geometry import Box
from clearcopy.model.maths import Accented, Letters, Node, Symbol

# Ems of white between an accent and the ink below it, and by which they may overlap.
HIGHEST, DEEPEST = 0.5, 0.12
# Ems. A wider accent may cover several symbols.
WIDE = 0.62
ARROW_ACCENTS = {"→": "→", "⟶": "→", "←": "←", "⟵": "←"}
DOTLESS = {"ı": "i", "ȷ": "j"}


def is_accent(atom: Atom) -> bool:
    return atom.role is Role.SIGN and (atom.text in ACCENT_OF or atom.text in ARROW_ACCENTS)


def put_accent(pool: Pool, accent: Atom) -> None:
    ink, size = accent.ink, accent.size
    is_arrow = accent.text not in ACCENT_OF
    for word in pool.touching(ink) if not is_arrow and ink.width < WIDE * size else ():
        if word.letters:
            pool.split(word)
    deepest = HIGHEST if accent.text in ("^", "~") else DEEPEST  # a font that lacks the accent lends its caret
    under = [
        atom
        for atom in pool.touching(Box(ink.x0, ink.y1, ink.x1, ink.y1 + HIGHEST * size))
        if atom is not accent and -deepest * size < atom.ink.y0 - ink.y1 < HIGHEST * size / (1 + is_arrow)
        if not is_arrow or (atom.role in (Role.VARIABLE, Role.EMPHASIS) and atom.y - accent.axis < 1.02 * atom.size)
    ]
    if not under or pool.bars_in(Box(ink.x0, ink.y1, ink.x1, min(atom.ink.y0 for atom in under))):
        return
    base = min(under, key=lambda atom: (_distance(atom, ink.centre.x - 0.05 * size), -atom.size))
    mark = Symbol(
        (ACCENT_OF | ARROW_ACCENTS)[accent.text], accent.node.glyphs if isinstance(accent.node, Symbol) else ()
    )
    if ink.width > WIDE * size:
        covered = pool.within(Box(ink.x0 - 0.15 * size, ink.y1, ink.x1 + 0.1 * size, base.y + 0.4 * size))
        row = next((row for row in rows_of(covered) if base in row), [base])
        if len(row) > 1 or (len(base.text) > 1 and ink.width > 0.7 * base.ink.width):
            cover(pool, row, mark, ink, accent)
            return
    if isinstance(base.node, Letters):
        if not base.letters:
            pool.replace([base, accent], _respelled(base, base.node, mark, ink.centre.x))
            return
        base = min(pool.split(base), key=lambda atom: _distance(atom, ink.centre.x - 0.05 * size))
    node: Node = base.node
    if isinstance(node, Symbol):
        node = replace(node, text=DOTLESS.get(node.text, node.text))
    accented = replace(base, node=Accented(mark, (node,)), ink=base.ink._replace(y0=ink.y0))
    accented.is_maths |= accent.is_maths or (base.role is Role.EMPHASIS and accent.font != base.font)
    pool.replace([base, accent], accented)


def cover(pool: Pool, atoms: list[Atom], mark: Symbol, ink: Box, drawn: Atom | None, is_under: bool = False) -> Atom:
    """Puts a line, a brace or a wide accent over or under one row of atoms."""
    line, box = main_line(sorted(atoms, key=left_edge)), extent(atoms)
    node, whole = Accented(mark, nodes_of_atoms(atoms), is_under), Box.around((box, ink))
    covered = Atom(node, "", Role.STRUCTURE, box.x0, max(box.x1, ink.x1), line.y, line.size, whole, is_maths=True)
    pool.replace([*atoms, drawn] if drawn else atoms, covered)
    return covered


def _distance(atom: Atom, x: float) -> float:
    return max(atom.x0 - x, x - atom.x1, 0)


def _respelled(word: Atom, wording: Letters, mark: Symbol, x: float) -> Atom:
    """TeX paints an accent just before its letter."""
    letters = list(wording.letters)
    guess = min(max(int((x - word.x0) / (word.x1 - word.x0 or 1) * len(letters)), 0), len(letters) - 1)
    at = next((at for at, letter in enumerate(letters) if letter.glyphs[0] - 1 in mark.glyphs), guess)
    text = DOTLESS.get(letters[at].text, letters[at].text) + COMBINING_ACCENTS[mark.text]
    letters[at] = replace(letters[at], text=unicodedata.normalize("NFC", text), glyphs=letters[at].glyphs + mark.glyphs)
    respelled = Letters(tuple(letters))
    return replace(word, node=respelled, text=respelled.text)
