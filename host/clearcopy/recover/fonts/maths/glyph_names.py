"""The glyph names of TeX's maths fonts and their kin, where Adobe's list lacks them or means another sign."""

import re

from clearcopy.language.maths_signs import styled
from clearcopy.model.maths import Variant


def _table(entries: str) -> dict[str, str]:
    words = entries.split()
    return dict(zip(words[::2], words[1::2], strict=True))


# These come in several sizes, such as "parenleftBigg", "summationdisplay" and "hatwider".
_SIZED = _table("""
    parenleft ( parenright ) bracketleft [ bracketright ] braceleft { braceright } floorleft ⌊ floorright ⌋
    ceilingleft ⌈ ceilingright ⌉ angbracketleft ⟨ angbracketright ⟩ angleleft ⟨ angleright ⟩ dblbracketleft ⟦
    dblbracketright ⟧ llbracket ⟦ rrbracket ⟧ slash / backslash \\ radical √ hat ˆ tilde ˜ caron ˇ check ˇ
    summation ∑ product ∏ coproduct ∐ integral ∫ contintegral ∮ iinteg ∬ iiinteg ∭ dblintegral ∬ tplintegral ∭
    dblcontinteg ∯ union ⋃ intersection ⋂ unionmulti ⨄ unionsq ⨆ logicaland ⋀ logicalor ⋁ circledot ⨀ circleplus ⨁
    circlemultiply ⨂ bar | bardbl ‖
""")
_SIZE = re.compile(r"(.+?)(?:[bB]ig+|text|display|disp|wide(?:r|st)?|low)\d*")
# The pieces of what is taller or wider than any one glyph.
_PIECES = _table("""
    parenlefttp ⎛ parenleftex ⎜ parenleftbt ⎝ parenrighttp ⎞ parenrightex ⎟ parenrightbt ⎠ bracketlefttp ⎡
    bracketleftex ⎢ bracketleftbt ⎣ bracketrighttp ⎤ bracketrightex ⎥ bracketrightbt ⎦ bracelefttp ⎧ braceleftmid ⎨
    braceleftbt ⎩ braceex ⎪ bracerighttp ⎫ bracerightmid ⎬ bracerightbt ⎭ vextendsingle | vextenddouble ‖ barex |
    bardblex ‖ arrowvertex | arrowvertexdbl ‖ radicalbt √ radicalvertex ⏐ radicalvertext ⏐ radicaltp ⏐ integraltp ⌠
    integralex ⎮ integralbt ⌡ bracehtipdownleft ⏞ bracehtipdownright ⏞ bracehtipupleft ⏟ bracehtipupright ⏟ arrowtp ↑
    arrowbt ↓ arrowdbltp ⇑ arrowdblbt ⇓ mapsto ↦ mapstochar ↦ arrowhookleft ↪ arrowhookright ↩ negationslash \u0338
    bracehext ⎵ hookrightchar ↪ hookleftchar ↩ arrowvert | arrowvertdbl ‖ leftrightline − Leftrightline = dcurlyleft ⏟
    dcurlymid ⏟ dcurlyright ⏟ ucurlyleft ⏞ ucurlymid ⏞ ucurlyright ⏞ udcurlymod ⎵ vec \u20d7 dotacc ˙ ddotacc ¨
    integraldisplaydouble ∬ integraltextdouble ∬ integraldisplaytriple ∭ integraltexttriple ∭ horizontal −
    vector \u20d7 axisshort − arrowaxisright → arrowaxisleft ← arrowhorizex −
""")
_SIGNS = _table("""
    epsilon1 ϵ theta1 ϑ pi1 ϖ rho1 ϱ sigma1 ς Delta Δ Omega Ω mu μ lscript ℓ dotlessj ȷ star ⋆ flat ♭ natural ♮ sharp ♯
    slurbelow ⌣ slurabove ⌢ arrowlefttophalf ↼ arrowleftbothalf ↽ arrowrighttophalf ⇀ arrowrightbothalf ⇁
    triangleright ▷ triangleleft ◁ diamondmath ⋄ minusplus ∓ circleminus ⊖ circledivide ⊘ circledot ⊙ circlecopyrt ◯
    openbullet ∘ equivasymptotic ≍ precedesequal ⪯ followsequal ⪰ lessmuch ≪ greatermuch ≫ follows ≻ arrownortheast ↗
    arrowsoutheast ↘ arrownorthwest ↖ arrowsouthwest ↙ similarequal ≃ prime ′ owner ∋ triangle △ triangleinv ▽
    Rfractur ℜ Ifractur ℑ latticetop ⊤ unionmulti ⊎ turnstileleft ⊢ turnstileright ⊣ floorleft ⌊ floorright ⌋
    ceilingleft ⌈ ceilingright ⌉ angbracketleft ⟨ angbracketright ⟩ angleleft ⟨ angleright ⟩ bardbl ∥ arrowbothv ↕
    arrowdblbothv ⇕ wreathproduct ≀ coproduct ⨿ nabla ∇ unionsq ⊔ intersectionsq ⊓ subsetsqequal ⊑ supersetsqequal ⊒
    squaredot ⊡ squareplus ⊞ squaremultiply ⊠ squareminus ⊟ square □ squaresolid ■ harpoonleftright ⇌
    harpoonrightleft ⇋ forces ⊩ forcesbar ⊪ satisfies ⊨ dblarrowheadright ↠ dblarrowheadleft ↞ dblarrowleft ⇇
    dblarrowright ⇉ harpoonupright ↾ arrowtailright ↣ arrowtailleft ↢ arrowparrleftright ⇆ arrowparrrightleft ⇄
    squiggleright ⇝ leadsto ⇝ followsorequal ≿ precedesorequal ≾ greaterorsimilar ≳ lessorsimilar ≲
    greaterorapproxeql ⪆ lessorapproxeql ⪅ multimap ⊸ equalsdots ≑ defines ≜ precedesorcurly ≼ followsorcurly ≽
    lessdblequal ≦ greaterdblequal ≧ lessorequalslant ⩽ greaterorequalslant ⩾ lessorgreater ≶ greaterorless ≷
    equaldotrightleft ≓ equaldotleftright ≒ squareimage ⊏ squareoriginal ⊐ trianglerightequal ⊵ triangleleftequal ⊴
    trianglesolid ▲ check ✓ orunderscore ⊻ nand ⊼ measuredangle ∡ smile ⌣ frown ⌢ subsetdbl ⋐ supersetdbl ⋑
    subsetdblequal ⫅ supersetdblequal ⫆ muchless ⋘ muchgreater ⋙ fork ⋔ dotplus ∔ revsimilar ∽ complement ∁ intercal ⊺
    circlering ⊚ circleasterisk ⊛ notlessequal ≰ notgreaterequal ≱ notfollows ⊁ notsimilar ≁ notapproxequal ≇
    subsetnoteql ⊊ supersetnoteql ⊋ subsetornoteql ⊊ supersetornoteql ⊋ notsubsetoreql ⊊ notsupersetoreql ⊋
    notsubseteql ⊈ notsuperseteql ⊉ notbar ∤ notturnstile ⊬ notsatisfies ⊭ notarrowleft ↚ notarrowright ↛
    notdblarrowleft ⇍ notdblarrowright ⇏ notdblarrowboth ⇎ notexistential ∄ equalorsimilar ≂ beth ℶ multicloseleft ⋉
    multicloseright ⋊ barshort ∣ parallelshort ∥ integerdivide ∖ approxorequal ≊ Digamma ϝ planckover2pi ℏ
    planckover2pi1 ℏ doteq ≐ simequal ≅ nequal ≠ nequivalence ≢ nsimilar ≁ napproxequal ≉ npropersubset ⊄
    npropersuperset ⊅ nsimilarequal ≄ nelement ∉ nowner ∌ colonequal ≔ equalcolon ≕ dblbracketleft ⟦ dblbracketright ⟧
    llbracket ⟦ rrbracket ⟧ lhd ⊲ rhd ⊳ unlhd ⊴ unrhd ⊵ Box □ Diamond ◊ apprle ≲ apprge ≳ sqsubset ⊏ sqsupset ⊐
""")
_STYLED_LETTER = (
    (re.compile(r"bb([A-Za-z])|([A-Za-z])bbb?"), Variant.BLACKBOARD),
    (re.compile(r"cal([A-Z])|([A-Z])(?:cal|scr)"), Variant.SCRIPT),
    (re.compile(r"([A-Za-z])frak"), Variant.FRAKTUR),
    (re.compile(r"([A-Za-z])(?:1|alt)"), Variant.UPRIGHT),
)


def extension_sign(name: str) -> str:
    """For the names that only a font of large signs has. Empty for any other."""
    sized = _SIZE.fullmatch(name)
    return _PIECES.get(name) or _SIZED.get(sized[1] if sized else "", "")


def named_sign(name: str) -> str:
    """What a maths font means by a glyph's name. Empty if the name tells nothing."""
    stem = name.partition(".")[0]
    if sign := extension_sign(stem) or _SIGNS.get(stem):
        return sign
    for pattern, variant in _STYLED_LETTER:
        if found := pattern.fullmatch(stem):
            return styled(found[1] or found[2], variant)
    from fontTools import agl

    return str(agl.toUnicode(stem.removesuffix("oldstyle")))
