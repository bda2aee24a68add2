"""From glyphs to lines of text, with their accents and spaces, in the order they are typed in."""
