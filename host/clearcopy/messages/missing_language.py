"""The warning that a language is missing, which the browser words otherwise since it has a button to add one."""

from collections.abc import Iterable


class Reworded(str):
    """A warning that the browser words otherwise. It travels as any other does."""

    for_browser: str


class MissingLanguage(Reworded):
    codes: tuple[str, ...]


def worded_for_browser(warning: str | Exception) -> str:
    said = warning.args[0] if isinstance(warning, Exception) and warning.args else warning
    return said.for_browser if isinstance(said, Reworded) else str(warning)


def missing_in(warnings: Iterable[object]) -> list[str] | None:
    """The likeliest language first. Empty if the script is not known, and None if no language is missing."""
    return next((list(warning.codes) for warning in warnings if isinstance(warning, MissingLanguage)), None)
