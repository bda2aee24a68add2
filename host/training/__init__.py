"""Builds the models that Clearcopy ships. It is not in the wheel."""
