"""Whether the term beside one of a formula belongs to that formula too."""

import re
from collections.abc import Sequence

from clearcopy.language.maths_signs import (
    BARS,
    BIG_OPERATORS,
    CLOSERS,
    FUNCTION_NAMES,
    INFIXES,
    OPENERS,
    PUNCTUATION,
    SHORT_WORDS,
)
from clearcopy.layout.maths.atoms import Role
from clearcopy.layout.maths.seeds import is_word
from clearcopy.layout.maths.terms import APART, THIN, TOUCHING, RowTerm

# Ems: the widest space after a function's name, and the narrowest between words.
AFTER_NAME, BETWEEN_WORDS = 0.26, 0.18
NAMES = FUNCTION_NAMES | {"mod", "argmax", "argmin", "tr", "Tr", "sgn", "diag", "rank", "Var", "Cov", "Re", "Im"}
JOINING_SIGNS = PUNCTUATION | BARS | OPENERS | CLOSERS | frozenset("/!%'′…⋯*°\\\ufffd")
# "nth" and "xs" end in prose.
ENDINGS = frozenset(("th", "st", "nd", "rd", "s"))
# A symbol, an element or an acronym.
ABBREVIATION = re.compile(r"\w|[A-Z][a-z]|.+[A-Z].*")


def is_infix(terms: Sequence[RowTerm], at: int) -> bool:
    term, following = terms[at], terms[at + 1] if at + 1 < len(terms) else None
    if term.text == ":":
        return term.gap > TOUCHING or bool(following and following.text == "=")
    if term.text in BARS:
        return bool(following and min(term.gap, following.gap) > THIN)
    return term.text in INFIXES


def is_bound(terms: Sequence[RowTerm], at: int, other: int) -> bool:
    """`at` is in the formula, and `other` is beside it."""
    inner, outer, is_after = terms[at], terms[other], other > at
    left, gap = terms[min(at, other)], terms[max(at, other)].gap
    if gap > APART:
        return False
    if gap < THIN and "_" in (inner.text, outer.text):  # a name such as max_depth
        return {inner.role, outer.role} - {Role.WORD, Role.VARIABLE, Role.DIGIT} == {Role.SIGN}
    takes_argument = inner.text in NAMES or inner.text in BIG_OPERATORS or inner.text in OPENERS
    needs_operand = is_infix(terms, at) or (is_after and takes_argument)
    if is_word(outer):
        return _binds_word(terms, at, other, needs_operand)
    if not outer.base:
        return gap < TOUCHING
    if is_infix(terms, other):
        return inner.text not in PUNCTUATION or gap < THIN or needs_operand
    if outer.role is Role.SIGN and not outer.is_maths:
        if outer.text not in JOINING_SIGNS:
            return _is_hyphen_between_variables(terms, other, 2 * other - at)
        if outer.text in PUNCTUATION and not is_after and gap > THIN:
            return False
    return gap < THIN or needs_operand or (left.text in (",", ";") and left.is_maths)


def _is_hyphen_between_variables(terms: Sequence[RowTerm], at: int, beyond: int) -> bool:
    is_between = 0 <= beyond < len(terms) and terms[beyond].role is Role.VARIABLE
    return terms[at].text in ("-", "–") and is_between and max(terms[at].gap, terms[at + 1].gap) < TOUCHING


def _binds_word(terms: Sequence[RowTerm], at: int, other: int, needs_operand: bool) -> bool:
    inner, word, is_after = terms[at], terms[other], other > at
    gap, following = terms[max(at, other)].gap, terms[other + 1] if other + 1 < len(terms) else None
    is_applied = bool(following and following.text in OPENERS and following.gap < TOUCHING)
    if word.text in NAMES and following:
        if is_after:
            return gap < THIN or needs_operand or word.text == "mod" or (is_applied and inner.text not in PUNCTUATION)
        return gap < AFTER_NAME or word.text == "mod" or bool(word.scripts)
    if gap < TOUCHING and inner.role is Role.SIGN and not inner.is_maths and not is_infix(terms, at):
        return _is_in_brackets(inner, word, is_after, is_first=at == 0)
    if gap < TOUCHING:
        return not (is_after and word.text in ENDINGS and not word.scripts and inner.text != "μ")
    is_article = is_after and word.text in ("a", "A", "I") and following and is_word(following)
    is_name = word.text.lower() not in SHORT_WORDS and ABBREVIATION.fullmatch(word.text) and not is_article
    is_operand = bool(word.scripts) or is_applied
    return (needs_operand and bool(is_name or is_operand)) or (is_after and is_operand and gap < BETWEEN_WORDS)


def _is_in_brackets(sign: RowTerm, word: RowTerm, is_after: bool, is_first: bool) -> bool:
    """For a word that touches a bracket or a mark of the text's font, as in Tr(x) and f(old)."""
    if (word.scripts and sign.text not in PUNCTUATION) or (len(word.text) == 1 and sign.text in OPENERS | CLOSERS):
        return True
    if is_after:
        return not is_first and sign.gap < TOUCHING and sign.text in ("(", "[", "/", ",")
    return sign.text in OPENERS
