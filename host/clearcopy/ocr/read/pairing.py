"""Pairs Tesseract's words with PP-OCR's, by the ink that they stand on. Tesseract's own boxes are too rough for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.character import Character, mean_confidence, text_of, words_of
from clearcopy.ocr.engines.choice import built_in_reading
from clearcopy.ocr.engines.recogniser import OcrWord
from clearcopy.ocr.find.strip import Strip
from clearcopy.ocr.languages.catalogue import LATIN_KIN, is_written_in
from clearcopy.ocr.read.alignment import align, columns_of

SURE = 0.88  # Tesseract's confidence in a word above which, if it is all letters, it isn't read again
WORTH_KEEPING = 0.6  # its confidence in a word that no ink was found for
WORD_GAP = 0.12  # strip heights of white that may part two words
CLEAR_NUMBER = 0.95  # PP-OCR's quality on a number that is taken whatever Tesseract made of it


@dataclass
class WordPairing:
    """Ink that is one word, or several that the two recognisers cut differently."""

    columns: list[Box] = field(default_factory=list)
    native: list[OcrWord] = field(default_factory=list)
    latin: list[list[Character]] = field(default_factory=list)


def pairings_of(strip: Strip, words: Sequence[OcrWord], script: str) -> list[WordPairing]:
    columns = columns_of(strip)
    clusters = _clusters(columns, WORD_GAP * len(strip.picture))
    owners = _owners(clusters, words)
    suspects = [cluster for cluster in clusters if _is_suspect(cluster, [owners[each] for each in cluster])]
    latin = words_of(_read_again(strip, [column for cluster in suspects for column in cluster]))
    if script not in LATIN_KIN:
        numbers = [cluster for cluster in suspects if _is_clear_number(cluster, latin, owners, len(strip.picture))]
        garbled = {owners[column] for cluster in numbers for column in cluster}
        words = [word for word in words if word not in garbled or is_written_in(word.text, script)]
        owners = _owners([cluster for cluster in clusters if cluster not in numbers], words)
    pairings = _grouped(columns, [owners.get(column) for column in columns], latin)
    for orphan in (word for word in words if word not in owners.values() and word.confidence > WORTH_KEEPING):
        host = min(pairings, key=lambda pairing: abs(Box.around(pairing.columns).centre.x - orphan.centre))
        host.native = sorted([*host.native, orphan], key=lambda word: word.x0)
    return pairings


def owner_of(column: Box, words: Sequence[OcrWord]) -> OcrWord | None:
    """The word that covers most of the column. A box that spills over its neighbours loses to theirs."""

    def claim(word: OcrWord) -> tuple[float, float]:
        covered = (min(word.x1, column.x1) - max(word.x0, column.x0)) / column.width
        return min(covered, 0.7), word.x0 - word.x1

    best = max(words, key=claim, default=None)
    return best if best and claim(best)[0] > 0.2 else None


def _clusters(columns: Sequence[Box], gap: float) -> list[list[Box]]:
    clusters: list[list[Box]] = []
    for column in columns:
        if not clusters or column.x0 - max(other.x1 for other in clusters[-1]) > gap:
            clusters.append([])
        clusters[-1].append(column)
    return clusters


def _owners(clusters: Sequence[Sequence[Box]], words: Sequence[OcrWord]) -> dict[Box, OcrWord | None]:
    """Each column's word. A box may be off by a letter, so white between clusters counts for more."""
    spans = [Box.around(cluster) for cluster in clusters]
    homes = [max(spans, key=lambda span: min(span.x1, w.x1) - max(span.x0, w.x0), default=None) for w in words]
    owners: dict[Box, OcrWord | None] = {}
    for cluster, span in zip(clusters, spans, strict=True):
        at_home = [word for word, home in zip(words, homes, strict=True) if home == span]
        owners |= {column: owner_of(column, at_home or words) or next(iter(at_home), None) for column in cluster}
    return owners


def _is_suspect(cluster: Sequence[Box], owners: Sequence[OcrWord | None]) -> bool:
    span = Box.around(cluster)
    return any(
        word is None
        or word.confidence < SURE
        or not word.is_all_letters
        or word.x1 - word.x0 > 1.3 * span.height * len(word.text)  # wider than its letters can be
        for word in owners
    )


def _is_clear_number(
    cluster: Sequence[Box], latin: Sequence[list[Character]], owners: dict[Box, OcrWord | None], height: float
) -> bool:
    span = Box.around(cluster).grown(height / 8)
    inside = [each for word in latin for each in word if span.x0 < each.centre < span.x1]
    text = text_of(inside)
    rival = "".join(word.text for column in cluster if (word := owners[column]))
    if sum(map(str.isdigit, text)) < 2 or not text.isascii() or any(c.isdigit() and not c.isascii() for c in rival):
        return False
    return mean_confidence(inside) > CLEAR_NUMBER and not align(inside, cluster, height).unread


def _read_again(strip: Strip, columns: Sequence[Box]) -> list[Character]:
    """PP-OCR's reading of some columns, with the others cut out to save time."""
    if not columns:
        return []
    height, width = strip.picture.shape
    inked, near = np.zeros(width, bool), np.zeros(width, bool)
    for column in columns:
        inked[max(int(column.x0) - 3, 0) : int(column.x1) + 3] = True
        near[max(int(column.x0) - height // 4, 0) : int(column.x1) + height // 4] = True
    kept = np.flatnonzero(near)
    characters = built_in_reading(np.where(inked, strip.picture, np.uint8(255))[:, kept])
    places = np.interp([character.centre for character in characters], np.arange(len(kept)), kept)
    line: list[Character] = []
    for character, x in zip(characters, places.tolist(), strict=True):
        if line and not near[int(line[-1].centre) : int(x)].all():
            line.append(Character(" ", x, x, 1.0))
        line.append(character.shifted(x - character.centre))
    return line


def _grouped(columns: list[Box], owners: list[OcrWord | None], latin: list[list[Character]]) -> list[WordPairing]:
    def nearest(x: float) -> int:
        return min(range(len(columns)), key=lambda index: max(columns[index].x0 - x, x - columns[index].x1))

    latin_spans = [(nearest(word[0].centre), nearest(word[-1].centre), word) for word in latin]
    last_owned = {owner: index for index, owner in enumerate(owners) if owner}
    pairings: list[WordPairing] = []
    reach = -1
    for index, (column, owner) in enumerate(zip(columns, owners, strict=True)):
        if index > reach:
            pairings.append(WordPairing())
        pairing = pairings[-1]
        pairing.columns.append(column)
        if owner and owner not in pairing.native:
            pairing.native.append(owner)
            reach = max(reach, last_owned[owner])
        for _, last, word in (span for span in latin_spans if span[0] == index):
            pairing.latin.append(word)
            reach = max(reach, last)
    return pairings
