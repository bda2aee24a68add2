"""Finds the glyphs of a Type 1 font program without running its PostScript, which subsets often leave unfinished."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from fontTools.misc.eexec import decrypt
from fontTools.misc.psCharStrings import T1CharString

# The format's fixed keys, and the random bytes that start what they encrypt.
PRIVATE_KEY, CHARSTRING_KEY, USUAL_PADDING = 55665, 4330, 4
# A subroutine's number or a glyph's name, and the length of the bytes that follow.
ENTRY = re.compile(rb"(?:dup\s+(\d+)|/([^\s/]+))\s+(\d+)\s+(?:RD|-\|)\s")


class Type1Program(NamedTuple):
    glyphs: dict[str, Any]
    matrix: tuple[float, ...]


def read_type1(program: bytes) -> Type1Program:
    public, encrypted = re.split(rb"currentfile\s+eexec[ \t\r\n]+", program, maxsplit=1)
    private = decrypt(encrypted, PRIVATE_KEY)[0]
    stated = re.search(rb"/lenIV\s+(\d+)", private)
    padding = int(stated[1]) if stated else USUAL_PADDING
    glyphs: dict[str, Any] = {}
    subroutines: dict[int, Any] = {}
    for (number, name, _), code in _entries(private):
        charstring = T1CharString(decrypt(code, CHARSTRING_KEY)[0][padding:], subrs=subroutines)
        if name:
            glyphs.setdefault(name.decode("latin-1"), charstring)
        else:
            subroutines.setdefault(int(number), charstring)
    (matrix, *_) = re.findall(rb"/FontMatrix\s*[\[{]([^\]}]+)", public)
    return Type1Program(glyphs, tuple(map(float, matrix.split())))


def _entries(private: bytes) -> Iterator[tuple[tuple[bytes, ...], bytes]]:
    end = 0
    while entry := ENTRY.search(private, end):
        end = entry.end() + int(entry[3])
        yield entry.groups(), private[entry.end() : end]
