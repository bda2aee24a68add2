"""Pictures to glyphs: `scan.read_scan` for a page, `lines.read_lines` for strips that are known to hold one line."""
