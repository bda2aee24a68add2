"""Why a big decision went as it did. Each decision has an enum of its own reasons, and `inspect` shows them."""

from enum import Enum
from typing import NamedTuple

from clearcopy.model.geometry import Box


class Reason(Enum):
    """A member is the answer to the decision's question, and a sentence that says why.

    Every member is true in an `if`, so that rules can be chained with `or`. The answer is in `holds`.
    """

    def __init__(self, holds: bool, sentence: str) -> None:
        self.holds, self.sentence = holds, sentence


class Decided(NamedTuple):
    """A decision about a part of a page."""

    box: Box
    reason: Reason
