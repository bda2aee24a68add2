"""Type 3 fonts with no true measures, as dvips and Ghostscript write them: their faces, sizes and baselines."""
