"""Results go to standard output, and everything else to standard error."""

import json
import sys
from collections.abc import Mapping
from enum import StrEnum

from pydantic_core import to_jsonable_python

from clearcopy.model.blocks import FORMULA_SOURCE
from clearcopy.model.passage import Passage


class TextFormat(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"
    LATEX = "latex"


def tell(message: str) -> None:
    print(message, file=sys.stderr)


def print_json(result: Mapping[str, object]) -> None:
    text = json.dumps(result, default=to_jsonable_python, ensure_ascii=False, separators=(",", ":"))
    print(text.encode(errors="backslashreplace").decode())  # a file's name need not be UTF-8


def printable(text: str) -> str:
    """A name from a PDF must not steer the terminal."""
    return "".join(character if character.isprintable() else "?" for character in text)


def print_passage(passage: Passage, form: TextFormat, as_json: bool, **more_json: object) -> None:
    for warning in passage.warnings:
        tell(f"warning: {warning}")
    if as_json:
        result = {"text": passage.text, "doubts": passage.doubts, "warnings": passage.warnings}
        print_json({form.value: getattr(passage, form.value)} | result | more_json)
        return
    print(getattr(passage, form.value))
    formulas = sum(doubt.source == FORMULA_SOURCE for doubt in passage.doubts)
    characters = sum(doubt.end - doubt.start for doubt in passage.doubts if doubt.source != FORMULA_SOURCE)
    counts = [f"{n} {thing}{'s' * (n > 1)}" for n, thing in ((characters, "character"), (formulas, "formula")) if n]
    if counts:
        tell(f"{' and '.join(counts)} to check against the page: --json says where.")
