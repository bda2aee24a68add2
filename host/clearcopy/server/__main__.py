"""The server as it starts at log-in: on the stored port, and offering no pairing code."""

import sys

from clearcopy.errors import ClearcopyError
from clearcopy.server import listener, pairings

if __name__ == "__main__":
    if (port := pairings.stored_port()) is None:
        sys.exit("The server is off. `clearcopy serve` turns it on.")
    try:
        listener.run(listener.listen(port))
    except ClearcopyError as error:
        sys.exit(str(error))
