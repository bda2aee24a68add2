"""Keeps each value of a form with its label, where the two stand above each other."""
