"""Lets a command that is ended from outside remove its drafts first."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# Not every system has all of them.
ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")]


@contextmanager
def ending_as_on_ctrl_c() -> Iterator[None]:
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:  # a closing terminal sends several, and the second must not break the tidying off
            raise KeyboardInterrupt

    taken = [each for each in ENDINGS if signal.getsignal(each) is signal.SIG_DFL]  # nohup's choice stands
    for each in taken:
        signal.signal(each, interrupt)
    try:
        yield
    finally:
        if received:
            sys.exit(128 + received[0])
        for each in taken:
            signal.signal(each, signal.SIG_DFL)
