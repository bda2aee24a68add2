"""The user's folders for Clearcopy."""

from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def data_folder() -> Path:
    return user_data_path("clearcopy", appauthor=False)


def languages_folder() -> Path:
    """For the OCR data of the languages that the user has added."""
    return data_folder() / "tessdata"


def cache_folder() -> Path:
    """For what can be made again. Nothing from a document goes here."""
    return user_cache_path("clearcopy", appauthor=False)
