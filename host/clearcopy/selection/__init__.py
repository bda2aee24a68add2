"""From a copied string or a rectangle to the glyphs that it stands for."""
