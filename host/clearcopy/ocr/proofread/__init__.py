"""Checks what was read against the ink, and marks what is doubtful."""
