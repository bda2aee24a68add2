"""The entry point, which turns a refusal into a message. It needs only the standard library to do so."""

import errno
import io
import json
import os
import sys
from typing import NoReturn

from clearcopy.errors import ClearcopyError, InstallationError, OutputError
from clearcopy.runtime.installation import failed_import


def _refuse(code: str, message: str) -> NoReturn:
    print(f"clearcopy: {message}", file=sys.stderr)
    try:
        if "--json" in sys.argv[1:]:
            print(json.dumps({"error": {"code": code, "message": message}}), flush=True)
    except OSError:
        _give_up_output()
    sys.exit(1)


def _give_up_output() -> None:
    """Python would try once more to write what is left as it ends, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            from clearcopy.cli.app import app

            app()
        finally:
            print(end="", flush=True)
    except ClearcopyError as error:
        _refuse(error.code, str(error))
    except ImportError as error:
        _refuse(InstallationError.code, str(failed_import(error)))
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _give_up_output()
        sys.exit(1)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        _give_up_output()
        _refuse(OutputError.code, f"Can't write the result: {error.strerror}. Make room, or send it elsewhere.")
