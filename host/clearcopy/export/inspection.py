"""An inspection as one web page: the decisions drawn over the PDF's picture, and their reasons beside it."""

import base64
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files

from clearcopy.model.geometry import Box
from clearcopy.model.glyphs import DOUBTFUL_BELOW, Source
from clearcopy.model.inspection import InspectedDecision, InspectedFont, Inspection, Trial, Why

# Each layer's name, and whether it shows at first.
LAYERS = {
    "glyphs": True,
    "areas": True,
    "lines": False,
    "paragraphs": True,
    "order": True,
    "gutters": True,
    "tables": True,
}
# Characters of a line that are enough to find it on the page.
QUOTED = 48


def to_web_page(found: Inspection, png: bytes, name: str) -> str:
    title = _text(f"{name}, page {found.page}")
    switches = "".join(
        f'<label><input type="checkbox" id="show-{layer}"{" checked" * shown}> {layer.title()}</label>'
        for layer, shown in LAYERS.items()
    )
    key = "".join(f'<span class="key {source}">{source}</span>' for source in (*Source, "doubtful"))
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; img-src data:; '
        "style-src 'unsafe-inline'\">\n"
        f"<title>{title}</title>\n<style>\n{(files(__package__) / 'inspection.css').read_text('utf-8')}</style>\n"
        f"<figure><p>{switches}</p><p>{key}</p>{_drawing(found, png)}</figure>\n"
        f"<main><h1>{title}</h1>{_reasons(found)}</main>\n</html>\n"
    )


def _drawing(found: Inspection, png: bytes) -> str:
    middles = " ".join(f"{each.box.x0:.1f},{each.box.y0:.1f}" for each in found.paragraphs if each.place != "table")
    layers = {
        "areas": (_frame(area.box, _trial(area.trial) if area.trial else "No text read") for area in found.ocr_areas),
        "paragraphs": (_frame(each.box, f"{each.kind}: {each.reason}") for each in found.paragraphs),
        "lines": (
            _frame(line.box, f"{line.text}: {_why(line.wraps)}") for each in found.paragraphs for line in each.lines
        ),
        "tables": (_frame(cell.box, cell.text) for table in found.tables for cell in table.cells),
        "gutters": (_frame(gap.box, _why(gap.why)) for gap in found.gutters if gap.why.holds),
        "glyphs": (
            _frame(
                glyph.box,
                f"{glyph.text}: {glyph.source}, confidence {glyph.confidence:.2f}, font {glyph.font}",
                "doubtful" if glyph.confidence < DOUBTFUL_BELOW else glyph.source,
            )
            for glyph in found.glyphs
            if glyph.text != " "
        ),
        "order": (
            f'<polyline points="{middles}"/>',
            *(
                f'<text x="{each.box.x0 - 2:.1f}" y="{each.box.y0 + 5:.1f}">{each.order}</text>'
                for each in found.paragraphs
                if each.place != "table"
            ),
        ),
    }
    groups = "\n".join(f'<g id="{layer}">{"".join(shapes)}</g>' for layer, shapes in layers.items())
    size = f'width="{found.width}" height="{found.height}"'
    picture = f'<image {size} href="data:image/png;base64,{base64.b64encode(png).decode()}"/>'
    return f'<svg viewBox="0 0 {found.width} {found.height}">{picture}\n{groups}</svg>'


def _frame(box: Box, tip: str, look: str = "") -> str:
    place = f'x="{box.x0:.1f}" y="{box.y0:.1f}" width="{max(box.width, 0.5):.1f}" height="{max(box.height, 0.5):.1f}"'
    return f'<rect class="{look}" {place}><title>{_text(tip)}</title></rect>'


def _reasons(found: Inspection) -> str:
    areas = [(_place(area.box), _trial(area.trial) if area.trial else "No text read.") for area in found.ocr_areas]
    paragraphs = [
        (
            each.order,
            each.region,
            f"{each.kind}, {each.place}",
            each.lines[0].text[:QUOTED],
            each.reason,
            _why(each.continues),
        )
        for each in found.paragraphs
    ]
    lines = [(each.order, line.text[:QUOTED], _why(line.wraps)) for each in found.paragraphs for line in each.lines]
    tables = [(_place(table.box), len(table.cells), f"{table.confidence:.2f}") for table in found.tables]
    sections = {
        "Fonts": "".join(map(_font, found.fonts)),
        "Areas for OCR": _table(("Box", "Check"), areas),
        "Tables": _table(("Box", "Cells", "Confidence"), tables) + _decisions("Is it a table?", found.table_candidates),
        "Gutters": _decisions("Is it a gutter?", found.gutters),
        "Paragraphs": _table(("Order", "Region", "Kind", "Start", "Why", "Does it continue?"), paragraphs),
        "Lines": _table(("Paragraph", "Start", "Does it go on from the line above?"), lines),
    }
    verdict = f"<p><b>{found.verdict.title()}.</b> {_text(found.reason)} {_text(found.remedy)}</p>"
    warnings = "".join(f'<p class="warning">{_text(warning)}</p>' for warning in found.warnings)
    return verdict + warnings + "".join(f"\n<h2>{title}</h2>{body}" for title, body in sections.items() if body)


def _font(font: InspectedFont) -> str:
    rows = [
        (s.claim, s.text, s.source, f"{s.confidence:.2f}", s.count, s.nearest_shape, ", ".join(s.votes))
        for s in font.changed
    ]
    signs = _table(("Claim", "Text", "Source", "Confidence", "Drawn", "Nearest shape", "OCR's votes"), rows)
    counts = font.reason if font.broken.holds else ""
    trials = "".join(f"<li>{_text(_trial(trial))}</li>" for trial in font.trials)
    return (
        f'<h3>{_text(font.name)} <small>font {font.font}</small> <span class="key {font.rung}">{font.rung}</span></h3>'
        f"<p>Is it broken? {_text(_why(font.broken))} {_text(counts)}</p><ul>{trials}</ul>"
        + (f"<details><summary>Glyphs changed or doubted: {len(rows)}</summary>{signs}</details>" if rows else "")
    )


def _decisions(question: str, decisions: Iterable[InspectedDecision]) -> str:
    return _table(("Box", question), [(_place(each.box), _why(each.why)) for each in decisions])


def _why(why: Why | None) -> str:
    return f"{'Yes' if why.holds else 'No'}. {why.sentence} ({why.name})" if why else ""


def _trial(trial: Trial) -> str:
    seen = "".join(f" “{each.ours}” against “{each.seen}”: {each.agreement:.0%}." for each in trial.sightings)
    return (
        f"Rung {trial.rung} {'passed' if trial.passed else 'failed'}. {trial.reason} "
        f"Doubtful {trial.doubtful_share:.0%}, words {trial.word_share:.0%}.{seen}"
    )


def _table(heads: Sequence[str], rows: Sequence[Iterable[object]]) -> str:
    body = "".join(f"<tr>{''.join(f'<td>{_text(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{''.join(f'<th>{head}</th>' for head in heads)}</tr>{body}</table>" if rows else ""


def _place(box: Box) -> str:
    return ",".join(f"{edge:.0f}" for edge in box)


def _text(value: object) -> str:
    return escape("".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in str(value)))
