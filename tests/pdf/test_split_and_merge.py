import io
import tempfile
from pathlib import Path

import pikepdf
import pymupdf
import pytest
from clearcopy.pdf.assembly.files import write_merged, write_parts
from clearcopy.pdf.assembly.source import Loss
from clearcopy.pdf.file import PdfFile
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pikepdf import Dictionary, Name

from tests.factory.page_facts import bookmarks_of, everything_in, facts_of, moved
from tests.factory.tied import SHARINGS, TIES, Plan, mark, tied

PLANS = st.builds(Plan, st.integers(1, 5), st.frozensets(st.sampled_from(TIES)), st.sampled_from(SHARINGS))
CHOICES = st.lists(st.integers(0, 4), min_size=1, unique=True)
ALWAYS_LOST = {"tags": Loss.TAGS, "threads": Loss.THREADS}


def split(pdf, *parts, password=None):
    with tempfile.TemporaryDirectory() as folder:
        drafts = {Path(folder, str(at)): [index + 1 for index in part] for at, part in enumerate(parts)}
        warnings = write_parts(PdfFile(pdf, password), drafts)
        return [draft.read_bytes() for draft in drafts], warnings


def merged(*pdfs):
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "merged")
        warnings = write_merged(map(PdfFile, pdfs), None, draft)
        return draft.read_bytes(), warnings


def edited(pdf, edit):
    content = io.BytesIO()
    with pikepdf.open(io.BytesIO(pdf)) as document:
        edit(document)
        document.save(content, fix_metadata_version=False)
    return content.getvalue()


def expected(pdf, places):
    """The pages and bookmarks of a source, as they should be found at their new places."""
    pages = facts_of(pdf, list(places))
    pages = [page._replace(links=[to for link in page.links if (to := moved(link, places))]) for page in pages]
    return pages, [(title, to) for title, jump in bookmarks_of(pdf) if (to := moved(jump, places))]


@settings(max_examples=40)
@given(PLANS, CHOICES)
@example(Plan(4, resources="inherited"), [2, 1])
@example(Plan(4, resources="shared"), [3])
@example(Plan(3, resources="own"), [2, 0, 1])
def test_a_part_holds_all_of_its_pages_and_nothing_of_the_others(plan, choice):
    pdf, chosen = tied(plan), list(dict.fromkeys(index % plan.pages for index in choice))
    others = [index for index in range(plan.pages) if index not in chosen]
    selections = [chosen, others] if others else [chosen]
    parts, warnings = split(pdf, *selections)
    for part, indices in zip(parts, selections, strict=True):
        assert (facts_of(part), bookmarks_of(part)) == expected(pdf, {old: new for new, old in enumerate(indices)})
        content = everything_in(part)
        assert [index for index in range(plan.pages) if mark(plan, index).encode() in content] == sorted(indices)
        assert content.count(b"/Type /Page ") == len(indices)
        assert bool(pymupdf.open(stream=part).is_form_pdf) == ("form" in plan.ties)
        assert pymupdf.open(stream=part).embfile_count() == ("attachment" in plan.ties and not others)
    losses = ALWAYS_LOST | ({"links": Loss.LINKS, "attachment": Loss.ATTACHMENTS} if others else {})
    assert set(warnings) == {loss for tie, loss in losses.items() if tie in plan.ties}


@settings(max_examples=25)
@given(st.lists(PLANS, min_size=1, max_size=3))
@example([Plan(2, frozenset()), Plan(3), Plan(3, resources="inherited")])
def test_merged_files_each_look_and_work_as_they_did(plans):
    pdfs = [tied(plan._replace(name="ABC"[at])) for at, plan in enumerate(plans)]
    result, warnings = merged(*pdfs)
    pages, bookmarks, has_form = [], [], False
    for plan, pdf, lost in zip(plans, pdfs, warnings, strict=True):
        more = expected(pdf, {index: len(pages) + index for index in range(plan.pages)})
        pages, bookmarks = pages + more[0], bookmarks + more[1]
        losses = ALWAYS_LOST | ({"form": Loss.FIELD_NAMES} if has_form else {})
        assert set(lost) == {loss for tie, loss in losses.items() if tie in plan.ties}
        has_form |= "form" in plan.ties
    if any(page.label for page in pages):
        pages = [page._replace(label=page.label or str(number)) for number, page in enumerate(pages, 1)]
    assert (facts_of(result), bookmarks_of(result)) == (pages, bookmarks)
    document = pymupdf.open(stream=result)
    names = [widget.field_name for page in document for widget in page.widgets()]
    assert len(set(names)) == len(names)
    assert document.embfile_count() == sum("attachment" in plan.ties for plan in plans)


