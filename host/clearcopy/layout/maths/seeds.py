"""The terms of a row that are surely maths, from which its formulas grow."""

from collections.abc import Sequence
from itertools import groupby

from clearcopy.language.maths_signs import BARS, CLOSERS, INFIXES, OPENERS, ORNAMENTS, SHORT_WORDS, is_greek
from clearcopy.layout.maths.atoms import LONGEST_PRODUCT, Atom, Role
from clearcopy.layout.maths.terms import TOUCHING, RowTerm
from clearcopy.model.maths import Variant


def is_word(term: RowTerm) -> bool:
    """Whether it is prose, unless something binds it to a formula."""
    return term.role is Role.WORD or (term.role is Role.EMPHASIS and not _is_short(term))


def settle_bold(terms: Sequence[RowTerm]) -> None:
    """Short bold words beside a long one, or beside bold figures, are bold text and no vectors."""
    for is_bold, group in groupby(terms, _may_be_bold_text):
        letters = [term for term in group if term.role is not Role.SIGN] if is_bold else []
        if len(letters) > 1 and any(is_word(term) or term.role is Role.DIGIT for term in letters):
            for term in letters:
                if term.base and term.role is Role.EMPHASIS and not term.scripts:
                    term.base.role = Role.WORD


def _may_be_bold_text(term: RowTerm) -> bool:
    if term.role is Role.SIGN:
        return not term.is_maths and term.text in ("(", ")", "/", "-", "&")
    return term.role in (Role.EMPHASIS, Role.DIGIT) and term.variant is Variant.BOLD


def is_seed(terms: Sequence[RowTerm], at: int) -> bool:
    term = terms[at]
    if not term.base:
        return False
    if _is_telling(term.base) or (term.role is Role.EMPHASIS and len(term.text) == 1 and _stands_out(terms, at)):
        return True
    if not term.below and not term.above:
        return term.text == "," and term.is_maths and at > 0 and terms[at - 1].role is Role.DIGIT
    if term.role is Role.DIGIT:
        return _is_power(terms, at) or any(_is_telling(atom) or atom.text == "∘" for atom in term.scripts)
    if term.role is Role.SIGN:
        return term.text in CLOSERS | BARS and any(_is_telling(atom) or atom.text.isupper() for atom in term.scripts)
    # What is raised after a long word is the mark of a note or of an author's institute.
    has_index = any(atom.role is not Role.SIGN or atom.is_maths for atom in term.below)
    return has_index or (_is_short(term) and (term.role is Role.EMPHASIS or any(map(_is_telling, term.above))))


def _is_short(term: RowTerm) -> bool:
    return len(term.text) <= LONGEST_PRODUCT and term.text.lower() not in SHORT_WORDS


def _is_telling(atom: Atom) -> bool:
    return atom.is_maths and atom.text not in ORNAMENTS and atom.text not in OPENERS and atom.text not in CLOSERS


def _is_power(terms: Sequence[RowTerm], at: int) -> bool:
    """Of ten or of two. Any other number may be a year or an amount with the mark of a note."""
    start = at
    while start and terms[start].gap < TOUCHING and terms[start - 1].role is Role.DIGIT:
        start -= 1
    stands_alone = not start or terms[start].gap > TOUCHING or terms[start - 1].text in INFIXES | OPENERS
    number = "".join(term.text for term in terms[start : at + 1])
    return number in ("10", "2") and stands_alone and all(atom.role is Role.DIGIT for atom in terms[at].scripts)


def _stands_out(terms: Sequence[RowTerm], at: int) -> bool:
    """Whether a lone italic or bold letter is a variable, and not a word, an initial or a label among its like."""
    term, before, after = terms[at], terms[max(at - 2, 0) : at], terms[at + 1 : at + 3]
    if not (term.text.isascii() or is_greek(term.text)):
        return False
    if before and term.gap < TOUCHING and (before[-1].text in ("’", "'", "-", ".") or is_word(before[-1])):
        return False
    if term.scripts:
        return True
    if after and _is_label(term, before, after):
        return False
    if term.variant is Variant.UPRIGHT:  # a Greek capital, which may be a word or a unit
        follows_number = bool(before) and before[-1].role is Role.DIGIT
        return not follows_number and not any(len(each.text) > 1 and is_greek(each.text) for each in (*before, *after))
    among_its_like = any(
        (other.role is Role.DIGIT or (len(other.text) > 1 and is_word(other))) and other.variant is term.variant
        for other in (*before, *after)
    )
    return not among_its_like or (term.variant is Variant.ITALIC and term.text not in "aAI" and term.text.isascii())


def _is_label(term: RowTerm, before: Sequence[RowTerm], after: Sequence[RowTerm]) -> bool:
    """As in x86, i.e., J. Smith, or the (a) that starts a line."""
    following = after[0]
    if following.role is Role.DIGIT:
        return following.gap < TOUCHING
    if len(after) == 2 and following.text in (".", "’") and after[1].role is Role.EMPHASIS:
        return after[1].gap < TOUCHING or (term.text.isupper() and following.font == term.font)
    return following.text in (")", ".") and len(after) == 2 and [each.text for each in before] in ([], ["("])
