"""The entry point, which turns a refusal into a message. It needs only the standard library to do so."""

import errno
import io
import json
import os
import sys
from typing import NoReturn

from clearcopy.errors import ClearcopyError, OutputError


def _refuse(code: str, message: str) -> NoReturn:
    print(f"clearcopy: {message}", file=sys.stderr)
    try:
        if "--json" in sys.argv[1:]:
            print(json.dumps({"error": {"code": code, "message": message}}), flush=True)
    except OSError:
        _give_up_output()
    sys.exit(1)


def _refuse_installation(error: ImportError) -> NoReturn:
    lacking = f" ({error.name} can't be loaded)" if error.name else ""
    _refuse("installation", f"Clearcopy's installation is incomplete{lacking}. Running the installer again mends it.")


def _give_up_output() -> None:
    """Python would try once more to write what is left as it ends, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


try:
    from clearcopy.cli.app import app
except ImportError as error:
    _refuse_installation(error)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            app()
        finally:
            print(end="", flush=True)
    except ClearcopyError as error:
        _refuse(error.code, str(error))
    except ImportError as error:
        _refuse_installation(error)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _give_up_output()
        sys.exit(1)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        _give_up_output()
        _refuse(OutputError.code, f"Can't write the result: {error.strerror}. Make room, or send it elsewhere.")
