"""The host's words in the browser's language. The command and the library speak English."""

import json
from functools import cache
from pathlib import Path

TRANSLATED = ("fr",)

_language = "en"


def current_language() -> str:
    return _language


def use_language(language: str) -> None:
    global _language
    _language = language


def say(english: str, **values: object) -> str:
    """`english` is a format string, and the key of its translations."""
    return _phrases(_language).get(english, english).format(**values)


@cache
def _phrases(language: str) -> dict[str, str]:
    path = Path(__file__).with_name("locales") / f"{language}.json"
    return json.loads(path.read_bytes()) if language in TRANSLATED else {}
