"""The shapes that glyphs are compared with: `python -m training.reference_shapes`."""
