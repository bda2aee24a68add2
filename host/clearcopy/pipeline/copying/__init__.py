"""Fixes a copy: finds it in the document, reads those pages, and leaves out what it only passes over."""
