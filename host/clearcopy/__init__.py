"""Gives the text that a PDF's page shows. The names here are the whole public API; every submodule is private."""

from clearcopy.diagnosis import FontDiagnosis, PageDiagnosis, Verdict
from clearcopy.document import Document, open
from clearcopy.errors import (
    AmbiguousCopyError,
    ClearcopyError,
    CopyNotFoundError,
    EngineError,
    MissingLanguageError,
    PageRangeError,
    PasswordError,
    UnreadableFileError,
)
from clearcopy.passage import Doubt, Passage

__all__ = [
    "AmbiguousCopyError",
    "ClearcopyError",
    "CopyNotFoundError",
    "Document",
    "Doubt",
    "EngineError",
    "FontDiagnosis",
    "MissingLanguageError",
    "PageDiagnosis",
    "PageRangeError",
    "Passage",
    "PasswordError",
    "UnreadableFileError",
    "Verdict",
    "open",
]
