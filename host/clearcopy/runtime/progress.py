"""How long work shows signs of life and gives way. Outside a worker nobody listens, and these calls do nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple, Protocol

Engine = Literal["mupdf", "pdfium"]
WHOLE_FILE = 0


class Step(NamedTuple):
    engine: Engine
    page: int  # or WHOLE_FILE


class Interrupted(BaseException):
    """Background work gives way to a copy. It is run again later, and finds its finished steps remembered."""


class Listener(Protocol):
    def alive(self) -> None: ...
    def must_give_way(self) -> bool: ...
    def enter(self, step: Step | None) -> None: ...


_listener: Listener | None = None
_may_break_off = True


def listen(listener: Listener) -> None:
    global _listener
    _listener = listener


def alive() -> None:
    if _listener:
        _listener.alive()


def checkpoint() -> None:
    """A place where the work may be broken off."""
    alive()
    if _listener and _may_break_off and _listener.must_give_way():
        raise Interrupted


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For a step that changes what is remembered as it goes, and whose first half would pass for all of it."""
    global _may_break_off
    before, _may_break_off = _may_break_off, False
    try:
        yield
    finally:
        _may_break_off = before


@contextmanager
def parsing(engine: Engine, page: int) -> Iterator[None]:
    """Lets the supervisor blame a hang or a crash on this engine and page."""
    if _listener:
        _listener.enter(Step(engine, page))
    try:
        yield
    finally:
        if _listener:
            _listener.enter(None)
