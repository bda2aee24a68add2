"""ToUnicode maps."""

from collections.abc import Mapping, Sequence

BLOCK = 100  # the most entries that a section may have


def of_codes(texts: Mapping[int, str], code_bytes: int) -> bytes:
    entries = [
        f"<{code:0{2 * code_bytes}x}> <{text.encode('utf-16-be', 'replace').hex()}>"
        for code, text in sorted(texts.items())
        if 0 <= code < 256**code_bytes
    ]
    return _cmap("bfchar", entries, code_bytes)


def silent(code_bytes: int) -> bytes:
    """Every code is a space. An empty text would make viewers fall back on the font's own gibberish."""
    rows = [f"{high:02x}" for high in range(256)] if code_bytes == 2 else [""]
    return _cmap("bfrange", [f"<{row}00> <{row}ff> [{'<0020>' * 256}]" for row in rows], code_bytes)


def _cmap(kind: str, entries: Sequence[str], code_bytes: int) -> bytes:
    blocks = [entries[start : start + BLOCK] for start in range(0, len(entries), BLOCK)]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        f"1 begincodespacerange\n<{'00' * code_bytes}> <{'ff' * code_bytes}>\nendcodespacerange",
        *("\n".join([f"{len(block)} begin{kind}", *block, f"end{kind}"]) for block in blocks),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode()
