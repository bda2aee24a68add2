"""The warnings about tables. The browser has a button to mend one, so only the others are told of --columns."""

from collections.abc import Sequence

from clearcopy.messages.cautions import as_ranges
from clearcopy.messages.missing_language import Reworded
from clearcopy.messages.translation import say

WAY_OUT = '"clearcopy tables" shows the cells with --plot, and mends them with --columns.'


class GridWarning(Reworded):
    """That rows or columns may be wrong."""


def unsure(pages: Sequence[int]) -> str:
    if len(pages) == 1:
        return _with_way_out(say("The rows or columns of a table on page {page} may be wrong.", page=pages[0]))
    return _with_way_out(say("The rows or columns of tables on pages {pages} may be wrong.", pages=as_ranges(pages)))


def crowded(pages: Sequence[int]) -> str:
    if len(pages) == 1:
        return _with_way_out(say("Two amounts share a cell in a table on page {page}.", page=pages[0]))
    return _with_way_out(say("Two amounts share a cell in tables on pages {pages}.", pages=as_ranges(pages)))


def suspect_digit(page: int, row: int, col: int, read: str, fitting: int) -> str:
    """`row` and `col` count from 0. A notification must hold nothing of the document, so the browser gets no digits."""
    said = say(
        "A sum on page {page} doesn't add up. A marked digit in row {row}, column {column} is probably misread.",
        page=page,
        row=row + 1,
        column=col + 1,
    )
    warning = Reworded(f"{said} It would add up if the {read} were {fitting}.")
    warning.for_browser = said
    return warning


def failed_total(page: int, row: int, col: int) -> str:
    return say(
        "A sum on page {page} doesn't add up to the amount in row {row}, column {column}. "
        "Compare its figures with the page.",
        page=page,
        row=row + 1,
        column=col + 1,
    )


def mixed_marks(page: int) -> str:
    return say(
        "A table on page {page} adds up only if some of its points and commas were misread. "
        "Compare them with the page.",
        page=page,
    )


def columns_missed(page: int) -> str:
    return f"None of the given lines crosses a table on page {page}, so that table keeps the columns that were found."


def _with_way_out(said: str) -> str:
    warning = GridWarning(f"{said} {WAY_OUT}")
    warning.for_browser = said
    return warning
