"""Blocks as a whole file."""

from collections.abc import Sequence
from html import escape

from clearcopy.conversion import FileFormat
from clearcopy.export.html import to_html
from clearcopy.export.markdown import to_markdown
from clearcopy.export.notes import with_notes_linked
from clearcopy.export.text import to_text
from clearcopy.layout.blocks import Block

STYLE = """body { max-width: 46em; margin: 2em auto; padding: 0 1em; font-family: sans-serif; line-height: 1.5 }
img { max-width: 100% }
pre { overflow-x: auto }
table { border-collapse: collapse; margin: 1em 0 }
td, th { border: 1px solid #999; padding: 0.2em 0.5em }"""


def to_file(blocks: Sequence[Block], form: FileFormat, title: str, paper: tuple[float, float]) -> bytes:
    """`paper` is the width and the height of a page, in points."""
    if form is FileFormat.TEXT:
        return f"{to_text(blocks)[0]}\n".encode()
    linked = with_notes_linked(blocks)
    if form is FileFormat.MARKDOWN:
        return f"{to_markdown(linked)}\n".encode()
    if form is FileFormat.HTML:
        head = f'<meta charset="utf-8">\n<title>{escape(title)}</title>\n<style>\n{STYLE}\n</style>'
        return f"<!doctype html>\n{head}\n{to_html(linked)}\n".encode()
    from clearcopy.export.word.document import to_word

    return to_word(linked, title, paper)
