"""Warnings that several stages give, and their translation into the browser's language."""
