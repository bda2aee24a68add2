"""The lines of a form reach the margin with a blank or a box, and so look as if they had been wrapped."""

import re

from clearcopy.language.labels import FIELD
from clearcopy.layout.lines.line import Line
from clearcopy.model.glyphs import BLANK, TICKED, UNTICKED

ANSWER = rf"(?:{BLANK}|[{TICKED}{UNTICKED}])"
ENDS_IN_ANSWER = re.compile(rf"{ANSWER}[ )%]*$")
NUMBERED_BOX = re.compile(rf"\(?\w{{1,3}}(?:[.)]|(?<=\d)|(?<=^\w)) ?[{TICKED}{UNTICKED}] ?\w")
DOTS = re.compile(r"(?:\. ?){4}|…")
# Words. A line with more before its blank is a sentence's.
LONGEST_LABEL = 6


def starts_form_entry(last: Line, line: Line, is_second: bool) -> bool:
    """`is_second` says that `last` started its paragraph."""
    if NUMBERED_BOX.match(line.text):
        return True
    is_answered = ENDS_IN_ANSWER.search(last.text[-12:]) or last.chars[-1].glyph.field
    if not is_answered or not (line.text[0].isupper() or line.text[0].isdigit()):
        return False
    if DOTS.search(last.text) or FIELD.match(line.text) or last.text[-1] in (TICKED, UNTICKED):
        return True
    printed = "".join([char.text for char in last.chars if not char.glyph.field])
    return is_second and len(printed.split()) <= LONGEST_LABEL
