"""Decides each twin from its ink, the recogniser's opinion and the kind of word that it stands in."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby

from clearcopy.language.characters import is_full_width
from clearcopy.ocr.proofread.lookalikes.measures import ROUNDS, STEMS, Gauge, LetterIndex
from clearcopy.ocr.proofread.lookalikes.network import odds_by_ink
from clearcopy.ocr.proofread.spelling.lexicon import Lexicon
from clearcopy.ocr.proofread.spelling.tokens import hesitated, is_sure, spelling_of
from clearcopy.ocr.read.alignment import Letter
from clearcopy.ocr.read.line import OcrLine

# Other signs that the recogniser sees in a stem or a round within a code.
STAND_INS = {"ι": "l", "ı": "l", "Ι": "I", "Ⅰ": "I", "|": "l", "Ο": "O", "ο": "o"}
# The odds that a twin is not what was read, before the ink is looked at.
IN_CODE, IN_SHORT_WORD, IN_GROUPED_NUMBER, IN_SHORT_NUMBER, IN_NUMBER = 1.0, 0.1, 0.05, 0.03, 0.001
# The ink network is never believed beyond these odds, so it can't turn a digit of an amount or a date into a letter.
INK_FLOOR = 0.002
# The recogniser's odds count with this exponent, and never as less than the floor: in codes it is sure and wrong.
RECOGNISER_WEIGHT, RECOGNISER_FLOOR = 0.35, 0.02
# The ink overrules the recogniser only by so many times its odds, and never where that had no doubt at all: on worn
# print the ink misleads. The character is then marked, and changed only if the recogniser hesitated between the two.
CLEAR_LEAD, UNHESITATING, DISPUTED = 2, 0.9988, 0.5
# Long numbers and amounts are numbers, whatever letters stand against them.
PLAINLY_A_NUMBER = re.compile(r"\d{6,}|\d+(?:[.,]\d{3})*[.,]\d\d(?!\d)")
COMPOUND = re.compile(r"\W*([^\W\d_]{3,}(?:-[^\W\d_]{3,})+)\W*")  # is no code, if its parts are words
SMALL_LETTERS = re.compile("[a-km-z]{2}[a-z]*[,.]?")  # most words, and never open
# Such as "last", "It" and "No". They are what they seem if they have so many uses in a million words.
WITH_ONE_TWIN, FAMILIAR = re.compile(r"\W?([lI][a-km-np-z]|[lI][a-km-z][a-z]+|[A-HJ-NP-Z]o)\W{0,2}"), 20
LEAST_HEIGHT = 9  # pixels of the strip; anything lower can't be measured
UNMEASURED = 0.7  # the chance that the recogniser is right about a twin in a code, when it touches its neighbour


def with_twins_settled(lines: Sequence[OcrLine], lexicon: Lexicon) -> list[OcrLine]:
    gauge = Gauge(lines)

    @cache
    def is_recognisable(twin: str) -> bool:
        """Whether the ink network knows this page's certain examples. A typewriter's 1 is an l, for one."""
        odds = [odds_by_ink(gauge.measure(place))[twin] for place in gauge.certain_places(twin)]
        return sum(chance < 0.5 for chance in odds) <= len(odds) / 3

    settled = []
    for row, line in enumerate(lines):
        words = [list(word) for word in line.words]
        for column, word in enumerate(words):
            if _is_ordinary(word, lexicon):
                continue
            for index, openness in enumerate(_openness_of_letters(word)):
                read = STAND_INS.get(word[index].text, word[index].text)
                if openness and read in set(ROUNDS + STEMS):
                    if read == "O" and not is_recognisable("0"):
                        continue
                    if (read in "01l" and not is_recognisable(read)) or (read == "0" and openness == IN_SHORT_NUMBER):
                        openness = IN_NUMBER
                    word[index] = _settled(word[index], openness, gauge, LetterIndex(row, column, index))
        settled.append(line.with_words(words))
    return settled


def _is_ordinary(word: Sequence[Letter], lexicon: Lexicon) -> bool:
    text = spelling_of(word)
    if SMALL_LETTERS.fullmatch(text):
        return True
    if compound := COMPOUND.fullmatch(text):
        return all(map(lexicon.is_listed, compound[1].split("-")))
    plain = WITH_ONE_TWIN.fullmatch(text)
    return plain is not None and is_sure(word) and lexicon.uses(plain[1]) > FAMILIAR


def _openness_of_letters(word: Sequence[Letter]) -> list[float]:
    """Chinese and Japanese have no spaces, so a code ends at the next full-width character."""
    runs = [list(run) for _, run in groupby(word, lambda letter: is_full_width(letter.text))]
    openness = [each for run in runs for each in [_openness("".join(letter.text for letter in run))] * len(run)]
    text = "".join(letter.text[0] for letter in word)
    # Between the slashes of a reference, or after a label's colon, a part that is all digits is a number.
    for part in re.finditer(r"(?:^|(?<=[/:]))\d{2,}(?=/|\W*$)", text):
        openness[part.start() : part.end()] = [min(openness[part.start()], IN_SHORT_NUMBER)] * len(part[0])
    for part in PLAINLY_A_NUMBER.finditer(text):
        openness[part.start() : part.end()] = [min(openness[part.start()], IN_NUMBER)] * len(part[0])
    if word[0].text in "lI" and len(word) > 2:  # a name that starts with I looks like any word
        openness[0] = openness[0] or IN_SHORT_WORD
    return openness


def _openness(text: str) -> float:
    core = re.sub(r"^\W+|\W+$", "", text)
    if not core or re.search(r"[^\W\d_a-zA-Z]", core.translate(dict.fromkeys(map(ord, STAND_INS)))):
        return 0
    if re.fullmatch(r"[\d\W]+", core):
        if re.fullmatch(r"\d+(-\d+)+", core):
            return IN_GROUPED_NUMBER
        return IN_SHORT_NUMBER if re.fullmatch(r"\d{2,4}[.,;]?", text) else IN_NUMBER
    if re.search(r"\d", core):
        return IN_SHORT_WORD if re.search(r"[a-km-np-z]{2}", core) else IN_CODE
    if not core.isascii() or re.search(r"[a-km-z]{2}|[a-km-z]l|l[a-km-z]|['’]", core):
        return 0
    return IN_SHORT_WORD if len(core) < 4 or "-" in core or "l" in core else 0


def _settled(letter: Letter, openness: float, gauge: Gauge, place: LetterIndex) -> Letter:
    read = STAND_INS.get(letter.text, letter.text)
    if not letter.apart or letter.box.height < LEAST_HEIGHT:
        is_open = openness == IN_CODE and read != "/"
        return letter.reading(read, min(letter.character.confidence, UNMEASURED)) if is_open else letter
    group = ROUNDS if read in ROUNDS else STEMS
    by_ink = odds_by_ink(gauge.measure(place))
    by_recogniser = {**dict(letter.character.rivals), read: letter.character.confidence}
    odds = {
        twin: (by_ink[twin] + INK_FLOOR)
        * (by_recogniser.get(twin, 0) + RECOGNISER_FLOOR) ** RECOGNISER_WEIGHT
        * (1 if twin == read else openness)
        for twin in group
    }
    best = max(odds, key=odds.__getitem__)
    elsewhere = sum(chance for rival, chance in letter.character.rivals if STAND_INS.get(rival, rival) not in group)
    chance = (1 - elsewhere) * odds[best] / sum(odds.values())
    if best != read and (letter.character.confidence > UNHESITATING or odds[best] < CLEAR_LEAD * odds[read]):
        return letter.reading(best if hesitated(letter, best) else read, DISPUTED)
    return letter.reading(best, chance)
