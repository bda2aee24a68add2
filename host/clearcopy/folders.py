"""The user's folders for Clearcopy."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def data_folder() -> Path:
    return user_data_path("clearcopy", appauthor=False)


def cache_folder() -> Path:
    """For what can be made again. Nothing from a document goes here."""
    return user_cache_path("clearcopy", appauthor=False)
