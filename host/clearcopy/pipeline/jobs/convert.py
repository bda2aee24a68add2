"""Whole documents as Word, Markdown, HTML or text."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from clearcopy.model.blocks import PageBox, Picture
from clearcopy.model.conversion import Conversion, FileFormat
from clearcopy.pipeline.jobs.text import pool_evidence

if TYPE_CHECKING:
    from clearcopy.layout.flow.blocks import PageSelection
    from clearcopy.layout.flow.figures import Figure
    from clearcopy.pipeline.reader import Reader

# Sharp in print at the figure's own size, up to the second figure's pixels along a side.
FIGURE_DPI, MOST_PIXELS = 200, 3000
# A figure with more colours than this is a photograph, which is several times smaller as a JPEG.
MOST_FLAT_COLOURS = 4096


def convert(
    reader: "Reader", pages: Sequence[int], form: FileFormat, title: str, pictures: bool = True
) -> tuple[bytes, Conversion]:
    from clearcopy.export.files import to_file
    from clearcopy.export.text import to_text
    from clearcopy.layout.flow.figures import with_pictures

    pool_evidence(reader, pages)
    found: list[Picture] = []
    wants_pictures = pictures and form is not FileFormat.TEXT
    parts = (_without_figures(reader, n, found) if wants_pictures else (reader.layout(n), None) for n in pages)
    blocks, warnings = reader.blocks(parts)
    doubtful = sum(doubt.end - doubt.start for doubt in to_text(blocks)[1])
    content = to_file(with_pictures(blocks, found), form, title, reader.size(pages[0]), reader.file.language)
    return content, Conversion(doubtful, tuple(dict.fromkeys(reader.damage_warnings() + warnings)))


def figures_on(reader: "Reader", number: int) -> list["Figure"]:
    from clearcopy.layout.flow.figures import find_figures
    from clearcopy.vision.page_regions import figure_likelihood, page_picture

    picture = page_picture(reader.file, number)
    return find_figures(reader.layout(number), picture, lambda: figure_likelihood(picture))


def _without_figures(reader: "Reader", number: int, found: list[Picture]) -> "PageSelection":
    """Adds the page's figures to `found`. Their labels are in their pictures, and so leave the text."""
    from clearcopy.layout.flow.figures import repeats_a_logo

    layout = reader.layout(number)
    figures = figures_on(reader, number)
    for figure in figures:
        picture = _picture(reader, number, figure)
        if not repeats_a_logo(picture, layout.page.height, found):
            found.append(picture)
    labels = set(_label_glyphs(figures))
    return layout, set(range(len(layout.page.glyphs))) - labels if labels else None


def _label_glyphs(figures: list["Figure"]) -> Iterator[int]:
    lines = (line for figure in figures for label in figure.labels for line in label.lines)
    return (index for line in lines for char in line.chars for index in char.indices)


def _picture(reader: "Reader", number: int, figure: "Figure") -> Picture:
    """Drawn from the page, not taken from the file, so that what the page covers or crops stays hidden."""
    box = figure.box
    image = reader.file.colour_picture(number, min(FIGURE_DPI, 72 * MOST_PIXELS / max(box.width, box.height)), box)
    kind = "png" if image.getcolors(MOST_FLAT_COLOURS) else "jpeg"
    content = BytesIO()
    image.save(content, kind, quality=88)
    description = " ".join(label.text for label in figure.labels)
    return Picture(content.getvalue(), f"image/{kind}", description, PageBox(number, box))
