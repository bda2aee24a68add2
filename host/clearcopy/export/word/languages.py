"""The languages in which Word checks the spelling."""

import locale
import re
from collections.abc import Sequence
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

from clearcopy.language.characters import RIGHT_TO_LEFT

# Word keeps three languages for any text, and picks among them by each character's script.
WESTERN, EAST_ASIAN, COMPLEX = "val", "eastAsia", "bidi"
EAST_ASIAN_LETTER = re.compile("[\u1100-\u11ff\u3040-\u9fff\uac00-\ud7af]")
INDIC_OR_THAI_LETTER = re.compile("[\u0900-\u0eff\u1780-\u17ff]")
WORD = re.compile(r"[^\s\d]+")
# The languages that Word knows. A language's first entry is its main country's.
KNOWN = [name.replace("_", "-").replace("sr-SP", "sr-RS") for _, name in sorted(locale.windows_locale.items())]
SYNONYMS = {"no": "nb"}
# Characters, taken from all over the document. More change nothing.
SAMPLE = 20_000
# The probabilities needed for the document's language, which a few codes don't reach, and for a paragraph's own.
LIKELY, CERTAIN = 0.4, 0.9
# Characters. A shorter paragraph may be only names.
SHORTEST_FOREIGN = 60


class ProofingLanguages:
    def __init__(self, texts: Sequence[str], declared: str) -> None:
        """The PDF's `declared` language is often its producer's default. It only picks the country, as in en-GB."""
        self._declared = declared.lower()
        words: dict[str, list[str]] = {}
        for text in texts[:: sum(map(len, texts)) // SAMPLE + 1]:
            for word in WORD.findall(text):
                if any(map(str.isalpha, word)):
                    words.setdefault(_slot(word), []).append(word)
        self.main = {slot: tag for slot, some in words.items() if (tag := self._tag(" ".join(some), LIKELY))}

    def foreign(self, text: str) -> dict[str, str]:
        """Empty unless a paragraph is clearly in another language than the rest."""
        slot = _slot(text)
        own = " ".join(word for word in WORD.findall(text) if _slot(word) == slot)
        tag = self._tag(own, CERTAIN) if len(own) >= SHORTEST_FOREIGN else None
        return {slot: tag} if tag and tag != self.main.get(slot) else {}

    def _tag(self, text: str, least_certainty: float) -> str | None:
        language, certainty = _identifier().classify(text)
        tags = _tags(language)
        if not tags or certainty < least_certainty:
            return None
        usual = locale.normalize(language).partition(".")[0].replace("_", "-").lower()
        return min(tags, key=lambda tag: (tag.lower() != self._declared, tag.lower() != usual))


def _slot(text: str) -> str:
    if EAST_ASIAN_LETTER.search(text):
        return EAST_ASIAN
    return COMPLEX if RIGHT_TO_LEFT.search(text) or INDIC_OR_THAI_LETTER.search(text) else WESTERN


@cache
def _tags(language: str) -> list[str]:
    return [tag for tag in KNOWN if tag.startswith(f"{SYNONYMS.get(language, language)}-")]


@cache
def _identifier() -> LanguageIdentifier:
    identifier = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
    identifier.set_languages([language for language in identifier.labels if _tags(language)])
    return identifier
