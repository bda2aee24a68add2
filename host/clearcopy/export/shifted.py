"""Superscripts and subscripts in plain text, which has no styles to show them with."""

import re
from collections.abc import Sequence
from itertools import groupby

from clearcopy.language.small_forms import LOWERED, RAISED
from clearcopy.model.blocks import Run, Shift

# These read the same on the baseline, as in "1,2*".
UNCHANGED = set(", *∗†‡§¶[]")
# Raised letters that end an ordinal or an abbreviation ("2nd", "1er", "Mme") are typed on the baseline.
ENDING = re.compile(r"[^\W\d]{2,}|[eoa]")
# An exponent, an index, or the marks of notes: "n", "a,b".
LETTERS = re.compile(r"[a-z](?:, ?[a-z])*[,*]*")
# "1o", "2e", "no", "Dr", "Me"
ABBREVIATED = re.compile(r"(?<![\w.,])(?:(?:\d+\.?|[IVX]+)\^[eoa]|[Nn]\.?\^o|[DMP]r?\^[rea])$")


def without_shifts(runs: Sequence[Run]) -> list[Run]:
    """Spells each shifted stretch with Unicode's small forms, or else as ^(…) or _(…), so that 2⁷ never reads 27."""
    spelled: list[Run] = []
    for shift, group in groupby(runs, key=lambda run: run.look.shift):
        stretch = list(group)
        before = "".join(run.text for run in spelled[-3:])[-8:]
        spelled += stretch if shift is Shift.NONE else _spell(stretch, shift, before)
    return spelled


def _spell(stretch: list[Run], shift: Shift, before: str) -> list[Run]:
    text = "".join(run.text for run in stretch)
    is_exponent = before[-1:].isdigit() and shift is Shift.SUPER and text.isalnum() and not ENDING.fullmatch(text)
    is_letter = LETTERS.fullmatch(text) and not (shift is Shift.SUPER and ABBREVIATED.search(f"{before}^{text}"))
    if not is_exponent and not is_letter and not re.search(r"[\d+−-]", text):
        return stretch
    small = RAISED if shift is Shift.SUPER else LOWERED
    if all(character in small or character in UNCHANGED for character in text):
        return [run._replace(text=run.text.translate(str.maketrans(small))) for run in stretch]
    if not is_exponent and not re.search(r"\d", text):
        return stretch
    return [Run("^(" if shift is Shift.SUPER else "_("), *stretch, Run(")")]
