"""For the host and the worker, which both speak over their standard streams."""

import os
import sys
from typing import BinaryIO


def claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Takes the pipes away from libraries and child processes, so that only messages pass through them.

    MuPDF prints to standard output. On Windows, loading a library hangs while a thread waits on descriptor 0.
    """
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform == "win32":
        import msvcrt

        for stream in (requests, replies):
            msvcrt.setmode(stream.fileno(), os.O_BINARY)
    return requests, replies
