"""Checks the text that a font claims for its glyphs, and chooses where to get better."""
