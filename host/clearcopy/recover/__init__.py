"""Recovers the text that a page shows from what its PDF paints."""
