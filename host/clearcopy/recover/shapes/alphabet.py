"""The characters that can be told by their shape, which of them look the same, and how common each is."""

import string
import unicodedata
from functools import cache

_WESTERN = "àáâäãåæçèéêëìíîïñòóôöõøœùúûüßąćęłńśźżčďěňřšťůžőűğışăāēīūėįųģķļņĺľŕþðýÿșț"
_VIETNAMESE = "ạảấầẩẫậắằẳẵặđẹẻẽếềểễệĩỉịọỏốồổỗộơớờởỡợũụủưứừửữựỳỵỷỹ"
_RUSSIAN = "абвгдеёжзийклмнопрстуфхцчшщъыьэюя"
_OTHER_CYRILLIC = "ґєіїўђјљњћџѓќѕәғқңөұүһ"
_GREEK = "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώ"
_HEBREW = "אבגדהוזחטיךכלםמןנסעףפץצקרשת"
_PUNCTUATION = ".,:;!?()-/%'\"‘’“”«»–—"
_SIGNS = "[]&*+=<>@#$€£§°•·_„±×−№²³©®"
_RARE_SIGNS = "{}\\|^~`¥₪₽₹₫₴₺¢¶†‡‰™‚‹›¿¡ªº¹¼½¾…÷≤≥≠≈∞√∑∏∫∂∈→←↑↓⇒■□▪○◦►✓"
_MATHS = "∀∃∅∪∩⊂⊆⊃⊇∧∨¬≡↔⇔⊥⊤⊢∇⊕⊗∝∉"
_ACCENTS = "´¨ˆ˜ˇ˘¯˚˝¸˛"
LIGATURES = ("fi", "fl", "ff", "ffi", "ffl", "ti", "tt", "tf", "ft", "tti", "ttf", "fft", "fj", "fb", "fh", "fk", "Th")


def _both_cases(letters: str) -> str:
    return letters + "".join(capital for letter in letters if len(capital := letter.upper()) == 1)


# What it costs, in nats, to read a glyph as one of these before anything else is known.
_RARITIES = (
    (0.0, string.ascii_letters + string.digits + _both_cases(_RUSSIAN + _GREEK) + _HEBREW + ".,-"),
    (0.7, _PUNCTUATION),
    (1.2, _both_cases(_WESTERN) + "İ"),
    (1.2, LIGATURES),
    (1.5, _SIGNS),
    (2.0, _both_cases(_VIETNAMESE + _OTHER_CYRILLIC + "ϊϋΐ")),
    (3.5, _RARE_SIGNS + _MATHS),
    (5.0, _ACCENTS),
)
RARITY = {text: cost for cost, texts in reversed(_RARITIES) for text in texts}
DECIPHERED_SCRIPTS = ("Latin", "Cyrillic", "Greek", "Hebrew")
ALPHABET = tuple(sorted(RARITY))
INDEX = {text: index for index, text in enumerate(ALPHABET)}

# Drawn alike in nearly every font, so that only their neighbours tell them apart.
TWINS = (
    "AАΑ BВΒ CС EЕΕ HНΗҺ IІΙ JЈ KКΚ MМΜ NΝ OОΟ PРΡ SЅ TТΤ XХΧ YΥҮ ZΖ "
    "aа cс eе hһ iі jј oоο pр sѕ xх yу ГΓ ПΠ ФΦ ëё ËЁ ïї ÏЇΪ ÐĐ óό кκ"
)
_FIRST_TWIN = {twin: group[0] for group in TWINS.split() for twin in group}

# Told apart by a few pixels, or in some fonts not at all. Neither OCR nor a shape is strong evidence within a group.
LOOK_ALIKES = (
    "lI1|ı",
    "O0oΘ°º○◦˚",
    "-–—−_¯",
    "'‘’`´,‚",
    '"“”„˝',
    ".·•▪■",
    "3З",
    "6б",
    "x×χ",
    "^ˆ",
    "~˜",
    "Σ∑",
    "П∏",
    "vν",
)
_FAMILY = {member: group[0] for group in LOOK_ALIKES for member in group}

# Other code points for the same sign.
_SYNONYMS = {
    "µ": "μ",
    "ϵ": "є",
    "ϕ": "ф",
    "∆": "Δ",
    "‐": "-",
    "‑": "-",
    "\xad": "-",
    "―": "—",
    "‒": "–",
    "∗": "*",
    "∣": "|",
    "⁄": "/",
    "∕": "/",
}
_SYNONYMS |= {
    "′": "'",
    "″": '"',
    "●": "•",
    "∙": "·",
    "⋅": "·",
    "∼": "~",
    "ţ": "ț",
    "Ţ": "Ț",
    "־": "-",
    "׳": "'",
    "״": '"',
}


def first_twin(text: str) -> str:
    return _FIRST_TWIN.get(text, text)


def family(text: str) -> str:
    """The same for characters that are easily taken for each other."""
    twin = first_twin(text)
    return _FAMILY.get(twin, twin)


@cache
def known_as(claim: str) -> str | None:
    """The alphabet's entry for a claimed text, if it has one."""
    for form in (claim, _SYNONYMS.get(claim), unicodedata.normalize("NFKC", claim)):
        if form in INDEX:
            return form
    return None
