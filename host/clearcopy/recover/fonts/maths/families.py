"""What a font's name tells: whether it is for maths, and which variant its letters are."""

import re
from functools import cache

from clearcopy.model.maths import Variant

_MATHS_FONT = re.compile(
    r"math(?!ias|ild)|^(cm(mi|b?sy|ex|br(mi|sy))|ms[abxy]m|eu([rfs][mb]|ex)|rsfs|bbm|bbold|ds(rom|ss)|stmary|wasy|lasy|esint"
    r"|[rn]?[tp]xb?(mi|sy|ex)|r[tp]x(r|b|ss)$|r?mt2?b?(mi|sy|ex)|bl(ex|sy)|mnsymbol|fdsymbol|katex_|mjx|kp-+m-|zeu[rse]"
    r"|stix(size|integrals|nonunicode|variants)|mt-?extra|euclid(symbol|extra|fraktur)|boondox|bdx)",
    re.I,
)
# People pick ± and μ from such a font by hand. Only an equation editor takes from it what is on the keyboard too.
_SYMBOL_FONT = re.compile(r"^(open|standard)?sym(bol|l)|^stix", re.I)
_EDITOR_SIGNS = frozenset("=+<>^()[]{}∑∏∫√∂∈")
_VARIANTS = tuple(
    (re.compile(pattern, re.I), variant)
    for pattern, variant in (
        (r"^(ms[by]m|[tp]xb?syb|bbm|bbold|ds(rom|ss))|blackboard|doublestruck|_ams|mathbb|-m-syb", Variant.BLACKBOARD),
        (r"^(euf[mb]|[tp]xb?mia)|frak|^kp-+m-(regular|medium)", Variant.FRAKTUR),
        (
            r"^(cm(br|b)?sy|eus[mb]|rsfs|[tp]xb?sys?$|mt2?b?sy)|math.*(symbols|-sy|script|cal)|callig|caligr|_script|-m-sy-",
            Variant.SCRIPT,
        ),
        (r"^(cmmib|eurb|r?[tp]xbmi|r?mt2?(mib|bmi))|mathitalic\d*-bold", Variant.BOLD_ITALIC),
        (r"^(cm(br)?mi|eurm|r?[tp]xmi|r?mt2?mi)|math-?ital|-m-italic|math.*-(it|letters)", Variant.ITALIC),
        (r"^(cmss|sfss|sf-|bdxsf)|sans|sanl|helvet|arial", Variant.SANS),
    )
)


@cache
def is_maths_font(name: str) -> bool:
    return bool(_MATHS_FONT.search(name))


def is_symbol_font(name: str) -> bool:
    return bool(_SYMBOL_FONT.search(name))


def sets_maths(name: str, text: str) -> bool:
    """Whether this glyph of this font shows that a formula was set here."""
    return is_maths_font(name) or (text in _EDITOR_SIGNS and is_symbol_font(name))


@cache
def variant_of(name: str) -> Variant:
    """Of its Latin letters."""
    return next((variant for pattern, variant in _VARIANTS if pattern.search(name)), Variant.UPRIGHT)
