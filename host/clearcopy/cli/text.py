"""`clearcopy text`."""

from clearcopy.cli.options import File, Format, Json, LineBreaks, PagesOption, WhenOcr, open_document
from clearcopy.cli.output import TextFormat, print_passage
from clearcopy.model.page import Ocr


def text(
    file: File,
    pages: PagesOption = None,
    form: Format = TextFormat.TEXT,
    line_breaks: LineBreaks = False,
    ocr: WhenOcr = Ocr.AUTO,
    as_json: Json = False,
) -> None:
    """Print what the pages show."""
    with open_document(file, ocr) as document:
        print_passage(document.text(pages, line_breaks=line_breaks), form, as_json)
