"""`clearcopy try`."""

import signal
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from clearcopy.browsers.catalogue import Family
from clearcopy.browsers.errors import BrowserError
from clearcopy.cli.output import tell
from clearcopy.document import Document
from clearcopy.errors import PasswordError

Target = Annotated[str | None, typer.Argument(metavar="[FILE or URL]", help="Without it, a broken sample.")]
BrowserName = Annotated[Family | None, typer.Option("--browser", help="Without it, the first one found.")]


def try_(target: Target = None, family: BrowserName = None) -> None:
    """Open a PDF in a throw-away browser profile that has Clearcopy ready. Runs until the browser closes."""
    from clearcopy.browsers import trial

    browser = trial.browser_for_trial(family)
    # Being ended from outside must still close the browser and remove its profile.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with TemporaryDirectory(prefix="clearcopy-", ignore_cleanup_errors=True) as name, suppress(KeyboardInterrupt):
        folder = Path(name)
        with trial.running(browser, _address(target) if target else _sample(folder), folder) as process:
            if trial.needs_registration(browser):
                tell(f"The host is now registered with {browser.name}. `clearcopy uninstall` undoes that.")
            tell(f"{browser.name} is opening. Select some text, press Ctrl+C, and paste it anywhere.")
            if process.wait() > 0:
                last_words = (folder / "browser.log").read_text(errors="replace").strip().rpartition("\n")[2]
                raise BrowserError(f"{browser.name} ended with status {process.returncode}: {last_words}")


def _address(target: str) -> str:
    if target.startswith(("http://", "https://", "file://")):
        return target
    path = Path(target).resolve()
    # A file that can't be read is refused here. A password is asked for in the browser.
    with suppress(PasswordError), Document(path):
        pass
    return path.as_uri()


def _sample(folder: Path) -> str:
    from clearcopy.pdf.sample import sample_pdf

    path = folder / "Broken sample.pdf"
    path.write_bytes(sample_pdf())
    return path.as_uri()
