"""What is wrong with a document's text, and what is done about it."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    HEALTHY = "healthy"
    SCANNED = "scanned"
    BROKEN = "broken"


@dataclass(frozen=True, slots=True)
class FontDiagnosis:
    name: str
    verdict: Verdict
    reason: str
    remedy: str


@dataclass(frozen=True, slots=True)
class PageDiagnosis:
    page: int
    verdict: Verdict
    reason: str
    remedy: str
    fonts: tuple[FontDiagnosis, ...] = ()
