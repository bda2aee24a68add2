"""Finds the lines and rules in a picture, and cuts each line out."""
