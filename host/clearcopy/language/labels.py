"""What list items, captions, notes, fields and page numbers look like."""

import re

# With the private codes that Symbol and Wingdings bullets are mapped to.
_BULLETS = "•◦▪▫◾◽⦁♦➔■□●○◆◇‣⁃∙·►▶▸➢➤❖❍◉⧫⇨⬧・\uf000-\uf0ff"
# These start an item in prose, but in a table they are a cell's value.
_TICKS = "✓✔✗✘☐☑☒❑❏❒★☆"
BULLET = re.compile(f"[{_BULLETS}]")
BULLETED = re.compile(f"[{_BULLETS}{_TICKS}] ?(?=\\S)")

_TABLE_WORDS = r"tab(?:le|leau|elle|ella|ela|la|el|\.)|cuadro|таблица|表"
_FIGURE_WORDS = (
    r"fig(?:ure|ura|\.)?|abb(?:ildung|\.)|chart|exhibit|plate|listing|algorithm|rys(?:unek|\.)|рис(?:унок|\.)|图|図"
)
TABLE_WORD = re.compile(_TABLE_WORDS, re.IGNORECASE)
# "Table 3", which may as well begin a sentence.
CAPTION_NUMBER = re.compile(rf"(?:{_TABLE_WORDS}|{_FIGURE_WORDS}) ?(?-i:[A-Z]{{1,2}})?[.-]?[\dIVX]+", re.IGNORECASE)
# The same, followed by a stop or a capital.
CAPTION = re.compile(
    CAPTION_NUMBER.pattern + r"(?:[.-]\d+)*[a-z]?(?:\s[.–-]|[.–-](?!\d)|\s?[:：|—]|$| (?-i:[^a-zа-я(]))",
    re.IGNORECASE,
)

_COUNTER = r"(?:\d{1,3}|[^\W\d_]|[ivx]{2,5}|[IVX]{2,5})"
# These may as well be a dash or a number in the middle of a sentence.
LABEL = re.compile(
    rf"(?:[-–—*](?! [-–—*] )|−(?= [^\W\d]{{2}})|o(?= [A-Z])|\(?{_COUNTER}\)|{_COUNTER}\."
    r"|\d{1,2}(?:\.\d{1,2}){1,4}\.?(?= [^a-zа-я%€])|\[\d{1,3}\]) (?=\S)"
    r"|(?:[①-⑳]|（[\d一二三四五六七八九十]{1,2}）|[\d一二三四五六七八九十]{1,2}、) ?(?=\S)"
)
NOTE_MARK = re.compile(r"(?:\((?:[a-z]|\d{1,3})\) |\d{1,3}[.)]? |[*∗†‡§¶]{1,3} ?|[⁰¹²³⁴⁵⁶⁷⁸⁹]+ ?)(?=\S)")
LEADER = re.compile(r"(?:[.·…_⋯‥．・] ?){5,} ?\w{1,6}$")
# A rule that is typed, with the x that ends it in a court's caption.
TYPED_RULE = re.compile(r"(?:[-=*–—] ?){8,}[xX]?")
# "Date: 3 May"
FIELD = re.compile(r"[^\W\d][^.,;:，。；：]{0,24}(?:: |：)")
PAGE_NUMBER = re.compile(
    r"\W*(?:(?:page|p|seite|página|pagina|strona|стр|страница|第)\.? ?|[a-z]{1,2}-)?"
    r"(?:\d{1,4}|[ivx]{1,6}) ?页?(?: ?(?:/|[^\W\d]{1,3}) ?\d{1,4})?\W*",
    re.IGNORECASE,
)
# What starts a note under a table.
NOTE = re.compile(r"(sources?|notes?|quelle|fuente|fonte)\b ?[:.]|[*†‡]+ ?\w", re.I)
# Words which say that a table goes on.
CONTINUED = re.compile(
    r"\b(continue[ds]|cont[.'’]d?|contd|suite|fortsetzung|continuaci[óo]n|continua(ção)?|segue|vervolg|продолжение)\b"
    r"|续|続",
    re.I,
)
