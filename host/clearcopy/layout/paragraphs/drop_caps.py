"""Parts a dropped initial that is a word of its own from the next word. Few programs leave a space there."""

from collections import Counter
from collections.abc import Sequence

from clearcopy.language.word_lists import is_word, language_of
from clearcopy.language.words import ONE_LETTER_WORDS, WORD
from clearcopy.layout.lines.chars import Char
from clearcopy.layout.paragraphs.stanza import Stanza


def part_initials(stanzas: Sequence[Stanza]) -> None:
    """The word list decides. Where both readings are words, as in "A long", only a painted blank parts them."""
    lines = [stanza.lines[0] for stanza in stanzas if stanza.lines[0].chars[0].is_initial]
    if not lines:
        return
    language = language_of(Counter(WORD.findall(" ".join(stanza.text for stanza in stanzas).lower()))) or "en"
    for line in lines:
        initial, rest = line.chars[0], WORD.match(line.text, len(line.chars[0].text))
        if not rest or initial.text not in ONE_LETTER_WORDS[language]:
            continue
        word = rest[0].lower().partition("-")[0]
        is_name = rest[0].istitle() and len(word) > 1  # nor does a word have its second letter in capitals
        stands_alone = is_name or (is_word(word, language) and not is_word(initial.text.lower() + word, language))
        if stands_alone or initial.blank_right or line.chars[1].blank_left:
            line.chars.insert(1, Char(" ", initial.x1, initial.x1, initial.y, initial.size, -1, initial.glyph))
            line.text = "".join(char.text for char in line.chars)
