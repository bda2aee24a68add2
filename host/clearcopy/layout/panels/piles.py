"""Tells from its words what a narrow column of short lines is."""

from collections.abc import Callable
from enum import Enum, auto
from itertools import pairwise

from clearcopy.language.labels import FIELD
from clearcopy.language.letterheads import ADDRESSEE, AMOUNT, CONTACT, MAIL_ADDRESS, PARTICULAR, POSTCODE, STREET
from clearcopy.layout.lines.fragments import Fragment
from clearcopy.layout.lines.line import Line, lines_of, rows_of

# The most lines that a block has, and the most ems that they are wide.
MOST_LINES, WIDEST = 14, 30
# Lines of one address that may look like a postcode's, a street's or a mail address's. A table's column has more.
MOST_ALIKE = 3
# The share of its lines that must be of one kind.
MOSTLY = 0.6


class Content(Enum):
    ADDRESS = auto()
    FIELDS = auto()  # each line has a label and its value
    LABELS = auto()  # whose values stand in the next column
    AMOUNTS = auto()
    OTHER = auto()


def is_small(fragments: list[Fragment]) -> bool:
    rows = rows_of(fragments)
    return len(rows) <= MOST_LINES and all(row[-1].x1 - row[0].x0 <= WIDEST * row[0].size for row in rows)


class Pile:
    """The fragments between two gutters."""

    def __init__(self, fragments: list[Fragment]) -> None:
        self.fragments = fragments
        self.lines = lines_of(rows_of(fragments))
        self.content = self._content()

    def share_level_with(self, other: "Pile") -> float:
        return self._share(lambda line: any(abs(line.y - each.y) < line.size / 3 for each in other.lines))

    def _share(self, holds: Callable[[Line], object]) -> float:
        return sum(bool(holds(line)) for line in self.lines) / len(self.lines)

    def _content(self) -> Content:
        lines = self.lines
        if self._share(lambda line: line.text.endswith((":", "："))) >= MOSTLY:
            return Content.LABELS
        if self._share(lambda line: AMOUNT.search(line.text)) > MOSTLY:
            return Content.AMOUNTS
        if len(lines) < 2:
            return Content.OTHER
        if self._is_address():
            return Content.ADDRESS
        if self._share(lambda line: FIELD.match(line.text) or CONTACT.match(line.text)) >= 0.5:
            return Content.FIELDS
        are_labels = self._share(lambda line: PARTICULAR.search(line.text) and not any(map(str.isdigit, line.text)))
        return Content.LABELS if are_labels >= MOSTLY else Content.OTHER

    def _is_address(self) -> bool:
        texts = [line.text for line in self.lines if not FIELD.match(line.text)]
        counts = [sum(bool(sign.search(text)) for text in texts) for sign in (POSTCODE, STREET, MAIL_ADDRESS)]
        wrapped = sum(
            below[0].islower() and not above.endswith(".") and " " in below for above, below in pairwise(texts)
        )
        if max(counts) > min(MOST_ALIKE, (len(texts) + 1) // 2) or 3 * wrapped > len(texts):
            return False
        is_titled = bool(ADDRESSEE.fullmatch(self.lines[0].text))
        has_fields = len(texts) < len(self.lines)
        return (any(counts) and len(texts) > 1) or (is_titled and (has_fields or self.lines[0].text.endswith(":")))
