"""Looks for a copy on the pages that have no text, which Chrome reads by itself. Only a few of them go to OCR."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from clearcopy.errors import LimitError, UnreadableFileError
from clearcopy.recover.pictures.areas import is_scan
from clearcopy.runtime.progress import checkpoint
from clearcopy.selection.choice import LONGEST_STAMP
from clearcopy.selection.scan_text import Find, ScanText, find_in, scan_text_of, shares_text
from clearcopy.selection.skeleton import skeleton
from clearcopy.selection.word_shapes import SIDE, Pattern, Words, words_on

if TYPE_CHECKING:
    from clearcopy.pipeline.reader import Reader

# Pages. So few are all read. Of more, only so many are read in vain, since the likeliest is nearly always the one.
FEW, MOST_MISSES = 3, 2
# Characters. For each so many in the copy, one more page may be read that has some of its text.
SHORT_PAGE = 500
# Pairs of words. Fewer fit on any page.
FEWEST_PAIRS = 5
# The likeness at which a page is read before the others have been skimmed, if the copy has this many pairs.
CONVINCING, CONVINCING_PAIRS = 0.62, 12
# An unread page whose likeness is this share of the found one's could be the same form with other entries.
RIVAL = 0.85
# Characters. A shorter copy that we read otherwise may just as well be from a page that is still unread.
SHORTEST_TELLING = 24

# Empty for a page that is no scan.
_skimmed: "WeakKeyDictionary[Reader, dict[int, list[Words]]]" = WeakKeyDictionary()


class Outcome(NamedTuple):
    finds: list[Find]
    is_exhaustive: bool  # no scan is left unread


def find_on_scans(reader: "Reader", copied: str, seconds: float) -> Outcome:
    """Pages are skimmed for up to `seconds`. A later search goes on where this one stopped."""
    return _Search(reader, copied, seconds).run()


class _Search:
    def __init__(self, reader: "Reader", copied: str, seconds: float) -> None:
        self._reader, self._copied, self._seconds = reader, copied, seconds
        self._pattern = Pattern(copied)
        self._words = _skimmed.setdefault(reader, {})
        self._likeness: dict[int, float] = {}
        read = reader.pages_read()
        near = read[-1] if read else 1
        viewer, numbers = reader.pdfium_viewer, range(1, reader.page_count + 1)
        bare = [number for number in numbers if len(skeleton(viewer.quick_text(number))) <= LONGEST_STAMP]
        self._unread = sorted(set(bare).difference(read), key=lambda number: (abs(number - near), number < near))
        self._readings: dict[int, ScanText] = {n: scan_text_of(reader.layout(n)) for n in set(bare).intersection(read)}
        self._sharing = [number for number, reading in self._readings.items() if shares_text(reading, copied)]

    def run(self) -> Outcome:
        promising = self._promising()
        misses = FEW if len(self._unread) <= FEW else MOST_MISSES
        reads = FEW + len(self._copied) // SHORT_PAGE
        while True:
            finds = find_in(self._readings, self._copied)
            finds = list(filter(self._is_verbatim, finds)) or finds
            if finds and all(map(self._is_sure, finds)):
                return Outcome(finds, not self._unread)
            number = (None if finds else self._beside_a_part()) or next(promising, None)
            if finds and not self._could_rival(number, finds):
                return Outcome(finds, not self._unread)
            if number is None or not misses or not reads:
                return Outcome([], not self._unread)
            reads -= 1
            misses -= not self._read(number)

    def _is_sure(self, find: Find) -> bool:
        if find.numbers_differ or find.words_differ:
            return False
        return len(self._copied) >= SHORTEST_TELLING or self._is_verbatim(find)

    def _is_verbatim(self, find: Find) -> bool:
        pages = ((self._reader.page(number).glyphs, chosen) for number, chosen in find.selection.glyphs.items())
        ours = "".join(glyphs[index].text for glyphs, chosen in pages for index in chosen or range(len(glyphs)))
        return sorted(skeleton(ours)) == sorted(skeleton(self._copied))

    def _could_rival(self, number: int | None, finds: list[Find]) -> bool:
        if number is None:
            return bool(self._unread)
        if self._pattern.pairs < FEWEST_PAIRS or not self._likeness.keys() >= set(self._unread):
            return True
        own = max(self._skim(page) for find in finds for page in find.selection.glyphs)
        return self._likeness[number] > RIVAL * own

    def _beside_a_part(self) -> int | None:
        """A page that has a part of the copy near its start or its end tells where the rest is."""
        for number in reversed(self._sharing):
            text, glyphs = self._readings[number]
            for other, edge in ((number + 1, text[-SHORT_PAGE:]), (number - 1, text[:SHORT_PAGE])):
                is_open = 1 <= other <= self._reader.page_count and other not in self._readings
                if is_open and shares_text(ScanText(edge, glyphs), self._copied):
                    return other
        return None

    def _promising(self) -> Iterator[int]:
        """The unread scans, the likeliest first. Without words to go by, the nearest to the last page used."""
        for number in list(self._unread):
            if self._seconds <= 0 and number not in self._words:
                continue
            if self._pattern.pairs < FEWEST_PAIRS:
                if self._is_scan(number):
                    yield number
            elif self._skim(number) > CONVINCING and self._pattern.pairs >= CONVINCING_PAIRS:
                yield from {number}.intersection(self._unread)
        ranked = sorted(self._likeness.keys() & self._unread, key=self._likeness.__getitem__, reverse=True)
        for number in ranked if len(ranked) == len(self._unread) else ranked[:1]:
            yield from {number}.intersection(self._unread)

    def _skim(self, number: int) -> float:
        started = time.monotonic()
        if number not in self._words and self._is_scan(number):
            with suppress(UnreadableFileError, LimitError):
                self._words[number] = words_on(self._reader.picture(number, 72 * SIDE / max(self._reader.size(number))))
        if not self._words.setdefault(number, []):
            self._pass_over(number)
        self._likeness[number] = self._pattern.likeness(self._words[number])
        self._seconds -= time.monotonic() - started
        return self._likeness[number]

    def _is_scan(self, number: int) -> bool:
        checkpoint()
        with suppress(UnreadableFileError, LimitError):
            drawing = self._reader.file.drawing(number)
            if is_scan(drawing, ()) or (drawing.pictures and not drawing.marks):
                return True
        self._pass_over(number)
        return False

    def _read(self, number: int) -> bool:
        """Whether the page has some of the copy."""
        self._pass_over(number)
        self._readings[number] = ScanText("", [])
        with suppress(UnreadableFileError, LimitError):
            self._readings[number] = scan_text_of(self._reader.layout(number))
        if shares_text(self._readings[number], self._copied):
            self._sharing.append(number)
        return number in self._sharing

    def _pass_over(self, number: int) -> None:
        if number in self._unread:
            self._unread.remove(number)
