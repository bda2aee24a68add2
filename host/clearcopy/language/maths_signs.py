"""The classes of mathematical signs, the names of functions, and Unicode's styled letters."""

import unicodedata
from contextlib import suppress
from functools import cache

from clearcopy.model.maths import Variant

ARROWS = frozenset("←→↔↑↓↕⇐⇒⇔⇑⇓⇕↦⟵⟶⟷⟸⟹⟺⟼↪↩↗↘↙↖⇀⇁↼↽⇌⇋⇄⇆⇉⇇↠↞↣↢⇝↾↛↚⇏⇍⇎⊸")
RELATIONS = ARROWS | frozenset(
    "=≠<>≤≥≦≧⩽⩾≪≫⋘⋙≲≳⪅⪆≶≷≮≯≰≱≈≉≊∼≁∽≃≄≅≇≂≡≢≍≐≑≓≒≜≝≔≕∝≺≻⪯⪰≼≽≾≿⊀⊁∈∉∋∌⊂⊃⊆⊇⊄⊅⊈⊉⊊⊋⫅⫆⋐⋑⊏⊐⊑⊒⊢⊣⊨⊩⊪⊬⊭∣∤∦⋈⊲⊳⊴⊵⌣⌢⋔∴∵≀⟂"
)
OPERATORS = frozenset("+−±∓×÷·⋅∗⋆∘∙⊕⊖⊗⊘⊙⊚⊛⊞⊟⊠⊡∪∩⊎⊔⊓∧∨∖⋄⋉⋊⨿∔⊻⊼◁▷")
INFIXES = RELATIONS | OPERATORS
INTEGRALS = frozenset("∫∬∭∮∯∰")
BIG_OPERATORS = INTEGRALS | frozenset("∑∏∐⋃⋂⋁⋀⨁⨂⨀⨄⨆")
CLOSER_OF = dict(zip("([{⟨⌊⌈⟦", ")]}⟩⌋⌉⟧", strict=True))
OPENERS, CLOSERS = frozenset(CLOSER_OF), frozenset(CLOSER_OF.values())
BARS = frozenset("|‖")
PUNCTUATION = frozenset(",.;:")
DELIMITERS = OPENERS | CLOSERS | BARS
OTHER_SIGNS = frozenset("∂∇∞∀∃∄∅¬√′ℓℏℵℶ℘ℜℑ⊤⊥∠△")
# Prose takes these from maths fonts too: bullets, the marks of notes and scores, and braces in mail addresses.
ORNAMENTS = frozenset("↑↓∙∘∗⋆†‡§¶□■◊⋄♣♠♡♢♦✓▷◁▲△◯{}|‖/\\,.;:!·")
OVER_BRACE, UNDER_BRACE, LINE, NEGATION = "⏞", "⏟", "‾", "\u0338"
# Each accent in the one form that the tree has it in, with the combining mark that plain text uses.
COMBINING_ACCENTS = dict(
    zip("ˆ˜¯˙¨ˇ˘´`˚→←‾", "\u0302\u0303\u0304\u0307\u0308\u030c\u0306\u0301\u0300\u030a\u20d7\u20d6\u0305", strict=True)
)
ACCENT_OF = (
    {mark: accent for accent, mark in COMBINING_ACCENTS.items()}
    | {accent: accent for accent in "ˆ˜¯˙¨ˇ˘´`˚‾"}
    | {"^": "ˆ", "~": "˜", "ˉ": "¯"}
)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Those that take their subscript underneath in a display.
LIMIT_NAMES = _words("det gcd inf lim liminf limsup max min Pr sup argmax argmin")
# Those that LaTeX has a command for.
FUNCTION_NAMES = (LIMIT_NAMES - {"argmax", "argmin"}) | _words(
    "arccos arcsin arctan arg cos cosh cot coth csc deg dim exp hom ker lg ln log sec sin sinh tan tanh"
)
# Italic letters that spell one of these are a word, and no product of variables.
SHORT_WORDS = _words(
    "al all an and any are as at be but by can de der des die do du el en est et for had has he if in is ist it its la "
    "le les let may no non nor not of on one or our per see set so the to two un und up us use via vs was we who"
)

# Other code points for the same sign.
_PLAIN = str.maketrans("µ∆Ω〈〉〈〉∶◦•⋅∥⧵∕⁄⎮│▽𝓁ħє", "μΔΩ⟨⟩⟨⟩:∘∙·‖∖//||∇ℓℏϵ")
_VARIANTS_BY_NAME = (
    ("DOUBLE-STRUCK", Variant.BLACKBOARD),
    ("SCRIPT", Variant.SCRIPT),
    ("FRAKTUR", Variant.FRAKTUR),
    ("BLACK-LETTER", Variant.FRAKTUR),
    ("BOLD ITALIC", Variant.BOLD_ITALIC),
    ("BOLD", Variant.BOLD),
    ("SANS-SERIF", Variant.SANS),
    ("MONOSPACE", Variant.TYPEWRITER),
)


def is_greek(text: str) -> bool:
    return "Α" <= text[:1] <= "ϵ"


@cache
def unstyled(text: str) -> tuple[str, Variant | None]:
    """A sign in its usual form, and for a letter such as 𝐱 or ℝ the plain letter with its variant."""
    if len(text) == 2 and text[0] == text[1] and text[0] > "\uffff":  # Word claims each such letter twice
        text = text[0]
    text = text.translate(_PLAIN)
    form = unicodedata.decomposition(text) if len(text) == 1 and text not in OTHER_SIGNS else ""
    if not form.startswith("<font>"):
        return text, None
    name = unicodedata.name(text)
    return chr(int(form.split()[1], 16)), next((v for word, v in _VARIANTS_BY_NAME if word in name), Variant.ITALIC)


@cache
def styled(letter: str, variant: Variant) -> str:
    """The reverse of `unstyled`. A letter that Unicode doesn't have in that variant stays plain."""
    if len(letter) != 1 or not letter.isalnum() or variant is Variant.UPRIGHT:
        return letter
    name = " ".join(w for w in unicodedata.name(letter, "").split() if w not in ("LATIN", "GREEK", "LETTER", "LUNATE"))
    kind = "BOLD" if letter.isdigit() and variant is Variant.BOLD_ITALIC else variant.value
    for spelling in (f"MATHEMATICAL {kind} {name}", f"{kind.replace('FRAKTUR', 'BLACK-LETTER')} {name}"):
        with suppress(KeyError):
            return unicodedata.lookup(spelling)
    return letter
