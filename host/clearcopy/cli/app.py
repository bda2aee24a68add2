"""Gathers the subcommands."""

from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup, TyperOption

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
from clearcopy.cli.signals import ending_as_on_ctrl_c


class _Commands(TyperGroup):
    """Typer's help would show <bool> beside each flag, as if it took a value."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        waiting: list[Any] = [self]
        while waiting:
            command = waiting.pop()
            waiting += getattr(command, "commands", {}).values()
            for parameter in command.get_params(typer.Context(command)):
                if isinstance(parameter, TyperOption) and parameter.is_flag:
                    parameter.metavar = ""


app = typer.Typer(
    cls=_Commands,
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
    context: typer.Context,
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
    __: Traceback = False,
) -> None:
    if context.invoked_subcommand != "serve":  # which has no drafts, and must not wait for its connections
        context.with_resource(ending_as_on_ctrl_c())
