"""Which pages the user asked for."""

import re
from collections.abc import Iterable

from clearcopy.errors import PageRangeError

Pages = str | int | Iterable[int] | None

RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:([-–])\s*([0-9]{1,9})?\s*)?")


def page_numbers(pages: Pages, page_count: int) -> list[int]:
    """From a text such as "2,5-7" or "3-", a number, numbers, or None for all. Each comes once, in the order given."""
    if pages is None:
        return list(range(1, page_count + 1))
    if isinstance(pages, str):
        ranges = [_range(part, page_count) for part in pages.split(",")]
    else:
        ranges = [(number, number) for number in ([pages] if isinstance(pages, int) else pages)]
    if not ranges:
        raise PageRangeError("No page is chosen. Name at least one, or give None for all.")
    for number in (end for ends in ranges for end in ends):
        require_page(number, page_count)
    return list(dict.fromkeys(number for first, last in ranges for number in range(first, last + 1)))


def require_page(number: int, page_count: int) -> None:
    if not 1 <= number <= page_count:
        raise PageRangeError(f"There is no page {number}. The document's pages are 1 to {page_count}.")


def _range(part: str, page_count: int) -> tuple[int, int]:
    found = RANGE.fullmatch(part)
    if not found or (found[3] and int(found[3]) < int(found[1])):
        raise PageRangeError(f"{part.strip()!r} is not a page or a rising range. Write pages like 2,5-7.")
    first = int(found[1])
    return first, int(found[3] or page_count) if found[2] else first
