"""What a text says about its place in a table."""

import re
from functools import lru_cache

from clearcopy.language.labels import BULLET
from clearcopy.language.sentences import UNFINISHED
from clearcopy.layout.tables.phrases import CURRENCY, LIST_MARKER, NO_NUMBER, NUMBER, YEAR

# Each is looked for anywhere in the text.
PATTERNS = {
    "number": re.compile(rf"^(?:{NUMBER.pattern}|{NO_NUMBER.pattern})$"),
    "year": re.compile(rf"^(?:{YEAR.pattern})$"),
    "decimal": re.compile(r"\d[.,]\d"),
    "three digits": re.compile(r"^\d{3}(?!\d)"),
    "starts with digit": re.compile(r"^\W{0,2}\d"),
    "prefix": re.compile(rf"^(?:[A-Z]{{0,2}}[{CURRENCY}]|[(<>≤≥#~≈]|EUR|USD|GBP|CHF)$"),
    "suffix": re.compile(r"^(?:[%‰)*∗†‡↑↓]+|€)$"),
    "unit": re.compile(r"^(?i:[kmcµ]?[gmls]|h|x|pcs?|ea|stk|st|units?|hrs?|days?|[kmgt]b|[cd]r)\.?$"),
    "joiner": re.compile(r"^[±=×·/&+∗→]|[±=×·/&+→]$"),
    "dash": re.compile(r"^[-−–—]+$"),
    "bullet": re.compile(rf"^(?:{BULLET.pattern}|[-–] \D)"),
    "marker": re.compile(rf"^(?:{LIST_MARKER.pattern})(?: |$)"),
    "opens bracket": re.compile(r"^[(\[]"),
    "leaves bracket open": re.compile(r"[(\[][^)\]]*$"),
    "closes other bracket": re.compile(r"^[^(\[]*[)\]]"),
    "unfinished": UNFINISHED,
    "open range": re.compile(r"\d[-–]$"),
    "ends with stop": re.compile(r"[.;。]$"),
    "ends with colon": re.compile(r"[:：]$"),
}
TRAITS = (*PATTERNS, "small", "capital", "all capitals", "letters", "length", "words")


@lru_cache(maxsize=4096)
def traits_of(text: str) -> tuple[float, ...]:
    found = (bool(pattern.search(text)) for pattern in PATTERNS.values())
    letters = sum(map(str.isalpha, text)) / len(text)
    return (*found, text[0].islower(), text[0].isupper(), text.isupper(), letters, len(text), text.count(" ") + 1)
