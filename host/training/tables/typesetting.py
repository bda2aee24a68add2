"""Has drafts set by real programs, and reads the pages back with each glyph's cell, which its colour tells."""

import os
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

import pymupdf
from clearcopy.model.page import Ocr, Page
from clearcopy.pipeline.reader import Reader

from training.tables import html, tex
from training.tables.composing import compose
from training.tables.draft import Dice, Draft, DraftCell


class Producer(StrEnum):
    TEX = "pdflatex"
    CHROMIUM = "chromium"
    LIBREOFFICE = "soffice"


@dataclass(frozen=True)
class SetTable:
    draft: Draft
    page: Page
    cells: list[DraftCell | None]  # for each glyph


def typeset(producer: Producer, seed: int, count: int) -> list[SetTable]:
    """Without the few that don't fit their page."""
    dice = Dice(f"{producer}{seed}")
    drafts = [compose(dice, producer is Producer.TEX) for _ in range(count)]
    for number, cell in enumerate((cell for draft in drafts for cell in draft.cells), 1):
        cell.number = number
    with TemporaryDirectory() as folder:
        source = Path(folder, "tables.tex" if producer is Producer.TEX else "tables.html")
        source.write_text((tex if producer is Producer.TEX else html).document(drafts, dice), "utf-8")
        subprocess.run([producer, *_arguments(producer, source)], cwd=folder, capture_output=True, check=True)
        return list(_read(source.with_suffix(".pdf").read_bytes(), drafts))


def _arguments(producer: Producer, source: Path) -> list[str]:
    profile = source.with_name("profile")
    if producer is Producer.TEX:
        return ["-interaction=batchmode", source.name]
    if producer is Producer.LIBREOFFICE:
        options = [f"-env:UserInstallation={profile.as_uri()}", "--headless", "--infilter=HTML (StarWriter)"]
        return [*options, "--convert-to", "pdf", source.name]
    options = ["--headless", "--disable-background-networking", "--disable-component-update", "--disable-pdf-tagging"]
    options += ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    return [
        *options,
        f"--user-data-dir={profile}",
        "--no-pdf-header-footer",
        "--print-to-pdf=tables.pdf",
        source.as_uri(),
    ]


def _read(pdf: bytes, drafts: list[Draft]) -> Iterator[SetTable]:
    by_colour = {cell.colour: (draft, cell) for draft in drafts for cell in draft.cells}
    reader = Reader(pdf, ocr=Ocr.NEVER)
    for number, painted in enumerate(pymupdf.open(stream=pdf).pages(), 1):
        owners = {
            (round(x, 1), round(y, 1)): owner
            for span in painted.get_texttrace()
            if (owner := by_colour.get(tuple(round(255 * part) for part in span["color"])))
            for _, _, (x, y), _ in span["chars"]
        }
        if not owners:
            continue
        page, (draft, _) = reader.page(number), next(iter(owners.values()))
        found = [owners.get((round(glyph.origin.x, 1), round(glyph.origin.y, 1))) for glyph in page.glyphs]
        cells = [owner[1] if owner else None for owner in found]
        if set(cells) - {None} == set(draft.cells):
            yield SetTable(draft, page, cells)
