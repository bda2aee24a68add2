"""Reading an embedded font program's own character map."""

import io
import logging
import unicodedata


def characters_by_glyph(program: bytes) -> dict[int, str]:
    from fontTools.ttLib import TTFont

    logging.getLogger("fontTools").setLevel(logging.CRITICAL)
    try:
        font = TTFont(io.BytesIO(program), lazy=True)
        glyph_ids = font.getReverseGlyphMap()
        cmap = font.getBestCmap() or {}
    except Exception:  # bare CFF and Type 1 have no such table, and a subset's can be damaged in any way
        return {}
    # Of characters that share a glyph the last wins: an ideograph over its radical, then the lowest code.
    ranked = sorted(cmap, key=lambda code: (unicodedata.category(chr(code))[0] in "LN", -code))
    return {glyph_ids[cmap[code]]: chr(code) for code in ranked if cmap[code] in glyph_ids}
