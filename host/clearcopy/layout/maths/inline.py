"""Tells the formulas in a row from its prose. They grow from what is surely maths to what is bound to it."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import pairwise

from clearcopy.language.maths_signs import BIG_OPERATORS, CLOSERS, INFIXES, OPENERS, OTHER_SIGNS, PUNCTUATION, RELATIONS
from clearcopy.layout.maths.atoms import Atom, Role
from clearcopy.layout.maths.bonds import is_bound
from clearcopy.layout.maths.seeds import is_seed, is_word, settle_bold
from clearcopy.layout.maths.terms import APART, THIN, TOUCHING, RowTerm

# Words that may stand between the brackets of one formula, and the widest gap there, in ems.
MOST_BRACKETED_WORDS, WIDEST_BRACKETED_GAP = 4, 3


class Evidence(Enum):
    NONE = auto()
    LETTERS = auto()  # only italic or bold letters of a text font
    NUMBERS = auto()  # a calculation, an interval or a set, with no letters
    SURE = auto()


def stretches_of(terms: Sequence[RowTerm], is_typeset: bool, goes_on: bool = False) -> list[range]:
    """`goes_on` says that the line above ends in the middle of a formula."""
    settle_bold(terms)
    marked = [is_seed(terms, at) if is_typeset else term.role is Role.STRUCTURE for at, term in enumerate(terms)]
    marked[0] |= goes_on and not is_word(terms[0])
    for at in range(len(terms) - 1, 0, -1) if not is_typeset else ():  # the whole of a mixed number
        marked[at - 1] |= marked[at] and terms[at - 1].role is Role.DIGIT and terms[at].gap < THIN
    waiting = [at for at, is_marked in enumerate(marked) if is_marked and is_typeset]
    while waiting:
        at = waiting.pop()
        for other in (at - 1, at + 1):
            if 0 <= other < len(terms) and not marked[other] and is_bound(terms, at, other):
                marked[other] = True
                waiting.append(other)
    return [stretch for run in _runs(terms, marked) if (stretch := _trimmed(terms, run))]


def evidence_of(terms: Sequence[RowTerm]) -> Evidence:
    atoms = [atom for term in terms for atom in term.atoms]
    if any(map(_is_maths_operand, atoms)) or any(term.scripts for term in terms):
        return Evidence.SURE
    if any(atom.role is Role.EMPHASIS for atom in atoms):
        is_applied = any(left.role is Role.EMPHASIS and right.text == "(" for left, right in pairwise(terms))
        return Evidence.SURE if is_applied or any(term.text in INFIXES for term in terms) else Evidence.LETTERS
    is_statement = any(term.text in RELATIONS for term in terms[1:-1])
    is_tuple = terms[0].text in OPENERS and terms[-1].text in CLOSERS and any(term.text == "," for term in terms)
    return Evidence.NUMBERS if (is_statement or is_tuple) and any(atom.is_maths for atom in atoms) else Evidence.NONE


def _is_maths_operand(atom: Atom) -> bool:
    is_operand = atom.role is not Role.SIGN or atom.text in OTHER_SIGNS or atom.text in BIG_OPERATORS
    return atom.is_maths and is_operand and atom.text != "′"


def _runs(terms: Sequence[RowTerm], marked: list[bool]) -> Iterator[range]:
    start, opened = None, list[int]()
    for at, term in enumerate(terms):
        if opened and not marked[at]:
            _bridge(terms, marked, opened[-1], at)
        is_apart = term.gap > WIDEST_BRACKETED_GAP if opened else _are_apart(terms[at - 1], term)
        if start is not None and (is_apart or not marked[at]):
            yield range(start, at)
            start, opened = None, []
        if marked[at]:
            start = at if start is None else start
            if term.text in OPENERS:
                opened.append(at)
            elif term.text in CLOSERS and opened:
                opened.pop()
    if start is not None:
        yield range(start, len(terms))


def _are_apart(left: RowTerm, right: RowTerm) -> bool:
    is_prose_mark = left.text in PUNCTUATION and not left.is_maths and left.gap < TOUCHING
    return right.gap > (THIN if is_prose_mark else APART)


def _bridge(terms: Sequence[RowTerm], marked: list[bool], opener: int, start: int) -> None:
    """Words between a formula's own brackets are part of it."""
    bracket = terms[opener]
    end = next((at for at in range(start, len(terms)) if terms[at].text in CLOSERS), None)
    if end is None or marked[start:end].count(False) > MOST_BRACKETED_WORDS:
        return
    is_partner, is_within = terms[end].font == bracket.font, opener > 0 and marked[opener - 1]
    if (
        (marked[end] or is_partner)
        if bracket.is_maths
        else is_within and (marked[end] or (is_partner and end == start))
    ):
        marked[start : end + 1] = [True] * (end + 1 - start)


def _trimmed(terms: Sequence[RowTerm], run: range) -> range:
    """Without the punctuation and the brackets of the sentence around it."""
    start, stop = run.start, run.stop
    while start < stop:
        texts = [term.text for term in terms[start:stop]]
        first, last = terms[start], terms[stop - 1]
        balance = sum((text in OPENERS) - (text in CLOSERS) for text in texts)
        ends_in_sign = (texts[-3:] == ["."] * 3 and texts[-4:-3] != ["."]) or (last.text == ":" and last.gap > TOUCHING)
        starts_with_sign = len(texts) > 2 and texts[1] in (".", "=")
        if (last.text in PUNCTUATION | {"/"} and not ends_in_sign) or (balance < 0 and _is_of_prose(last, CLOSERS)):
            stop -= 1
        elif (first.text in PUNCTUATION | {"/", "!"} and not starts_with_sign) or (
            balance > 0 and _is_of_prose(first, OPENERS)
        ):
            start += 1
        else:
            break
    return range(start, stop)


def _is_of_prose(term: RowTerm, brackets: frozenset[str]) -> bool:
    return term.text in brackets and term.is_bare and not term.is_maths
