"""The native-messaging host, as a browser starts it."""

import sys

from clearcopy.runtime.standard_streams import claim_standard_streams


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
