"""Blocks as a whole file."""

import re
from collections.abc import Sequence
from html import escape

from clearcopy.export.html import to_html
from clearcopy.export.markdown import to_markdown
from clearcopy.export.notes import with_notes_linked
from clearcopy.export.text import to_text
from clearcopy.model.blocks import Block
from clearcopy.model.conversion import FileFormat

# XML holds none of these. Halves of surrogate pairs come from file names that aren't UTF-8.
UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")
# Characters. Word's properties hold no more.
LONGEST_TITLE = 255
STYLE = """body { max-width: 46em; margin: 2em auto; padding: 0 1em; font-family: sans-serif; line-height: 1.5 }
img { max-width: 100% }
pre { overflow-x: auto }
table { border-collapse: collapse; margin: 1em 0 }
td, th { border: 1px solid #999; padding: 0.2em 0.5em }"""


def to_file(
    blocks: Sequence[Block], form: FileFormat, title: str, paper: tuple[float, float], language: str = ""
) -> bytes:
    """`paper` is the width and the height of a page, in points. `language` is the one that the PDF declares."""
    title = UNWRITABLE.sub(" ", title).strip()[:LONGEST_TITLE]
    if form is FileFormat.TEXT:
        return f"{to_text(blocks)[0]}\n".encode()
    linked = with_notes_linked(blocks)
    if form is FileFormat.MARKDOWN:
        return f"{to_markdown(linked)}\n".encode()
    if form is FileFormat.HTML:
        head = f'<meta charset="utf-8">\n<title>{escape(title)}</title>\n<style>\n{STYLE}\n</style>'
        return f"<!doctype html>\n{head}\n{to_html(linked)}\n".encode()
    from clearcopy.export.word.document import to_word

    return to_word(linked, title, paper, language)
