"""Writes a copy of a PDF whose pages look the same and copy rightly. No page's painting is ever rewritten."""
