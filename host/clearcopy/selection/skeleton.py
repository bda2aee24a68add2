"""The part of a text that survives any viewer's copy, so that a copy can be compared with the page."""

import unicodedata
from itertools import accumulate

# What a viewer leaves out of a copy without a trace.
SWALLOWED = frozenset("\x00\x02\x03\x93\x94\x96\x97\x98\xad\u200b\ufeff\ufffe")


class _Bones(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        # Hyphens go because Chromium drops the ones that end a line. Lone surrogates arrive as U+FFFD.
        folded = "" if character in SWALLOWED else unicodedata.normalize("NFKD", character)
        self[code] = "".join(c for c in folded if not (c.isspace() or c in "-\ufffd" or "\ud800" <= c <= "\udfff"))
        if code > 0xFFFF:  # PDFium may count these as two halves
            self[code] = ""
        return self[code]


_BONES = _Bones()


def skeleton(text: str) -> str:
    return text.translate(_BONES)


def skeleton_ends(text: str) -> list[int]:
    """For each character, the length of the skeleton up to and including it."""
    return list(accumulate(len(_BONES[ord(character)]) for character in text))
