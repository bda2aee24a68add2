"""Gives the text that a PDF's page shows. The names here are the whole public API; every submodule is private."""

from clearcopy.conversion import Conversion
from clearcopy.diagnosis import FontDiagnosis, PageDiagnosis, Verdict
from clearcopy.document import Document, open
from clearcopy.errors import (
    AmbiguousCopyError,
    AreaError,
    ClearcopyError,
    CopyNotFoundError,
    EngineError,
    LimitError,
    MissingExtraError,
    MissingLanguageError,
    OutputError,
    PageRangeError,
    PasswordError,
    SignatureError,
    UnreadableFileError,
)
from clearcopy.mending import Repair
from clearcopy.passage import Doubt, Passage
from clearcopy.table import Cell, Table, Tables

__all__ = [
    "AmbiguousCopyError",
    "AreaError",
    "Cell",
    "ClearcopyError",
    "Conversion",
    "CopyNotFoundError",
    "Document",
    "Doubt",
    "EngineError",
    "FontDiagnosis",
    "LimitError",
    "MissingExtraError",
    "MissingLanguageError",
    "OutputError",
    "PageDiagnosis",
    "PageRangeError",
    "Passage",
    "PasswordError",
    "Repair",
    "SignatureError",
    "Table",
    "Tables",
    "UnreadableFileError",
    "Verdict",
    "open",
]
