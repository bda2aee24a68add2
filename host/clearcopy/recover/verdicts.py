"""Puts what was found about fonts and pages into words."""

from collections.abc import Sequence
from dataclasses import replace

from clearcopy.messages.translation import say
from clearcopy.model.diagnosis import FontDiagnosis, PageDiagnosis, Verdict
from clearcopy.model.glyphs import Source
from clearcopy.pdf.drawing import Drawing, FontFacts
from clearcopy.recover.claims import Fit
from clearcopy.recover.fonts.findings import Findings, FontFault
from clearcopy.recover.specimens import UNKNOWN, Specimen

AS_IT_IS = "Its text is used as it is."
BY_OCR = "It is read by OCR."
REMEDIES = {
    Source.FONT: "The font's own tables give the text.",
    Source.EXTRACTOR: "The other extractor gives the text.",
    Source.DECIPHERED: "The glyphs are deciphered from their shapes.",
    Source.LAYER: "What can't be read is marked as doubtful.",
}


def of_font(facts: FontFacts, findings: Findings, drawn: Sequence[Specimen]) -> tuple[FontDiagnosis, FontFault]:
    inked = [specimen for specimen in drawn if specimen.ink]
    wrong = [s for s in inked if s.needs_ocr or s.meaning.text != s.font_glyph.claim or s.meaning.text == UNKNOWN]
    name, fault = facts.name or "(unnamed)", _fault(facts, findings, wrong)
    if not fault.holds:
        return FontDiagnosis(name, Verdict.HEALTHY, fault.sentence, AS_IT_IS), fault
    missing = sum(findings.fits[specimen] is Fit.MISSING for specimen in wrong)
    counts = [f"{missing} of its {len(inked)} glyphs have no text"] * bool(missing)
    counts += [f"{len(wrong) - missing} of its {len(inked)} glyphs have the wrong text"] * (len(wrong) > missing)
    remedies = dict.fromkeys(BY_OCR if specimen.needs_ocr else REMEDIES[specimen.meaning.source] for specimen in wrong)
    return FontDiagnosis(name, Verdict.BROKEN, ", and ".join(counts) + ".", " ".join(remedies)), fault


def _fault(facts: FontFacts, findings: Findings, wrong: Sequence[Specimen]) -> FontFault:
    if not wrong:
        return FontFault.SOUND if facts.embedded else FontFault.NOT_EMBEDDED
    if findings.symbols.issuperset(wrong):
        return FontFault.SYMBOLS
    lacks_text = any(findings.fits[specimen] is Fit.MISSING for specimen in wrong)
    # A font with no text may fail the check on a later rung, which is not what broke it.
    if lacks_text and findings.lie in (None, FontFault.FAILED_THE_CHECK):
        return FontFault.MISSING_TEXT
    return findings.lie or FontFault.SOME_WRONG


def of_page(
    drawing: Drawing, fonts: Sequence[FontDiagnosis], is_scan: bool, has_layer: bool, needs_ocr: bool
) -> PageDiagnosis:
    broken = [font for font in fonts if font.verdict is Verdict.BROKEN]
    compared = "It is compared with OCR, and replaced where it is wrong."
    if not drawing.has_ink:
        verdict, reason, remedy = _by_stand_in(drawing, is_scan, compared)
    elif is_scan and has_layer:
        verdict, reason, remedy = (
            Verdict.SCANNED,
            say("It is a picture with a text layer from another program."),
            compared,
        )
    elif is_scan:
        verdict, reason, remedy = Verdict.SCANNED, say("It is a picture of the page."), BY_OCR
    elif broken:
        verdict, reason = (
            Verdict.BROKEN,
            say("Its font would copy wrongly.")
            if len(fonts) == 1
            else say("{broken} of its {all} fonts would copy wrongly.", broken=len(broken), all=len(fonts)),
        )
        remedy = " ".join(dict.fromkeys(font.remedy for font in broken))
    elif needs_ocr and not fonts:
        verdict, reason, remedy = Verdict.SCANNED, say("It has no text, only outlines or pictures."), BY_OCR
    elif needs_ocr:
        verdict, reason = Verdict.HEALTHY, "Its fonts are sound, and its artwork may hold more text."
        remedy = f"{AS_IT_IS} The artwork is read by OCR."
    else:
        verdict, reason, remedy = (
            Verdict.HEALTHY,
            "Its text matches what it shows." if fonts else "It is blank.",
            AS_IT_IS,
        )
    return PageDiagnosis(drawing.number, verdict, reason, remedy, tuple(fonts))


def of_picture(drawing: Drawing) -> PageDiagnosis:
    return PageDiagnosis(drawing.number, Verdict.SCANNED, "It is taken for a picture, as was asked.", BY_OCR)


def without_ocr(page: PageDiagnosis) -> PageDiagnosis:
    off = "What only OCR could read is left unread."
    fonts = tuple(replace(font, remedy=off) if BY_OCR in font.remedy else font for font in page.fonts)
    return replace(page, remedy=off if "OCR" in page.remedy else page.remedy, fonts=fonts)


def cut_off(page: PageDiagnosis) -> PageDiagnosis:
    reason = say("The file is cut off, and some or all of this page is missing.")
    return replace(page, verdict=Verdict.BROKEN, reason=reason, remedy="Download the file again.")


def _by_stand_in(drawing: Drawing, is_scan: bool, remedy: str) -> tuple[Verdict, str, str]:
    unmapped = sum(not mark.font_glyph.claim for mark in drawing.marks) > len(drawing.marks) / 20
    verdict = Verdict.SCANNED if is_scan else Verdict.BROKEN if unmapped else Verdict.HEALTHY
    return verdict, say("MuPDF can't read it, so PDFium gives its text."), remedy
