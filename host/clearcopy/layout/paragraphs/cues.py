"""What the ends and starts of lines say about whether they belong together."""

import re

from clearcopy.language.addresses import splits_address
from clearcopy.language.characters import SOFT_HYPHEN
from clearcopy.language.labels import BULLETED, LABEL
from clearcopy.language.sentences import LEADING_WORDS, SENTENCE_END
from clearcopy.layout.lines.line import Line
from clearcopy.model.blocks import Shift

# Sizes within this ratio are one size: those measured on a scan vary.
SAME_SIZE = 1.17
# Ems. The smallest indent, and the most that the edges of justified lines differ by.
INDENT, FLUSH = 0.6, 0.2
# Ems. The usual half inch, in small type.
DEEPEST_INDENT = 4
# Ems that must be left over, besides the next word, before a line counts as cut short: a space and some doubt.
SPARE_ROOM = 0.9
# Ems. Text that flows around a picture keeps at least this width.
NARROWED_WIDTH = 14
# Ems. Lines this long are prose, even where the region has longer ones.
PROSE_WIDTH = 24
# A mail or web address, which starts with a small letter without carrying on a sentence.
OWN_LINE = re.compile(r"(?:www\.|https?:|\S+@)\S+[^\s.]")
# Ems. What is narrower is a label or a cell, whose lines don't flow on elsewhere.
NARROWEST_FLOW = 7


def same_size(size: float, other: float) -> bool:
    return max(size, other) < SAME_SIZE * min(size, other)


def spare_room(line: Line, following: Line, end: float) -> float:
    """Ems that would have been left at the end of a line, had it taken in the next word."""
    return (end - line.end - following.first_word_width) / line.size


def runs_on(line: Line, following: Line) -> bool:
    """Whether the words themselves say that a sentence goes on."""
    if following.chars[0].shift is Shift.SUPER and following.size < line.size:  # a footnote
        return False
    if line.text[-1] in "-‐–" + SOFT_HYPHEN and line.text[-2:-1].isalnum() and following.text[0].isalnum():
        return True
    if line.text[-1] != "." and splits_address(line.text.rpartition(" ")[2], following.text.partition(" ")[0]):
        return True
    if following.text[0].islower():
        return not ends_sentence(line) and not OWN_LINE.fullmatch(following.text)
    is_unfinished = line.width > NARROWEST_FLOW * line.size and bool(
        LEADING_WORDS.fullmatch(line.text.rpartition(" ")[2])
    )
    return is_unfinished and not (LABEL.match(following.text) or BULLETED.match(following.text) or following.is_tabbed)


def ends_sentence(line: Line) -> bool:
    if not line.has_shifts:
        return not line.text[-1].isalnum() and bool(SENTENCE_END.search(line.text[-8:]))
    ending = "".join([char.text for char in line.chars[-8:] if char.shift is not Shift.SUPER])
    return bool(SENTENCE_END.search(ending))
