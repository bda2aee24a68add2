"""The host's words in the browser's language. The command and the library speak English."""

import gettext
from functools import lru_cache
from pathlib import Path

LOCALES = Path(__file__).with_name("locales")

_language = "en"


def current_language() -> str:
    return _language


def use_language(language: str) -> None:
    global _language
    _language = language


def say(english: str, **values: object) -> str:
    """`english` is a format string, and the key of its translations."""
    return _catalogue(_language).gettext(english).format(**values)


@lru_cache(maxsize=4)
def _catalogue(language: str) -> gettext.NullTranslations:
    """The name comes from the browser, so it must be one of our folders before it is part of a path."""
    if language not in (folder.name for folder in LOCALES.iterdir()):
        return gettext.NullTranslations()
    return gettext.translation("clearcopy", LOCALES, [language], fallback=True)
