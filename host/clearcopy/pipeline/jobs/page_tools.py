"""Facts about a PDF, and copies of it with other pages, margins or protection."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clearcopy.errors import AreaError
from clearcopy.model.geometry import Box

if TYPE_CHECKING:
    from clearcopy.pdf.editing import Original
    from clearcopy.pipeline.reader import Reader

# Points. Viewers refuse a smaller page.
SMALLEST_PAGE = 3


def describe(reader: "Reader") -> dict[str, Any]:
    from clearcopy.pdf.editing import facts

    sizes = Counter(tuple(round(side, 1) for side in reader.size(n)) for n in range(1, reader.page_count + 1))
    described = [{"width": width, "height": height, "pages": count} for (width, height), count in sizes.most_common()]
    return {"pages": reader.page_count, "sizes": described} | facts(_original(reader))


def needs_password(reader: "Reader") -> bool:
    """Many encrypted files open without one."""
    return bool(reader.file.password)


def damage(reader: "Reader") -> tuple[str, ...]:
    return reader.damage_warnings()


def extract(reader: "Reader", parts: Mapping[Path, Sequence[int]]) -> list[str]:
    """Writes each draft with its pages, and returns what they lack."""
    from clearcopy.pdf.assembly.files import write_parts

    return write_parts(reader.file, parts)


def merge(originals: Sequence["Original"], password: str | None, output: Path) -> list[list[str]]:
    """Returns what is lost of each."""
    from clearcopy.pdf.assembly.files import write_merged
    from clearcopy.pdf.file import PdfFile

    return write_merged((PdfFile(*original) for original in originals), password, output)


def crop(reader: "Reader", pages: Sequence[int], area: Box | None, margin: float, output: Path) -> None:
    from clearcopy.pdf.editing import write_cropped

    boxes = {}
    for number in pages:
        whole = Box(0, 0, *reader.size(number))
        boxes[number] = box = whole.grown(-margin).overlap(area or whole)
        if not (box.width >= SMALLEST_PAGE and box.height >= SMALLEST_PAGE):
            raise AreaError(
                f"Nothing would be left of page {number}, which is {whole.width:.0f} × {whole.height:.0f} points. "
                "Keep more of it."
            )
    write_cropped(_original(reader), boxes, output)


def protect(reader: "Reader", password: str | None, output: Path) -> None:
    from clearcopy.pdf.editing import write_protected

    write_protected(_original(reader), password, output)


def _original(reader: "Reader") -> "Original":
    return reader.file.source, reader.file.password
