"""Which languages are installed, and how to get another."""

from clearcopy.ocr import tesseract
from clearcopy.ocr.scripts import UNKNOWN, languages_of
from clearcopy.translation import say


def installed_for(script: str) -> list[str]:
    return [language.code for language in languages_of(script) if language.code in tesseract.installed()]


def how_to_get(script: str) -> str:
    """A message for a script that can't be read yet, or only with the data of another language."""
    program = (
        ""
        if tesseract.program()
        else say("install Tesseract with `{command}`, then ", command=tesseract.install_command())
    )
    if script == UNKNOWN:
        return say(
            "Some lines could not be read and are left out. "
            "If they are print in a script other than Latin, Chinese or Japanese, "
            "{first}run `clearcopy languages` to see how to add their language.",
            first=program,
        )
    present = installed_for(script)
    absent = [language for language in languages_of(script) if language.code not in present]
    choices = say(" or ").join(f"`clearcopy languages add {each.code}` ({say(each.name)})" for each in absent[:3])
    if present:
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
