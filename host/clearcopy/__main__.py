"""Starts the command."""

import sys

from clearcopy.installation import failed_import


def main() -> None:
    try:
        from clearcopy.cli.main import main as run
    except ImportError as error:
        sys.exit(f"clearcopy: {failed_import(error)}")
    run()


if __name__ == "__main__":
    main()
