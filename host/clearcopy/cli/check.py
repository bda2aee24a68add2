"""`clearcopy check`."""

from clearcopy.cli.options import File, Json, PagesOption, WhenOcr, open_document
from clearcopy.cli.output import print_json, printable
from clearcopy.model.diagnosis import FontDiagnosis, PageDiagnosis
from clearcopy.model.page import Ocr


def check(file: File, pages: PagesOption = None, ocr: WhenOcr = Ocr.AUTO, as_json: Json = False) -> None:
    """Say whether each page and font is healthy, scanned or broken, why, and what will be done."""
    with open_document(file, ocr) as document:
        diagnoses = document.check(pages)
    if as_json:
        print_json({"pages": diagnoses})
        return
    for page in diagnoses:
        print(f"Page {page.page}: {_finding(page)}")
        for font in page.fonts:
            print(f"  Font {printable(font.name)}: {_finding(font)}")


def _finding(diagnosis: PageDiagnosis | FontDiagnosis) -> str:
    return printable(f"{diagnosis.verdict}. {diagnosis.reason} {diagnosis.remedy}".strip())
