"""What a supervisor and its worker say to each other, pickled, over the worker's standard streams."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from clearcopy.messages.translation import current_language
from clearcopy.model.page import Ocr
from clearcopy.runtime.progress import Step

# Set to anything, it makes the worker report an unexpected error in full.
TRACEBACK_VARIABLE = "CLEARCOPY_TRACEBACK"


@dataclass(frozen=True)
class Opening:
    source: Path | bytes
    password: str | None
    failures: frozenset[Step]
    ocr: Ocr


@dataclass(frozen=True)
class Task:
    serial: int
    job: Callable[..., Any]
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    pdf: int | None = None
    opening: Opening | None = None  # sent only until the worker has the PDF
    language: str = field(default_factory=current_language)
    is_awaited: bool = True  # or it is background work


@dataclass(frozen=True)
class GiveWay:
    serial: int


@dataclass(frozen=True)
class Forget:
    pdf: int


@dataclass(frozen=True)
class Alive:
    step: Step | None


@dataclass(frozen=True)
class Done:
    value: Any = None
    error: BaseException | None = None
