"""Which list markers a format can draw by itself."""

import re
from typing import NamedTuple

from clearcopy.model.blocks import Kind, Paragraph


class Numbering(NamedTuple):
    style: str  # "" for a bullet, else the first label of its series: "1", "a" or "A"
    value: int = 0


def numbering(block: Paragraph) -> Numbering | None:
    """None for a label such as "(iv)" or "2.1". It is then written out, since people cite clauses by their labels."""
    if block.kind is not Kind.LIST_ITEM:
        return None
    label = "".join(run.text for run in block.marker)
    if len(label) == 1 and (label == "o" or not label.isalnum()) and label not in "☐☑☒✓✔✗✘":
        return Numbering("")
    if re.fullmatch(r"[1-9][0-9]{0,3}\.", label):
        return Numbering("1", int(label[:-1]))
    if re.fullmatch(r"[a-zA-Z]\.", label):
        first = "a" if label.islower() else "A"
        return Numbering(first, ord(label[0]) - ord(first) + 1)
    return None
