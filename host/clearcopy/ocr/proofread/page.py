"""What is checked against the ink once a page's lines are read."""

import unicodedata
from collections.abc import Sequence

from clearcopy.language.characters import is_full_width
from clearcopy.language.scripts import script_of
from clearcopy.model.glyphs import DOUBTFUL_BELOW
from clearcopy.ocr.proofread.amounts import with_amounts_like_others, with_separators_alike
from clearcopy.ocr.proofread.codes import with_codes_settled
from clearcopy.ocr.proofread.list_labels import with_labels_in_order
from clearcopy.ocr.proofread.lookalikes.settle import with_twins_settled
from clearcopy.ocr.proofread.quotes import with_quotes_alike
from clearcopy.ocr.proofread.signs import with_signs_measured, with_smudges_doubted
from clearcopy.ocr.proofread.spacing import with_spaces_measured
from clearcopy.ocr.proofread.specks import without_specks
from clearcopy.ocr.proofread.spelling.false_signs import with_signs_in_words_mended
from clearcopy.ocr.proofread.spelling.word_breaks import with_word_breaks_mended
from clearcopy.ocr.proofread.spelling.words import lexicon_of, with_words_weighed
from clearcopy.ocr.proofread.unlikely_spellings import with_oddities_doubted
from clearcopy.ocr.proofread.votes import with_votes_counted
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

# A character that is less likely than this to be right is shown as one to check.
WORTH_CHECKING = 0.88
# On a worn page the recogniser is too sure of digits, which no word list checks. Their doubt is taken to this power.
WORN_DOUBT = 0.55
# A line of lower quality is doubted as a whole: where much is skipped, what is left is seldom right.
POOR_LINE = 0.72
# Readings that nobody would want to be asked about.
AS_GOOD = ("'‘’", '"“”', "°º", "-‐", ",，", ":：", ";；", "(（", ")）", "%％", "!！", "?？", "·・•")


def proofread(lines: Sequence[OcrLine], script: str) -> list[OcrLine]:
    if script not in ("Chinese", "Japanese"):
        lines = [_without_stray_ideographs(line) for line in lines]
    if script == "Latin":
        lines = with_votes_counted(lines)
    lines = [with_spaces_measured(line) for line in with_quotes_alike(with_signs_measured(lines))]
    lexicon = lexicon_of(lines if script == "Latin" else [])
    lines = with_twins_settled(lines, lexicon)
    if script == "Latin":
        lines = with_labels_in_order(with_codes_settled(without_specks(with_signs_in_words_mended(lines, lexicon))))
        lines = with_words_weighed([with_word_breaks_mended(line, lexicon) for line in lines], lexicon)
    lines = list(map(with_smudges_doubted, with_separators_alike(with_amounts_like_others(lines))))
    return [
        line.with_words([_with_doubts(with_oddities_doubted(word), line, lexicon.is_worn) for word in line.words])
        for line in lines
    ]


def _without_stray_ideographs(line: OcrLine) -> OcrLine:
    """Out of context, as in a table's cell, a dash looks like the Chinese for one."""
    if sum(script_of(character) in ("Chinese", "Japanese") for character in line.text if character not in "一ー") > 1:
        return line

    def western(letter: Letter) -> Letter:
        text = "-" if letter.text in "一ー" else unicodedata.normalize("NFKC", letter.text)
        if not is_full_width(letter.text) or script_of(letter.text[0]) == "Hangul":
            return letter
        return letter.reading(text, letter.character.confidence if text.isascii() else 0.5)

    return line.with_words([list(map(western, word)) for word in line.words])


def _with_doubts(word: Sequence[Letter], line: OcrLine, is_worn: bool) -> list[Letter]:
    chances = [_chance(letter, line) for letter in word]
    if is_worn:
        chances = [
            1 - (1 - chance) ** WORN_DOUBT if letter.text.isdigit() else chance
            for letter, chance in zip(word, chances, strict=True)
        ]
    return [letter.reading(letter.text, _confidence(chance)) for letter, chance in zip(word, chances, strict=True)]


def _chance(letter: Letter, line: OcrLine) -> float:
    text, _, _, chance, rivals = letter.character
    if rivals:
        alike = next((group for group in AS_GOOD if text in group), "")
        chance += sum(odds for rival, odds in rivals if rival in alike or unicodedata.normalize("NFKC", rival) == text)
    return min(chance, line.quality if line.quality < POOR_LINE else 1)


def _confidence(chance: float) -> float:
    """On the scale of all glyphs, where doubt starts at another value."""
    if chance < WORTH_CHECKING:
        return chance * DOUBTFUL_BELOW / WORTH_CHECKING
    return 1 - (1 - chance) * (1 - DOUBTFUL_BELOW) / (1 - WORTH_CHECKING)
