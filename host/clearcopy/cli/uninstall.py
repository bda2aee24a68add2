"""`clearcopy uninstall`."""

from typing import Annotated

import typer

from clearcopy.cli.options import Json
from clearcopy.cli.output import print_json
from clearcopy.corrections import Corrections

AlsoCorrections = Annotated[bool, typer.Option("--corrections", help="Also delete your corrections.")]


def uninstall(corrections: AlsoCorrections = False, as_json: Json = False) -> None:
    """Remove all that `install` added."""
    from clearcopy.browsers.registration import unregister_all

    names = [browser.name for browser in unregister_all()]
    if corrections:
        Corrections().path.unlink(missing_ok=True)
    if as_json:
        print_json({"browsers": names})
    elif names:
        print(f"Removed from {', '.join(names)}. Remove the extension on each browser's extensions page too.")
    else:
        print("The host was not registered with any browser.")
