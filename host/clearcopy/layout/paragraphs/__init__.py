"""Cuts a region's lines into paragraphs, and tells what kind each is."""
