"""Judges what a rung of the ladder gave, before it is used."""
