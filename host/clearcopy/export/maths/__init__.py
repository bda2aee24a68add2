"""Writes a formula as LaTeX, MathML or a Word equation."""
