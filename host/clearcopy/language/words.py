"""What a word is, and the few words that matter where one is broken or has a dropped capital."""

import re

from clearcopy.language.characters import SOFT_HYPHEN

HYPHENS = "-‐‑" + SOFT_HYPHEN
WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# "pre- and post-war"
CONJUNCTIONS = re.compile("and|or|und|oder|bzw|sowie|et|ou|och|eller|og|en|и|или")
ONE_LETTER_WORDS = {"en": "AIO", "fr": "AÀYÔ", "es": "AEOY", "it": "AEÈIO", "pt": "AÀEÉO"}
