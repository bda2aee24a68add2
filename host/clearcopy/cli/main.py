"""The entry point: gathers the subcommands, and turns a refusal into a message."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from clearcopy.cli import (
    check,
    convert,
    corrections,
    doctor,
    fix_copy,
    inspect,
    install,
    languages,
    pdf,
    repair,
    serve,
    tables,
    text,
    try_,
    uninstall,
)
from clearcopy.cli.options import Traceback
from clearcopy.cli.output import tell
from clearcopy.errors import ClearcopyError

app = typer.Typer(
    help="Gives the text that a PDF's page shows, however broken its text layer.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command("try")(try_.try_)
app.command("install")(install.install)
app.command("uninstall")(uninstall.uninstall)
app.command("doctor")(doctor.doctor)
app.command("serve")(serve.serve)
app.command("fix-copy")(fix_copy.fix_copy)
app.command("text")(text.text)
app.command("repair")(repair.repair)
app.command("convert")(convert.convert)
app.command("tables")(tables.tables)
app.command("check")(check.check)
app.command("inspect")(inspect.inspect)
app.add_typer(pdf.app, name="pdf")
app.add_typer(corrections.app, name="corrections")
app.add_typer(languages.app, name="languages")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"clearcopy {version('clearcopy')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
    __: Traceback = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except ClearcopyError as error:
        tell(f"clearcopy: {error}")
        sys.exit(1)
