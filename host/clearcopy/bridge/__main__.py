"""The native-messaging host, as a browser starts it."""

import os
import sys
from typing import BinaryIO


def claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Takes the browser's pipes away from libraries and child processes, so that only frames pass through them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform == "win32":
        import msvcrt

        for stream in (requests, replies):
            msvcrt.setmode(stream.fileno(), os.O_BINARY)
    return requests, replies


def main() -> None:
    requests, replies = claim_standard_streams()
    # Only now may a module print while it is imported.
    from clearcopy.bridge.framing import BrokenStreamError
    from clearcopy.bridge.native import serve

    try:
        serve(requests, replies)
    except BrokenStreamError as error:
        sys.exit(f"Clearcopy's host is started by a browser, and stops here. {error}")


if __name__ == "__main__":
    main()
