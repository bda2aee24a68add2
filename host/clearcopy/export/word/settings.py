"""Corrects python-docx's template, which is a Word 2010 file in US English."""

from collections.abc import Mapping

from docx.document import Document
from docx.oxml.ns import qn

# Word 2013's, which is still the latest. Any other opens in compatibility mode.
CURRENT_MODE = "15"


def set_up(document: Document, languages: Mapping[str, str]) -> None:
    settings = document.settings.element
    settings.xpath("//w:compatSetting[@w:name='compatibilityMode']")[0].set(qn("w:val"), CURRENT_MODE)
    settings.remove(settings.find(qn("w:proofState")))  # it says that the spelling has been checked
    for default in (*document.styles.element.xpath("w:docDefaults//w:lang"), settings.find(qn("w:themeFontLang"))):
        for slot, tag in languages.items():
            default.set(qn(f"w:{slot}"), tag)
