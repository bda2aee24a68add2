"""Trains the skimmer on simulated scans of prose."""
