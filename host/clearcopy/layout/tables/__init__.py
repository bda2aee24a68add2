"""Finds a page's tables and their cells: sheet, quick look, regions, then columns, rows and spans."""
