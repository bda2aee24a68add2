"""`clearcopy corrections`."""

from typing import Annotated

import typer

from clearcopy.cli.options import Json
from clearcopy.cli.output import print_json, tell
from clearcopy.errors import CorrectionError
from clearcopy.storage.corrections import Corrections

Shape = Annotated[str, typer.Argument(help="A glyph's `shape`, from a doubt in --json or from the list.")]

app = typer.Typer(help="List, add and remove your corrections of glyphs.")


@app.callback(invoke_without_command=True)
def list_corrections(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    entries = Corrections().entries()
    if as_json:
        print_json({"corrections": [{"shape": entry.shape, "text": entry.text} for entry in entries]})
    elif entries:
        print("\n".join(f"{entry.shape}  {entry.text}" for entry in entries))
    else:
        tell("There are no corrections.")


@app.command()
def add(shape: Shape, text: Annotated[str, typer.Argument(help="What the glyph stands for.")]) -> None:
    """Say what a glyph is, wherever it is drawn."""
    Corrections().add(shape, text)


@app.command()
def remove(shape: Shape) -> None:
    """Forget a correction."""
    if not Corrections().remove(shape):
        raise CorrectionError(f"There is no correction for {shape}. `clearcopy corrections` lists them.")
