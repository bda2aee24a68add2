"""Which languages are installed, and how to get another."""

from clearcopy.messages.missing_language import MissingLanguage
from clearcopy.messages.translation import say
from clearcopy.ocr.engines import tesseract
from clearcopy.ocr.languages.catalogue import UNKNOWN, Language, languages_of


def installed_for(script: str) -> list[str]:
    return [language.code for language in languages_of(script) if language.code in tesseract.installed()]


def how_to_get(script: str) -> str:
    """A message for a script that can't be read yet, or only with the data of another language."""
    absent = [language for language in languages_of(script) if language.code not in tesseract.installed()]
    warning = MissingLanguage(_with_commands(script, absent))
    warning.for_browser, warning.codes = _without_commands(script), tuple(language.code for language in absent)
    return warning


def _without_commands(script: str) -> str:
    if script == UNKNOWN:
        return say("Some lines could not be read and are left out. If they are in another script, add its language.")
    if installed_for(script):
        return say("The {script} text reads poorly. If it is in another language, add that one.", script=say(script))
    return say("To read this {script} text, add its language.", script=say(script))


def _with_commands(script: str, absent: list[Language]) -> str:
    program = (
        ""
        if tesseract.is_present()
        else say("install Tesseract with `{command}`, then ", command=tesseract.install_command())
    )
    if script == UNKNOWN:
        return say(
            "Some lines could not be read and are left out. "
            "If they are print in a script other than Latin, Chinese or Japanese, "
            "{first}run `clearcopy languages` to see how to add their language.",
            first=program,
        )
    choices = say(" or ").join(f"`clearcopy languages add {each.code}` ({say(each.name)})" for each in absent[:3])
    if installed_for(script):
        return say(
            "The {script} text reads poorly. If it is in another language than those installed, run {choices}.",
            script=say(script),
            choices=choices,
        )
    return say(
        "Reading {script} text needs OCR data that is not installed: {first}run {choices}.",
        script=say(script),
        first=program,
        choices=choices,
    )
