"""`clearcopy uninstall`."""

from typing import Annotated

import typer

from clearcopy.cli.options import Json
from clearcopy.cli.output import print_json
from clearcopy.storage.corrections import Corrections

AlsoCorrections = Annotated[bool, typer.Option("--corrections", help="Also delete your corrections.")]


def uninstall(corrections: AlsoCorrections = False, as_json: Json = False) -> None:
    """Remove all that the installer, `install`, `serve` and `languages add` added. Your corrections stay."""
    from clearcopy.maintenance.removal import remove_everything

    store = Corrections().path
    removed = remove_everything(corrections)
    names = [browser.name for browser in removed.browsers]
    if as_json:
        print_json({"browsers": names, "program": removed.program})
        return
    if names:
        print(f"Removed from {', '.join(names)}. Remove the extension on each browser's extensions page too.")
    else:
        print("The host was not registered with any browser.")
    print("The program is removed." if removed.program else "The program stays: remove it with what installed it.")
    if store.exists():
        print(f"Your corrections are kept in {store}.")
