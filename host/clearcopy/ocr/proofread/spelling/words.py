"""Mends or marks words that no list knows, and clears those whose doubtful letters can make no other word."""

import math
from collections.abc import Sequence

import numpy as np

from clearcopy.model.geometry import Box
from clearcopy.ocr.engines.choice import built_in_chances, skimmed
from clearcopy.ocr.proofread.spelling.confusions import other_spellings
from clearcopy.ocr.proofread.spelling.lexicon import Lexicon
from clearcopy.ocr.proofread.spelling.respelling import GUESSED, cleared, doubted, guessed, respelt
from clearcopy.ocr.proofread.spelling.tokens import SURE, Token, is_sure, spelling_of, tokens_in
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

# The lists hold most pairs of letters. One that is used more often in a million words is really a word.
COMMON_PAIR = 20
MOST_RIVALS = 8
ANY_EDIT = 0.01  # the odds of each edit that would make a doubtful string into a word of the same page
WORTH_A_LOOK = 0.02  # the odds of all rivals together from which the word is read again
STRETCH = 1.15  # of the second look
SECONDED = 10  # times the odds of another spelling, if the skimmer reads that
NO_LIKENESS = 1e-6  # where no spelling has this chance, the second look saw something else altogether
# The least odds, by the ink alone, on which a word is mended, a name is, and either is without a mark.
TO_MEND, TO_MEND_A_NAME, BEYOND_DOUBT = 0.002, 0.02, 0.1
# The chance from which another spelling replaces the word, and below which the word is marked.
LIKELY, UNSETTLED = 0.6, 0.85
SHORT = 3  # letters; a word with a capital and no more may well be an abbreviation
LONG = 8  # letters; few names are so long and yet one letter away from a word
# An unlisted word in small letters, or any on a worn page, is marked unless each letter has this confidence.
FLAWLESS = 0.97


def lexicon_of(lines: Sequence[OcrLine]) -> Lexicon:
    words = [token.letters_in(lines) for token in tokens_in(lines) if not token.before + token.after]
    return Lexicon(
        [spelling_of(word) for word in words if is_sure(word)],
        [spelling_of(word) for word in words if not is_sure(word)],
    )


def with_words_weighed(lines: Sequence[OcrLine], lexicon: Lexicon) -> list[OcrLine]:
    words = [[list(word) for word in line.words] for line in lines]
    for token in reversed(list(tokens_in(lines))):
        weighed = _weighed(token.letters_in(lines), token, lines[token.row], lexicon)
        words[token.row][token.word][token.start : token.end] = weighed
    return [line.with_words(own) for line, own in zip(lines, words, strict=True)]


def _weighed(letters: list[Letter], token: Token, line: OcrLine, lexicon: Lexicon) -> list[Letter]:
    def whole(spelling: str) -> str:
        return token.before + spelling + token.after

    read = spelling_of(letters)
    is_word = _is_word(whole(read), lexicon)
    is_compound = bool(token.before + token.after) and not is_word and lexicon.is_listed(read)
    if is_compound or (is_word and is_sure(letters)):
        return letters
    others = {
        spelling: odds
        for spelling, odds in other_spellings(letters).items()
        if lexicon.is_listed(whole(spelling)) or lexicon.times_seen(whole(spelling))
    }
    if not (is_word or is_sure(letters) or token.before + token.after):
        others = {spelling: ANY_EDIT**edits for spelling, edits in lexicon.seen_like(read).items()} | others
    weights = {spelling: lexicon.weight(whole(spelling)) for spelling in others}
    rivals = sorted(others, key=lambda spelling: -others[spelling] * weights[spelling])[:MOST_RIVALS]
    weights[read] = lexicon.weight(whole(read), counts_itself=is_sure(letters))
    odds = {read: 1.0} | {spelling: others[spelling] for spelling in rivals}

    def merit(spelling: str) -> float:
        return float(odds[spelling] ** lexicon.trust * weights[spelling])

    if sum(map(merit, rivals)) > WORTH_A_LOOK * merit(read):
        odds = _after_second_look(odds, letters, line)
    best = max(odds, key=merit)
    chance = merit(best) / sum(map(merit, odds))
    is_name = read[0].isupper() and len(read) < LONG and not lexicon.times_seen(best)
    # Where the page surely has both spellings and no list has either, one is no better than the other.
    is_a_draw = not _is_word(whole(best), lexicon) and lexicon.times_seen(whole(read)) > is_sure(letters)
    if (
        best != read
        and not is_a_draw
        and chance > (LIKELY if len(read) > SHORT or not is_name else SURE)
        and odds[best] ** lexicon.trust > (TO_MEND_A_NAME if is_name else TO_MEND)
    ):
        return respelt(letters, best, chance if odds[best] > BEYOND_DOUBT else min(chance, GUESSED))
    if best != read or chance < UNSETTLED:
        return doubted(letters, max(rivals, key=merit))
    if is_word:
        return cleared(letters, chance)
    return (
        _with_weakest_doubted(letters) if lexicon.language and (whole(read).islower() or lexicon.is_worn) else letters
    )


def _is_word(spelling: str, lexicon: Lexicon) -> bool:
    return lexicon.uses(spelling) > (COMMON_PAIR if len(spelling) == 2 else 0)


def _after_second_look(odds: dict[str, float], letters: Sequence[Letter], line: OcrLine) -> dict[str, float]:
    """The word is read again by itself, and each spelling is scored on it. The two looks count alike."""
    box, margin = Box.around(letter.box for letter in letters), len(line.strip.picture) // 4
    word = line.strip.picture[:, max(int(box.x0) - 2, 0) : int(box.x1) + 2]
    word = np.pad(word, ((0, 0), (margin, margin)), constant_values=255)
    chances = built_in_chances(word, list(odds), STRETCH)
    if max(chances) < NO_LIKENESS:
        return odds
    of_read = max(chances[0], NO_LIKENESS**2)
    odds = {text: math.sqrt(odds[text] * chance / of_read) for text, chance in zip(odds, chances, strict=True)}
    if (skim := "".join(each.text for each in skimmed([word])[0])) in list(odds)[1:]:
        odds[skim] *= SECONDED
    return odds


def _with_weakest_doubted(letters: list[Letter]) -> list[Letter]:
    weakest = min(letters, key=lambda letter: letter.character.confidence)
    if weakest.character.confidence > FLAWLESS:
        return letters
    return [guessed(letter, letter.text) if letter is weakest else letter for letter in letters]
