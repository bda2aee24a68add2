"""The scripts and languages that can be read, by Tesseract's codes."""

from typing import NamedTuple

from clearcopy.language.scripts import script_of


class Language(NamedTuple):
    code: str
    name: str
    script: str


# Within a script, the language with the most readers comes first.
LANGUAGES = (
    Language("vie", "Vietnamese", "Vietnamese"),  # Latin, but with letters that PP-OCR lacks
    Language("rus", "Russian", "Cyrillic"),
    Language("ukr", "Ukrainian", "Cyrillic"),
    Language("bul", "Bulgarian", "Cyrillic"),
    Language("srp", "Serbian", "Cyrillic"),
    Language("kaz", "Kazakh", "Cyrillic"),
    Language("bel", "Belarusian", "Cyrillic"),
    Language("mkd", "Macedonian", "Cyrillic"),
    Language("ara", "Arabic", "Arabic"),
    Language("urd", "Urdu", "Arabic"),
    Language("fas", "Persian", "Arabic"),
    Language("hin", "Hindi", "Devanagari"),
    Language("mar", "Marathi", "Devanagari"),
    Language("nep", "Nepali", "Devanagari"),
    Language("ell", "Greek", "Greek"),
    Language("heb", "Hebrew", "Hebrew"),
    Language("kor", "Korean", "Hangul"),
    Language("tha", "Thai", "Thai"),
    Language("ben", "Bengali", "Bengali"),
    Language("tam", "Tamil", "Tamil"),
    Language("tel", "Telugu", "Telugu"),
    Language("guj", "Gujarati", "Gujarati"),
    Language("kan", "Kannada", "Kannada"),
    Language("mal", "Malayalam", "Malayalam"),
    Language("pan", "Punjabi", "Gurmukhi"),
    Language("sin", "Sinhala", "Sinhala"),
    Language("mya", "Burmese", "Myanmar"),
    Language("khm", "Khmer", "Khmer"),
    Language("amh", "Amharic", "Ethiopic"),
    Language("hye", "Armenian", "Armenian"),
    Language("kat", "Georgian", "Georgian"),
)
BUILT_IN = ("Latin", "Chinese", "Japanese")
UNKNOWN = "unknown"
# Scripts whose characters stand side by side in the order they are typed. The others are placed a word at a time.
SPELLED_OUT = (*BUILT_IN, "Vietnamese", "Cyrillic", "Greek", "Hangul", "Ethiopic", "Armenian", "Georgian")
# Scripts with letters that look like Latin ones.
LATIN_KIN = ("Vietnamese", "Cyrillic", "Greek")


def languages_of(script: str) -> list[Language]:
    return [language for language in LANGUAGES if language.script == script]


def is_written_in(text: str, script: str) -> bool:
    """Whether any of its letters is."""
    return ("Latin" if script == "Vietnamese" else script) in map(script_of, text)
