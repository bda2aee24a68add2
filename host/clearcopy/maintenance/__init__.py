"""Checks, completes and removes a whole installation: its browsers, its server and its files."""
