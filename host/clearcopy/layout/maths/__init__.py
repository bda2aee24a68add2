"""Finds the formulas of a page, and parses them from their glyphs and rules."""
