"""Turns what forms and contracts draw into glyphs: strikes, redactions, check boxes, blanks and filled-in values."""
