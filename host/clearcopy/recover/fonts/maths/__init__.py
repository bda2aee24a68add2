"""Reads the glyphs of maths fonts by their names, their places in TeX's layouts, or their shapes."""
