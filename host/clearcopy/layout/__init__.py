"""From a page's glyphs to words, lines, reading order and paragraphs. Pure geometry: no PDF is opened here."""
