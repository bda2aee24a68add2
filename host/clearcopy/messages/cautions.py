"""The warnings about what could not be read."""

from collections.abc import Sequence
from itertools import groupby

from clearcopy.messages.translation import say


def unread(page: int) -> str:
    return say("Some text on page {page} could not be read surely in any way. Compare it with the page.", page=page)


def reads_poorly(page: int) -> str:
    return say(
        "Page {page} reads poorly, as handwriting and faint copies do. Compare all of it with the page.", page=page
    )


def unread_screenshot() -> str:
    return say("This text could not be read surely. Compare it with the page, or zoom in and try again.")


def copy_kept() -> str:
    return say("This text could not be read surely in any way, so the copy is left as it was. Check it.")


def left_unrepaired(page: int) -> str:
    return say("Some text on page {page} could not be read surely in any way, and is left as it was.", page=page)


def ocr_is_off(page: int) -> str:
    return say("Page {page} has text that only OCR can read. Leave out --ocr never to have it.", page=page)


def cut_off(pages: Sequence[int]) -> str:
    if not pages:
        return say("The PDF is damaged: its end is cut off, though its pages seem whole. Download it again.")
    return say(
        "The PDF is damaged: its end is cut off. These pages are missing or incomplete: {pages}. Download it again.",
        pages=as_ranges(pages),
    )


def as_ranges(pages: Sequence[int]) -> str:
    runs = [[page for _, page in run] for _, run in groupby(enumerate(pages), lambda each: each[1] - each[0])]
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
