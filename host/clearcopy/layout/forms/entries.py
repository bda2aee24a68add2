"""Lays a form out: each label with its value on one line."""

import re
from collections.abc import Sequence

from clearcopy.layout.directed_text import DirectedText, Region
from clearcopy.layout.lines.directions import directions
from clearcopy.layout.lines.line import Line, lines_of, rows_of
from clearcopy.layout.paragraphs.breaks import stanzas_of
from clearcopy.layout.paragraphs.stanza import Stanza
from clearcopy.model.forms import Form
from clearcopy.model.glyphs import BLANK, TICKED, UNTICKED
from clearcopy.model.hints import Hints
from clearcopy.model.page import Page

# Lines. More in one box are a section of the form, or a declaration.
LONGEST_LABEL = 4
SIGN = re.compile(f"{BLANK}|[{TICKED}{UNTICKED}]")


def form_region(page: Page, form: Form, hints: Hints) -> Region:
    region: Region = []
    for entry in form.entries:
        label, value = (_lines(page, own, hints) for own in entry)
        if len(label) > LONGEST_LABEL or any(SIGN.search(line.text) for line in label[:-1]) or _has_options(label[1:]):
            stanzas = stanzas_of(label)
            if len(value) == 1:
                stanzas[-1].lines += value
            elif value:
                stanzas.append(_stanza(value, keeps_lines=True))
        elif len(value) > 1:
            stanzas = [_stanza(label), _stanza(value, keeps_lines=True)]
        else:
            stanzas = [_stanza(label + value)]
        for stanza in stanzas:
            stanza.is_set_off = False  # so that it never goes on with the box before it
        region += stanzas
    return region


def _has_options(lines: Sequence[Line]) -> bool:
    return any(line.text[0] in (TICKED, UNTICKED) for line in lines)


def _lines(page: Page, glyphs: Sequence[int], hints: Hints) -> list[Line]:
    texts = (DirectedText(direction, hints) for direction in directions(page.glyphs, glyphs))
    return [line for text in texts for line in lines_of(rows_of(text.fragments))]


def _stanza(lines: list[Line], keeps_lines: bool = False) -> Stanza:
    return Stanza(lines, min(line.start for line in lines), max(line.end for line in lines), keeps_lines=keeps_lines)
