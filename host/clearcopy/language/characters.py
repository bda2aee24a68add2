"""What layout needs to know about characters, and the forms that it folds."""

import re
import unicodedata
from functools import lru_cache

# Scripts that put no spaces between words, with their punctuation. Korean does use spaces.
IDEOGRAPHIC = re.compile("[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe10-\ufe4f\uff00-\uff9f\U00020000-\U0003ffff]")
# Thai, Lao, Burmese and Khmer: a line may wrap between any two words, and a space there would end the phrase.
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")
RIGHT_TO_LEFT = re.compile("[\u05d0-\u05f4\u061b-\u064a\u066e-\u06d5\u06fa-\u08ff]")
# Right-to-left text draws each of these as the other.
MIRRORED = str.maketrans("()[]{}<>«»‹›", ")(][}{><»«›‹")
SOFT_HYPHEN = "\u00ad"

# Ligatures, Kangxi radicals, Arabic and Hebrew presentation forms, and punctuation for vertical lines.
_PRESENTATION_FORM = re.compile("[\u2f00-\u2fd5\ufb00-\ufdef\ufe10-\ufe18\ufe31-\ufe48\ufe70-\ufefc]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
# The CJK Radicals Supplement has no decompositions. These are its members that fonts share with a whole ideograph.
_RADICALS = str.maketrans(
    "⺟⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳",
    "母民虎西见角贝车長镸长门青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟",
)


@lru_cache(maxsize=8192)
def folded(text: str) -> str:
    """A glyph's text as it would be typed: one space if it is blank, empty if it stands for nothing."""
    text = _INVISIBLE.sub("", text)
    if text.isspace():
        return " "
    text = _PRESENTATION_FORM.sub(lambda form: unicodedata.normalize("NFKC", form[0]).lstrip(), text)
    return unicodedata.normalize("NFC", " ".join(text.translate(_RADICALS).split()))


@lru_cache(maxsize=8192)
def is_ideographic(text: str) -> bool:
    return bool(IDEOGRAPHIC.match(text))


def is_full_width(text: str) -> bool:
    return unicodedata.east_asian_width(text[0]) in "WF"


def reads_right_to_left(text: str) -> bool:
    """Whether most of the letters do."""
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))
