import zipfile
from io import BytesIO

import docx
import pytest
from clearcopy.export.files import to_file
from clearcopy.model.blocks import CellBlock, Kind, Look, PageBox, Paragraph, Picture, Run, Shift, TableBlock
from clearcopy.model.conversion import FileFormat
from clearcopy.model.geometry import Box
from clearcopy.model.passage import Doubt
from PIL import Image

RAISED = Look(shift=Shift.SUPER)


def written(*blocks, form=FileFormat.WORD):
    return to_file(blocks, form, "Fares <2031>", (595, 842))


def opened(*blocks):
    return docx.Document(BytesIO(written(*blocks)))


def with_note(mark):
    runs = (Run("An area of 5 m"), Run(mark, RAISED), Run(" is let."), Run(mark, RAISED))
    return Paragraph(runs), Paragraph((Run("Weather permitting."),), Kind.FOOTNOTE, marker=(Run(mark, RAISED),))


def test_headings_captions_and_code_get_styles():
    kinds = [Kind.HEADING, Kind.PARAGRAPH, Kind.CAPTION, Kind.CODE]
    document = opened(*(Paragraph((Run("a <b>"),), kind, 2) for kind in kinds))
    assert [each.style.name for each in document.paragraphs] == ["Heading 2", "Normal", "Caption", "Code"]
    assert {each.text for each in document.paragraphs} == {"a <b>"}


def test_word_numbers_a_list_from_where_the_pdf_does():
    document = opened(*(Paragraph((Run("Board"),), Kind.LIST_ITEM, 1, (Run(label),)) for label in ("3.", "4.", "9.")))
    lists = document.element.xpath("//w:numPr/w:numId/@w:val")
    definitions = document.part.numbering_part.element
    kinds = [definitions.xpath(f"w:num[@w:numId={number}]/w:abstractNumId/@w:val")[0] for number in lists]
    starts = [definitions.xpath(f"w:abstractNum[@w:abstractNumId={kind}]/w:lvl/w:start/@w:val")[0] for kind in kinds]
    assert (starts, lists[0] == lists[1]) == (["3", "3", "9"], True)
    assert [each.text for each in document.paragraphs] == ["Board"] * 3


def test_a_table_keeps_its_place_spans_and_header():
    cells = (
        CellBlock(0, 0, 1, 2, (Run("Fares"),)),
        CellBlock(1, 0, 1, 1, (Run("Adult"),)),
        CellBlock(1, 1, 1, 1, (Run("5.00"),)),
    )
    document = opened(TableBlock(cells, header_rows=1), Paragraph((Run("After"),)))
    table = next(document.iter_inner_content())
    assert [[cell.text for cell in row.cells] for row in table.rows] == [["Fares", "Fares"], ["Adult", "5.00"]]
    assert len(document.element.xpath("//w:tblHeader")) == 1


@pytest.mark.parametrize(
    ("mark", "text"),
    [("1", "An area of 5 m1 is let."), ("7", "An area of 5 m7 is let."), ("*", "An area of 5 m* is let.*")],
)
def test_a_footnote_hangs_on_its_mark_and_not_on_an_exponent(mark, text):
    content = written(*with_note(mark))
    document = docx.Document(BytesIO(content))
    assert [each.text for each in document.paragraphs] == [text]
    assert document.element.xpath("//w:p/w:r[last()]/w:footnoteReference/@w:id") == ["1"]
    assert document.element.xpath("//w:numStart/@w:val") == (["7"] if mark == "7" else [])
    assert b"Weather permitting." in zipfile.ZipFile(BytesIO(content)).read("word/footnotes.xml")


def test_markdown_and_html_link_their_footnotes():
    markdown = written(*with_note("2"), form=FileFormat.MARKDOWN).decode()
    assert markdown == "An area of 5 m<sup>2</sup> is let.[^1]\n\n[^1]: Weather permitting.\n"
    html = written(*with_note("2"), form=FileFormat.HTML).decode()
    assert 'is let.<a href="#note-1">' in html
    assert '<p id="note-1">' in html
    assert "<title>Fares &lt;2031&gt;</title>" in html


def test_a_footnote_whose_mark_is_not_found_is_not_lost():
    assert [each.text for each in opened(with_note("4")[1]).paragraphs] == ["4 Weather permitting."]


def test_a_hebrew_paragraph_runs_from_the_right_but_for_its_latin_words():
    document = opened(Paragraph((Run("מדגם QL-10 בלבד."),), right_to_left=True))
    assert document.element.xpath("//w:pPr/w:bidi")
    runs = [(run.text, bool(run.font.rtl)) for run in document.paragraphs[0].runs]
    assert runs == [("מדגם ", True), ("QL-10", False), (" בלבד.", True)]


def test_only_safe_links_reach_word():
    runs = (Run("a", Look(link="https://example.org/")), Run("b", Look(link="file:///etc/passwd")))
    assert [link.address for link in opened(Paragraph(runs)).paragraphs[0].hyperlinks] == ["https://example.org/"]


def test_doubtful_characters_are_highlighted():
    runs = (Run("B8"), Run("O", doubt=Doubt(0, 0, 1, Box(0, 0, 1, 1), "ocr", 0.2)))
    assert [run.text for run in opened(Paragraph(runs)).paragraphs[0].runs if run.font.highlight_color] == ["O"]


def test_a_wide_picture_is_shrunk_to_the_margins():
    content = BytesIO()
    Image.new("RGB", (20, 10)).save(content, "png")
    document = opened(Picture(content.getvalue(), "image/png", "Fares", PageBox(1, Box(0, 0, 800, 400))))
    (shape,), (section,) = document.inline_shapes, document.sections
    assert shape.width.pt == pytest.approx((section.page_width - 2 * section.left_margin) / 12700, abs=1)
    assert shape.width / shape.height == pytest.approx(2)


GERMAN = "Das Hafenamt öffnet an Werktagen um acht Uhr und schließt, sobald die letzte Fähre abgelegt hat."
FRENCH = "Le bureau du port ouvre à huit heures en semaine et ferme après le départ du dernier bac."
HEBREW = "משרד הנמל נפתח בשעה שמונה בימי חול ונסגר לאחר שהמעבורת האחרונה יצאה"


def proofing(*texts, declared=""):
    content = to_file([Paragraph((Run(text),)) for text in texts], FileFormat.WORD, "", (595, 842), declared)
    document = docx.Document(BytesIO(content))
    return document.styles.element.xpath("w:docDefaults//w:lang/@*"), document.element.xpath("//w:lang/@*")


def test_each_paragraph_is_proofed_in_its_own_language():
    assert proofing(GERMAN, GERMAN, GERMAN, FRENCH, HEBREW) == (["de-DE", "en-US", "he-IL"], ["fr-FR"])


def test_the_declared_language_only_picks_the_country():
    assert [proofing(GERMAN, declared=each)[0][0] for each in ("de-CH", "en-GB")] == ["de-CH", "de-DE"]


def test_word_opens_the_file_outside_compatibility_mode():
    assert opened().settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']/@w:val") == ["15"]


@pytest.mark.parametrize(("title", "kept"), [("x" * 300, "x" * 255), ("a\x01b\x00", "a b"), ("caf\udce9s", "caf s")])
def test_any_title_is_taken(title, kept):
    assert docx.Document(BytesIO(to_file([], FileFormat.WORD, title, (595, 842)))).core_properties.title == kept
    assert f"<title>{kept}<" in to_file([], FileFormat.HTML, title, (595, 842)).decode()
