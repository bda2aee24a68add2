"""How many of a line's chars are the label of a list item or the mark of a footnote."""

import re

from clearcopy.language.labels import BULLETED, LABEL, NOTE_MARK
from clearcopy.layout.lines.line import Line
from clearcopy.model.blocks import Shift


def list_label_length(line: Line) -> int:
    """In chars, with the space after it; 0 if the line has none."""
    return _length_in_chars(line, BULLETED.match(line.text) or LABEL.match(line.text))


def note_mark_length(line: Line) -> int:
    raised = next((at for at, char in enumerate(line.chars) if char.shift is not Shift.SUPER), 0)
    if raised:
        return raised + (line.chars[raised].text == " ")
    return _length_in_chars(line, NOTE_MARK.match(line.text))


def _length_in_chars(line: Line, label: re.Match[str] | None) -> int:
    remaining = label.end() if label else 0
    for count, char in enumerate(line.chars):
        if remaining <= 0:
            return count if remaining == 0 else 0
        remaining -= len(char.text)
    return 0
