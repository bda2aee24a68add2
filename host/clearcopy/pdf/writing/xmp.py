"""What a file's XMP metadata claims about it. The standards fix these prefixes, so the rest can stay byte for byte."""

import re


def _property(name: bytes, value: bytes) -> re.Pattern[bytes]:
    """As an attribute or as an element. The group is all that comes before the value."""
    return re.compile(rb"(\b%b(?:\s*=\s*[\"']|(?:\s[^<>]*)?>)\s*)%b" % (name, value))


PDF_A_1 = _property(b"pdfaid:part", rb"1\b")
LEVEL_A = _property(b"pdfaid:conformance", rb"A\b")
PDF_X = re.compile(rb"GTS_PDFXVersion")
ANY_STANDARD = re.compile(rb"pdf(?:a|ua)id:part|GTS_PDFXVersion")
PDF_UA = re.compile(rb"""\spdfuaid:\w+\s*=\s*(["']).*?\1|<(pdfuaid:\w+)[^<>]*>[^<>]*</\2\s*>""")
PREVIEWS = re.compile(rb"<(x[am]p:(?:Thumbnails|PageInfo))\b[^<>]*(?<!/)>.*?</\1\s*>", re.DOTALL)


def names_a_standard(metadata: bytes) -> bool:
    return bool(ANY_STANDARD.search(metadata))


def allows_object_streams(metadata: bytes) -> bool:
    """PDF/A-1 and the common kinds of PDF/X rest on PDF 1.4, which has none."""
    return not (PDF_A_1.search(metadata) or PDF_X.search(metadata))


def without_tags(metadata: bytes) -> bytes:
    """For a file with text that isn't tagged. Level B of PDF/A is level A without the tags."""
    return PDF_UA.sub(b"", LEVEL_A.sub(rb"\1B", metadata))


def without_previews(metadata: bytes) -> bytes:
    """Design programs keep small pictures of the first pages there."""
    return PREVIEWS.sub(b"", metadata)
