"""What Clearcopy-Setup.exe runs once the files are in place. If the sample can't be read, nothing is changed."""

import sys
from pathlib import Path

from clearcopy.browsers import host_files, registration
from clearcopy.browsers.catalogue import BROWSERS
from clearcopy.errors import ClearcopyError
from clearcopy.messages.translation import use_language
from clearcopy.worker.self_test import self_test


def set_up(command: Path) -> None:
    self_test()
    # First, since this fails while the command runs, and the browsers must then keep the old installation.
    host_files.write_exe(command.with_suffix(""), "clearcopy.cli.main:main")
    # Those that are not installed too, since nobody will think of Clearcopy when they add one.
    for browser in BROWSERS:
        registration.register(browser)


def main() -> None:
    language, command = sys.argv[1:]
    use_language(language)
    try:
        set_up(Path(command))
    except (ClearcopyError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
