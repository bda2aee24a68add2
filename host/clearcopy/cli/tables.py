"""`clearcopy tables`."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from clearcopy.cli.options import File, Json, PagesOption, WhenOcr, open_document
from clearcopy.cli.output import print_json, tell
from clearcopy.document import Document
from clearcopy.errors import OutputError
from clearcopy.export.tables.delimited import to_delimited
from clearcopy.model.page import Ocr
from clearcopy.model.table import Table
from clearcopy.storage.saving import is_same_file, saving

NONE_FOUND = "No table found. If there is one, give its place with --area."
DELIMITERS = {sign: sign for sign in ",;:|\t"} | {"tab": "\t", "\\t": "\t"}


class TableFormat(StrEnum):
    CSV = "csv"
    TSV = "tsv"
    XLSX = "xlsx"
    HTML = "html"
    MARKDOWN = "markdown"


SUFFIXES = {f".{form}": form for form in TableFormat} | {".md": TableFormat.MARKDOWN, ".htm": TableFormat.HTML}


def tables(
    file: File,
    pages: PagesOption = None,
    areas: Annotated[
        list[str] | None,
        typer.Option(
            "--area",
            metavar="LEFT,TOP,RIGHT,BOTTOM",
            help="Read this rectangle as a table: points from the page's top left corner. May be repeated.",
            show_default=False,
        ),
    ] = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            metavar="X,X,...",
            help="Part the columns at these lines: points from the page's left edge. Once, or once for each --area.",
            show_default=False,
        ),
    ] = None,
    form: Annotated[
        TableFormat | None, typer.Option("--format", help="By default the output's suffix, or csv.", show_default=False)
    ] = None,
    delimiter: Annotated[
        str | None, typer.Option(metavar="SIGN", help='Between the cells of CSV: ";" for Excel in French or German.')
    ] = None,
    join: Annotated[bool, typer.Option("--join", help="Join tables that go on over several pages.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")] = None,
    plot: Annotated[
        Path | None,
        typer.Option(metavar="PICTURE.png", help="Draw the cells over each page. Several pages get numbered names."),
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace files that exist.")] = False,
    ocr: WhenOcr = Ocr.AUTO,
    as_json: Json = False,
) -> None:
    """Print or save the tables."""
    form = form or SUFFIXES.get(output.suffix.lower() if output else "", TableFormat.CSV)
    if form is TableFormat.XLSX and not output:
        raise OutputError("A workbook can't be printed. Name a file for it: --output tables.xlsx")
    if plot and plot.suffix.lower() != ".png":
        raise OutputError(f"A plot is a PNG picture. Name it like this: --plot {plot.stem or 'plot'}.png")
    delimiter = _delimiter(delimiter, form)
    with ExitStack() as drafts, open_document(file, ocr) as document:

        def draft(path: Path) -> Path:
            return drafts.enter_context(saving(path, replace=replace, source=file))

        found = document.tables(pages, areas=areas or (), columns=columns or (), join=join)
        plots = _plot_paths(found, plot) if plot else {}
        if output and any(is_same_file(output, path) for path in plots.values()):
            raise OutputError(f"{output} can't hold both the tables and their plot. Choose another name for one.")
        if output and found:
            draft(output).write_bytes(_file_content(found, form, delimiter))
        for number, path in plots.items():
            _plot(document, found, number, draft(path))
    for path in plots.values():
        tell(f"Wrote {path}.")
    for warning in found.warnings:
        tell(f"warning: {warning}")
    if as_json:
        print_json({"tables": [_described(table) for table in found], "warnings": found.warnings})
    elif found and not output:
        print(_printed(found, form, delimiter), end="")
    _report(found, output)


def _delimiter(given: str | None, form: TableFormat) -> str:
    if given is None:
        return "\t" if form is TableFormat.TSV else ","
    if form is not TableFormat.CSV:
        raise OutputError(f"--delimiter is for CSV, and the format is {form}. Leave it out, or add --format csv.")
    if given not in DELIMITERS:
        raise OutputError(f'{given!r} can\'t part cells. Choose one of , ; : | or tab, such as --delimiter ";".')
    return DELIMITERS[given]


def _printed(found: Sequence[Table], form: TableFormat, delimiter: str) -> str:
    """An empty line parts the tables."""
    if form in (TableFormat.CSV, TableFormat.TSV):
        return "\n".join(to_delimited(table.rows, delimiter) for table in found)
    return "\n".join(getattr(table, form).removesuffix("\n") + "\n" for table in found)


def _file_content(found: Sequence[Table], form: TableFormat, delimiter: str) -> bytes:
    if form is TableFormat.XLSX:
        from clearcopy.export.tables.xlsx import to_xlsx

        return to_xlsx(found)
    if form is TableFormat.HTML:
        head = '<!doctype html>\n<meta charset="utf-8">\n<title>Tables</title>\n'
        return (head + _printed(found, form, delimiter)).encode()
    # Without a byte order mark, Excel reads delimited text in the system's old code page.
    return _printed(found, form, delimiter).encode("utf-8" if form is TableFormat.MARKDOWN else "utf-8-sig")


def _plot_paths(found: Sequence[Table], plot: Path) -> dict[int, Path]:
    numbers = sorted({cell.page for table in found for cell in table.cells})
    return {number: plot.with_stem(f"{plot.stem}-{number}") if len(numbers) > 1 else plot for number in numbers}


def _plot(document: Document, found: Sequence[Table], number: int, draft: Path) -> None:
    from clearcopy.export.tables.plot import DPI, plotted

    plotted(document.picture(number, dpi=DPI), number, found).save(draft)


def _described(table: Table) -> dict[str, object]:
    return {
        name: getattr(table, name)
        for name in ("page", "box", "confidence", "doubtful", "columns", "header_rows", "cells")
    }


def _report(found: Sequence[Table], output: Path | None) -> None:
    if not found:
        tell(NONE_FOUND + (f" {output} was not written." if output else ""))
    for number, table in enumerate(found, 1):
        rows = table.rows
        doubtful = sum(bool(cell.doubts) for cell in table.cells)
        tell(
            f"Table {number}: page {table.page}, box {','.join(f'{edge:.0f}' for edge in table.box)}, "
            f"{len(rows)} × {len(rows[0])} cells, confidence {math.floor(table.confidence * 100 + 1e-6) / 100:.2f}"
            + (" (doubtful)" if table.doubtful else "")
            + (f", columns part at {','.join(f'{x:.0f}' for x in table.columns)}" if table.columns else "")
            + (f"; {doubtful} to check against the page (--json says which)" if doubtful else "")
        )
    if found and output:
        tell(f"Wrote {output}.")
