"""Facts about a PDF, and copies of it with other pages, margins or protection."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clearcopy.errors import AreaError
from clearcopy.model import Box

if TYPE_CHECKING:
    from clearcopy.pdf.editing import Original
    from clearcopy.reader import Reader

# Points. Viewers refuse a smaller page.
SMALLEST_PAGE = 3


def describe(reader: "Reader") -> dict[str, Any]:
    from clearcopy.pdf.editing import facts

    sizes = Counter(tuple(round(side, 1) for side in reader.size(n)) for n in range(1, reader.page_count + 1))
    described = [{"width": width, "height": height, "pages": count} for (width, height), count in sizes.most_common()]
    return {"pages": reader.page_count, "sizes": described} | facts(_original(reader))


def extract(reader: "Reader", pages: Sequence[int], output: Path) -> None:
    from clearcopy.pdf.editing import write_pages

    write_pages(_original(reader), pages, output)


def merge(originals: Sequence["Original"], password: str | None, output: Path) -> None:
    from clearcopy.pdf.editing import write_merged

    write_merged(originals, password, output)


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
