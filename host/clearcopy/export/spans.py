"""Runs gathered for the formats that carry styles."""

from base64 import b64encode
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from clearcopy.model.blocks import Block, Formula, FormulaBlock, Look, Paragraph, Picture, Run

# Any other scheme can run a program or read a file when the pasted link is clicked.
SAFE_SCHEMES = ("http://", "https://", "mailto:")
MATHS_SHARE = 0.2  # of a listing's characters


class Span(NamedTuple):
    text: str
    look: Look
    formula: Formula | None = None


def shown(run: Run, line_breaks: bool) -> str:
    return run.printed if line_breaks and run.printed else run.text


def spans(runs: Iterable[Run], line_breaks: bool = False) -> list[Span]:
    """The longest stretches of one look, with unsafe links taken off."""
    visible = (run for run in runs if shown(run, line_breaks))
    return [
        Span("".join(shown(run, line_breaks) for run in group), look._replace(link=_safe_address(look.link)), formula)
        for (look, formula), group in groupby(visible, key=lambda run: (run.look, run.formula))
    ]


def with_pictures_for_scanned(blocks: Iterable[Block]) -> list[Block]:
    """A formula that could not be read is its picture, in the formats that have pictures."""
    return [block.picture or block if isinstance(block, FormulaBlock) else block for block in blocks]


def is_mostly_maths(code: Paragraph) -> bool:
    """An algorithm's steps may be, and a format that has LaTeX then writes them as lines of text."""
    in_formulas = sum(len(run.text) for run in code.runs if run.formula)
    return in_formulas > MATHS_SHARE * sum(len(run.text.strip()) for run in code.runs)


def data_address(picture: Picture) -> str:
    """Keeps a picture inside the one file that is written."""
    return f"data:{picture.media_type};base64,{b64encode(picture.content).decode()}"


def _safe_address(address: str) -> str:
    address = address.strip()
    return (
        quote(address, safe="%/:?#@!$&'*+,;=~[]", errors="replace") if address.lower().startswith(SAFE_SCHEMES) else ""
    )
