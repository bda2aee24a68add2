"""Chooses a recogniser for the lines, and ties each character that it reads to its ink."""
