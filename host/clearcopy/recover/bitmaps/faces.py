"""Sorts bitmaps into faces, and finds their sizes and baselines, from their shapes and the company they keep.

Letters whose shape tells their size come first. Those that stand in one word are of one face, unless that would give
the face a letter twice. Every other bitmap then joins the neighbour beside which it looks most like a character.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median, median_low

from clearcopy.pdf.drawing import TALL_GLYPH
from clearcopy.recover.bitmaps.bitmap import Bitmap, Face, Impression
from clearcopy.recover.claims import NEAR
from clearcopy.recover.shapes.alphabet import family

# Ems of paper between two inks: within a word, and within a line.
WORD_GAP, LINE_GAP = 0.2, 1.5
# Ems by which two guesses at one baseline may differ.
LEVEL = 0.09
# Ratios. Guesses at one size differ by up to the first within a word and the second within a line, and faces that
# differ by less than the third are given one size.
WORD_SLACK, LINE_SLACK, SAME_SIZE = 1.25, 1.12, 1.06
# The size of a superscript or a subscript, as a share of its line's.
SCRIPT = 0.7
# The height of small capitals, as a share of the capitals'.
SMALL_CAPITALS = (0.62, 0.86)
# Squared distance by which a bitmap must fit better as one of those than on its line.
SCRIPT_COST = 1.0
# Neighbours on each side that tell a baseline, and the places of a bitmap that are enough to settle it.
REACH, ENOUGH_PLACES = 4, 12
# A neighbour in the same word counts as this many in the line.
IN_A_WORD = 6
# Each round settles the bitmaps next to a settled one. A run of more digits than this is rare.
ROUNDS = 4


class Faces:
    """Remembers a document's faces from page to page. A bitmap keeps the face that it was first given."""

    def __init__(self) -> None:
        self._faces: list[Face] = []

    def settle(self, page: Sequence[Impression]) -> None:
        """`page` is in painted order."""
        places: dict[Bitmap, list[int]] = defaultdict(list)
        for index, (bitmap, _, _) in enumerate(page):
            if not bitmap.face and len(places[bitmap]) < ENOUGH_PLACES:
                places[bitmap].append(index)
        letters = [bitmap for bitmap in places if bitmap.tells_size]
        for bitmap in letters:
            bitmap.depth = bitmap.own_depth(bitmap.own_size)
        self._gather(letters, page)
        for bitmap, depth in [(bitmap, _levelled(bitmap, places[bitmap], page)) for bitmap in letters]:
            bitmap.depth = depth
        for _ in range(ROUNDS):
            for bitmap in (bitmap for bitmap in places if not bitmap.face):
                self._attach(bitmap, [(page[at], other) for at in places[bitmap] for other in _beside(page, at)])
        sizes = [each.bitmap.face.size for each in page if each.bitmap.face] or [_size_by_height(page)]
        for bitmap in (bitmap for bitmap in places if not bitmap.face):
            self._set_apart(bitmap, median(sizes))

    def _gather(self, letters: Sequence[Bitmap], page: Sequence[Impression]) -> None:
        for bitmap in letters:
            Face(0).take(bitmap)
        links = _links(page) if letters else []
        for pair, slack in links:
            kept, merged = sorted(_faces_of(pair), key=lambda face: not face.size)
            is_free = not merged.size and kept is not merged and kept.letters.isdisjoint(merged.letters)
            if is_free and _ratio(kept.likely_size, merged.likely_size) < slack:
                for bitmap in merged.members:
                    kept.take(bitmap)
        beside = defaultdict(list)
        for first, second in (_faces_of(pair) for pair, _ in links):
            beside[first].append(second)
            beside[second].append(first)
        for face in sorted(dict.fromkeys(_faces_of(letters)), key=lambda face: -len(face.members)):
            if not face.size:
                self._give_size(face, beside[face])

    def _give_size(self, face: Face, beside: Sequence[Face]) -> None:
        """`beside` are the faces that it shares lines with."""
        size = face.likely_size
        level = [other.size for other in beside if other.size and _ratio(other.size, size) < LINE_SLACK]
        face.size = median_low(level) if level else self._known_size(size)
        larger = [f.likely_size for f in beside if SMALL_CAPITALS[0] < size / f.likely_size < SMALL_CAPITALS[1]]
        if larger and 2 * sum(map(str.isupper, face.letters)) > len(face.letters):
            face.lower_case_of = self._known_size(median(larger))
        self._faces.append(face)

    def _attach(self, bitmap: Bitmap, company: Sequence[tuple[Impression, Impression]]) -> None:
        """`company` pairs each of its places with the settled bitmaps around it."""
        depths: dict[Face, list[float]] = defaultdict(list)
        closeness: Counter[Face] = Counter()
        for place, other in company:
            assert other.bitmap.face
            face, depth = other.bitmap.face, place.foot - other.baseline
            if bitmap.stated_depth is None or abs(depth - bitmap.stated_depth) < LEVEL * face.size:
                depths[face].append(depth if bitmap.stated_depth is None else bitmap.stated_depth)
            closeness[face] += IN_A_WORD if place.gap_to(other) < WORD_GAP * face.size else 1
        if not closeness:
            return
        misfits = {face: bitmap.misfit(face.size, median(found)) for face, found in depths.items()}
        best, small = min(misfits.values(), default=math.inf), SCRIPT * max(face.size for face in closeness)
        if not misfits or (_may_be_script(bitmap) and _alone(bitmap, small)[0] + SCRIPT_COST < best):
            self._set_apart(bitmap, small)
            return
        face = max((face for face in misfits if misfits[face] < best + SCRIPT_COST), key=closeness.__getitem__)
        bitmap.depth = median(depths[face])
        (self._mixed(face.size) if _is_second(bitmap, face) else face).take(bitmap)

    def _set_apart(self, bitmap: Bitmap, likely: float) -> None:
        face = self._mixed(_alone(bitmap, likely)[1])
        face.take(bitmap)
        bitmap.depth = bitmap.own_depth(face.size)

    def _mixed(self, size: float) -> Face:
        size = self._known_size(size)
        if not (found := [face for face in self._faces if face.is_mixed and face.size == size]):
            self._faces += (found := [Face(size, is_mixed=True)])
        return found[0]

    def _known_size(self, size: float) -> float:
        return next((face.size for face in self._faces if _ratio(face.size, size) < SAME_SIZE), round(size, 1) or size)


