"""Weighs each doubtful or unknown word against the words that its ink could also be."""
