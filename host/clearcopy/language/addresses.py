"""Web and mail addresses that are wrapped over the end of a line."""

import re

ADDRESS = re.compile(r"://|^(?://|\W)?www\.|\w\.(?:com|org|net|gov|edu)/|@\w|^doi:|^10\.\d{4,}/")
SCHEME = re.compile(r"\W?(?:https?://|ftp://|www\.)")
MAIL = re.compile(r"\W?[\w.+-]+@[\w-]+\.[\w.-]*\w\W*")
# What no word of a sentence looks like: a path, a file's name, a query, or letters mixed with digits.
PATH_LIKE = re.compile(r"\w[/=_]\w|[a-z\d]\.[a-z\d]{2}|/$|^(?:com|org|html?|pdf)\b|[a-z][A-Z\d]|\d[A-Za-z]\w*\d")


def splits_address(left: str, right: str) -> bool:
    """`left` is the last word of a line, and `right` the first of the next."""
    if not any(map(str.isalnum, right)):
        return False
    if (scheme := SCHEME.match(left + right)) and len(left.lstrip("([<")) in range(1, scheme.end() + 1):
        return not SCHEME.match(right)
    if MAIL.fullmatch(left + right) and (left[-1] in "@_" or right[0] in "@._"):
        return True
    if SCHEME.match(right) or MAIL.fullmatch(right) or not ADDRESS.search(left) or left[-1] in ",;)":
        return False
    if left[-1] in "/_=&?#~%:@" or right[0] in "/._?&#":
        return not right[0].isupper() or bool(PATH_LIKE.search(right))
    if left[-1] == ".":  # a sentence would start with a capital, or with a note's or a reference's number
        return right[0].islower() or bool(re.match(r"\d{4,}\S|\d{5}", right)) or "/" in right
    return bool(PATH_LIKE.search(right)) and (not right[0].isupper() or "/" in right)


def is_part_of(link: str, left: str, right: str) -> bool:
    """Whether a link's address has the two in one piece, as it is printed."""
    printed = (left + right).strip("()<>[].,;")
    return bool(ADDRESS.search(printed)) and printed in link