def _links(page: Sequence[Impression]) -> list[tuple[tuple[Bitmap, Bitmap], float]]:
    """Letters that follow each other on a baseline, those most often in one word first, with their sizes' slack."""
    counts: dict[float, Counter[tuple[Bitmap, Bitmap]]] = {WORD_SLACK: Counter(), LINE_SLACK: Counter()}
    last, widest = None, 0.0
    for before, each in pairwise([page[0], *page]):
        widest = max(widest, before.gap_to(each))
        if each.bitmap.tells_size:
            size = each.bitmap.own_size
            if last and widest < LINE_GAP * size and abs(each.baseline - last.baseline) < LEVEL * size:
                counts[WORD_SLACK if widest < WORD_GAP * size else LINE_SLACK][last.bitmap, each.bitmap] += 1
            last, widest = each, 0.0
    return [(pair, slack) for slack, pairs in counts.items() for pair, _ in pairs.most_common()]


def _levelled(letter: Bitmap, places: Sequence[int], page: Sequence[Impression]) -> float:
    """Its depth by the baselines of the letters around it, whose errors cancel out."""
    if letter.stated_depth is not None:
        return letter.stated_depth
    return median(
        page[at].foot - other.baseline
        for at in places
        for other in page[max(at - REACH, 0) : at + REACH + 1]
        if other.bitmap.tells_size and abs(other.baseline - page[at].baseline) < LEVEL * letter.own_size
    )


def _beside(page: Sequence[Impression], at: int) -> Iterator[Impression]:
    """The settled impressions around one, in its line."""
    middle = page[at].foot - page[at].bitmap.height / 2
    for other in page[max(at - REACH, 0) : at + REACH + 1]:
        size = other.bitmap.face.size if other.bitmap.face else 0
        if abs(middle - other.baseline + size / 4) < 0.8 * size and page[at].gap_to(other) < LINE_GAP * size:
            yield other


def _alone(bitmap: Bitmap, likely: float) -> tuple[float, float]:
    """How well it fits on a baseline of its own, and at which size."""
    sizes = [likely, bitmap.own_size] if bitmap.distance < NEAR else [likely]
    return min((bitmap.misfit(size, bitmap.own_depth(size)) + math.log(_ratio(size, likely)), size) for size in sizes)


def _may_be_script(bitmap: Bitmap) -> bool:
    """A dot or a stroke looks like some small character wherever it stands."""
    return bitmap.distance < NEAR and (bitmap.guess.isalnum() or bitmap.guess in "+=()")


def _faces_of(bitmaps: Iterable[Bitmap]) -> list[Face]:
    return [bitmap.face for bitmap in bitmaps if bitmap.face]


def _is_second(bitmap: Bitmap, face: Face) -> bool:
    """Whether the face has this character already. Strokes, rings and dots stand for too many to tell."""
    return (
        bitmap.guess.isalnum()
        and family(bitmap.guess) not in ("l", "O")
        and any(
            family(other.guess.lower()) == family(bitmap.guess.lower())
            and _ratio(other.height, bitmap.height) < LINE_SLACK
            and abs(other.depth - bitmap.depth) < LEVEL * face.size
            for other in face.members
        )
    )


def _size_by_height(page: Sequence[Impression]) -> float:
    """For a script that has no references."""
    heights = sorted(each.bitmap.height for each in page)
    return heights[len(heights) * 5 // 6] / TALL_GLYPH


def _ratio(size: float, other: float) -> float:
    return max(size / other, other / size)
