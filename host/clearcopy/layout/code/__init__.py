"""Listings and algorithms: finds them, and gives them back their lines, indents and spacing."""
