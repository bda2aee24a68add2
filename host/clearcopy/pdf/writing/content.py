"""The bytes of a document that MuPDF has changed."""

from typing import Any

# The level at which MuPDF drops the objects that no page uses any more.
DROP_UNUSED = 2


def content_of(document: Any, **options: Any) -> bytes:
    """MuPDF is given no path to write to: it would make the file anew without its mode, and needs a name in UTF-8."""
    return bytes(document.tobytes(garbage=DROP_UNUSED, deflate=True, **options))