def test_a_reply_and_a_pop_up_stay_with_their_note():
    (part,), _ = split(tied(Plan(ties=frozenset({"replies"}))), [1, 2])
    with pikepdf.open(io.BytesIO(part)) as pdf:
        (note, popup), (reply,) = (page.Annots for page in pdf.pages)
        assert (reply.IRT.objgen, popup.Parent.objgen, note.Popup.objgen) == (note.objgen, note.objgen, popup.objgen)
        assert "/IRT" not in note


def test_merged_forms_keep_their_own_fonts_under_one_name():
    def in_courier(pdf):
        pdf.Root.AcroForm.DR.Font.F = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Courier)

    form = tied(Plan(1, frozenset({"form"})))
    with pikepdf.open(io.BytesIO(merged(form, edited(form, in_courier))[0])) as pdf:
        styles = [str(field.get("/DA", pdf.Root.AcroForm.DA)) for field in pdf.Root.AcroForm.Fields]
        assert [pdf.Root.AcroForm.DR.Font[style.split()[0]].BaseFont for style in styles] == ["/Helvetica", "/Courier"]


@pytest.mark.parametrize("revision", [3, 4, 6])
def test_a_part_keeps_both_passwords_and_the_permissions(revision):
    modern = {"aes": revision > 3, "metadata": revision > 3}
    lock = pikepdf.Encryption(
        user="größer", owner="boss", R=revision, allow=pikepdf.Permissions(extract=False), **modern
    )
    (part,), _ = split(tied(encryption=lock), [1], password="größer")
    assert pymupdf.open(stream=part).needs_pass
    assert facts_of(part, password="größer")[0].pixels == facts_of(tied(), [1])[0].pixels
    assert mark(Plan(), 0).encode() not in everything_in(part, "boss")
    with pikepdf.open(io.BytesIO(part), password="boss") as pdf:
        assert (pdf.encryption.R, pdf.allow.extract) == (revision, False)


def test_a_part_keeps_the_metadata_but_no_preview_and_no_claim_to_tags():
    def describe(pdf):
        pdf.docinfo.Title = "Payslips"
        pdf.Root.Metadata = pdf.make_stream(
            b"<x pdfaid:part='1' pdfaid:conformance='A'><pdfuaid:part>1</pdfuaid:part>"
            b"<xmp:Thumbnails><image>page one</image></xmp:Thumbnails></x>"
        )

    pdf = edited(tied(Plan(ties=frozenset())), describe)
    (part,), warnings = split(pdf, [1])
    assert pymupdf.open(stream=part).get_xml_metadata() == "<x pdfaid:part='1' pdfaid:conformance='B'></x>"
    assert (pymupdf.open(stream=part).metadata["title"], warnings) == ("Payslips", [Loss.TAGGED_STANDARD])
    assert merged(pdf)[1] == [[Loss.METADATA, Loss.STANDARD]]


def test_a_signature_becomes_its_picture():
    def font_glyph(pdf):
        field = pdf.pages[0].Annots[0]
        field.FT, field.V = Name.Sig, Dictionary(ByteRange=[0, 1, 2, 3], Reference=[Dictionary(Data=pdf.Root)])

    pdf = edited(tied(Plan(2, frozenset({"form"}))), font_glyph)
    for result in (split(pdf, [0])[0][0], merged(pdf)[0]):
        assert facts_of(result, [0])[0].pixels == facts_of(pdf, [0])[0].pixels
        assert b"ByteRange" not in everything_in(result)


def test_a_file_with_loops_odd_names_and_a_broken_table_is_still_split():
    def tangle(pdf):
        first, form = pdf.Root.Outlines.First, pdf.Root.AcroForm
        first.Next.Next, form.Fields[0].Parent = first, form.Fields[0].Kids[0]
        form.Fields[0].Kids.extend([form.Fields[0], None, 7])
        form.Fields[0].T = pikepdf.String(b"\xef\xbb\xbf\xff")
        page = pdf.pages[1]
        page.Annots.extend([None, 7, pikepdf.Object.parse(b"<</Subtype/Link/Type/#ff/#fe 1/Dest/#fd/A<</Type/#ff>>>>")])
        page.Resources.XObject["/\udcb5"] = pdf.make_stream(b"0 0 9 9 re f", Subtype=Name.Form, BBox=[0, 0, 9, 9])
        page.Contents.write(page.Contents.read_bytes() + b" /#b5 % a comment\n Do ) ]")

    pdf = edited(tied(), tangle).replace(b"startxref", b"startxxxx")
    with pikepdf.open(io.BytesIO(merged(pdf, pdf)[0])) as twice:
        assert len(twice.pages) == 6
    (part,), _ = split(pdf, [1])
    assert pymupdf.open(stream=part)[0].get_pixmap().samples == pymupdf.open(stream=pdf)[1].get_pixmap().samples
    assert mark(Plan(), 2).encode() not in everything_in(part)
