"""Solving a broken font as a cipher: once for each glyph, not for each place where it is drawn."""
