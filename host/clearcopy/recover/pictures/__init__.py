"""Reads by OCR the parts of a page that no font accounts for, and merges that with the rest."""
