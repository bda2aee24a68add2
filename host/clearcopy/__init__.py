"""Gives the text that a PDF's page shows. The names here are the whole public API; every submodule is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from clearcopy.errors import (
    AmbiguousCopyError,
    AreaError,
    ClearcopyError,
    CopyNotFoundError,
    EngineError,
    InstallationError,
    LimitError,
    MissingExtraError,
    MissingLanguageError,
    OutputError,
    PageRangeError,
    PasswordError,
    SignatureError,
    UnreadableFileError,
)
from clearcopy.model.conversion import Conversion
from clearcopy.model.diagnosis import FontDiagnosis, PageDiagnosis, Verdict
from clearcopy.model.passage import Doubt, Passage
from clearcopy.model.repair import Repair
from clearcopy.model.table import Cell, Table, Tables

if TYPE_CHECKING:
    from clearcopy.document import Document, open
else:

    def __getattr__(name: str) -> object:
        """These need other libraries, and the command must start without them to say that one is missing."""
        if name not in ("Document", "open"):
            raise AttributeError(f"module 'clearcopy' has no attribute {name!r}")
        return getattr(import_module("clearcopy.document"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
    "InstallationError",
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
