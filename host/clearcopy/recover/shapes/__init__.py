"""Telling from its picture which character a glyph is."""
