"""`clearcopy languages`."""

from typing import Annotated

import typer

from clearcopy.cli.options import Json
from clearcopy.cli.output import print_json, tell

Name = Annotated[str, typer.Argument(metavar="LANGUAGE", help="A code or a name from the list, such as kor or Korean.")]
FromOption = Annotated[
    str | None,
    typer.Option(
        "--from", metavar="FOLDER", help="A folder or mirror of .traineddata files, instead of Tesseract's own."
    ),
]

app = typer.Typer(help="List the languages that OCR reads, and add one.")


@app.callback(invoke_without_command=True)
def list_languages(context: typer.Context, as_json: Json = False) -> None:
    if context.invoked_subcommand:
        return
    from clearcopy.ocr.engines import tesseract
    from clearcopy.ocr.languages.catalogue import BUILT_IN, LANGUAGES

    installed = tesseract.installed()
    if as_json:
        listed = [language._asdict() | {"installed": language.code in installed} for language in LANGUAGES]
        print_json({"built_in": BUILT_IN, "tesseract": tesseract.program(), "languages": listed})
        return
    print("Built in: languages in Latin letters, Chinese and Japanese.\n")
    for code, name, _ in sorted(LANGUAGES, key=lambda language: (language.code not in installed, language.name)):
        print(f"{name:<12}{'installed' if code in installed else f'clearcopy languages add {code}'}")
    _mention_missing_program()


@app.command()
def add(name: Name, source: FromOption = None, as_json: Json = False) -> None:
    """Download a language's OCR data (1 to 12 MB) from the Tesseract project."""
    from clearcopy.ocr.languages import download

    language = download.language_named(name)
    tell(f"Getting {language.name} from {source or download.usual_source()}")
    path = download.add(language, source)
    if as_json:
        print_json({"code": language.code, "path": str(path)})
    else:
        print(f"Added {language.name}: {path}")
    _mention_missing_program()


def _mention_missing_program() -> None:
    from clearcopy.ocr.engines import tesseract

    if not tesseract.is_present():
        tell(f"These languages also need Tesseract, which is not installed: `{tesseract.install_command()}`")
