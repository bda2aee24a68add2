"""The labels that open list items, captions and footnotes."""

import re

from clearcopy.layout.lines.line import Line
from clearcopy.model.blocks import Shift

# With the private codes that Symbol and Wingdings bullets are mapped to.
BULLET = re.compile("[•◦▪▫◾◽⦁♦❑➔■□●○◆◇‣⁃∙·►▶▸➢➤✓✔❖☐☑☒❍❏❒◉⧫★☆✗✘⇨⬧・\uf000-\uf0ff] ?(?=\\S)")
_COUNTER = r"(?:\d{1,3}|[^\W\d_]|[ivx]{2,5}|[IVX]{2,5})"
# These may as well be a dash or a number in the middle of a sentence.
LABEL = re.compile(
    rf"(?:[-–—*]|−(?= [^\W\d]{{2}})|o(?= [A-Z])|\(?{_COUNTER}\)|{_COUNTER}\."
    r"|\d{1,2}(?:\.\d{1,2}){1,4}\.?(?= [^a-zа-я%€])|\[\d{1,3}\]|[ａ-ｚ]) (?=\S)"
    r"|(?:[①-⑳]|（[\d一二三四五六七八九十]{1,2}）|[\d一二三四五六七八九十]{1,2}、) ?(?=\S)"
)
CAPTION = re.compile(
    r"(?:fig(?:ure|ura|\.)?|tab(?:le|leau|elle|ela|la|\.)|abb(?:ildung|\.)|chart|exhibit|plate|listing|rys(?:unek|\.)"
    r"|рис(?:унок|\.)|таблица|图|図|表) ?(?-i:[A-Z]{1,2}[.-]?)?[\dIVX]+(?:[.-]\d+)*[a-z]?"
    r"(?:\s[.–-]|[.–-](?!\d)|\s?[:：|—]|$|[\u4e00-\u9fff](?!.*[，。])| (?-i:[^a-zа-я(]))",
    re.IGNORECASE,
)
NOTE_MARK = re.compile(r"(?:\((?:[a-z]|\d{1,3})\) |\d{1,3}[.)]? |[*∗†‡§¶]{1,3} ?|[⁰¹²³⁴⁵⁶⁷⁸⁹]+ ?)(?=\S)")
LEADER = re.compile(r"(?:[.·…_⋯‥．・] ?){5,} ?\w{1,6}$")
# "Date: 3 May"
FIELD = re.compile(r"[^\W\d][^.,;:，。；：]{0,24}(?:: |：)")
PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p|seite|página|pagina|strona|стр|страница|第)\.? ?|[a-z]{1,2}-)?"
    r"(?:\d{1,4}|[ivx]{1,6}) ?页?(?: ?(?:/|[^\W\d]{1,3}) ?\d{1,4})?\W*",
    re.IGNORECASE,
)


def list_label_length(line: Line) -> int:
    """In chars, with the space after it; 0 if the line has none."""
    return _length_in_chars(line, BULLET.match(line.text) or LABEL.match(line.text))


def note_mark_length(line: Line) -> int:
    raised = next((at for at, char in enumerate(line.chars) if char.shift is not Shift.SUPER), 0)
    if raised:
        return raised + (line.chars[raised].text == " ")
    return _length_in_chars(line, NOTE_MARK.match(line.text))


def _length_in_chars(line: Line, label: re.Match[str] | None) -> int:
    remaining = label.end() if label else 0
    for count, char in enumerate(line.chars):
        if remaining <= 0:
            return count if remaining == 0 else 0
        remaining -= len(char.text)
    return 0
