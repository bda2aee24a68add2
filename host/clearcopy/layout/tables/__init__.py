"""Finds a page's tables and their cells: sheet, hints, regions, then columns, rows and spans."""
