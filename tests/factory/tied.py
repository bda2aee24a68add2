"""PDFs whose pages are tied to each other in every way that the format has. All that is a page's own bears its mark."""

import io
from itertools import pairwise
from typing import NamedTuple

import pikepdf
from pikepdf import Array, Dictionary, Name, String

SIZE = 120
TIES = ("tags", "links", "threads", "form", "layers", "bookmarks", "labels", "attachment", "replies", "private")
SHARINGS = ("own", "shared", "inherited")


class Plan(NamedTuple):
    pages: int = 3
    ties: frozenset[str] = frozenset(TIES)
    resources: str = "shared"  # one of SHARINGS
    name: str = "A"


def mark(plan, index):
    return f"Secret{plan.name}{index}x"


def tied(plan=Plan(), **saving):  # noqa: B008
    pdf = pikepdf.new()
    pages = [pdf.add_blank_page(page_size=(SIZE, SIZE)).obj for _ in range(plan.pages)]
    marks = [mark(plan, index) for index in range(plan.pages)]
    _draw(pdf, pages, marks, plan)
    for tie in sorted(plan.ties):
        globals()[f"_{tie}"](pdf, pages, marks)
    content = io.BytesIO()
    pdf.save(content, **saving)
    return content.getvalue()


def _font(pdf):
    return pdf.make_indirect(Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica))


def _text(words, y):
    return f"BT /F 9 Tf 5 {y} Td ({words}) Tj ET\n".encode()


def _sheet(pdf, content, **entries):
    return pdf.make_stream(content, Type=Name.XObject, Subtype=Name.Form, BBox=[0, 0, SIZE, SIZE], **entries)


def _draw(pdf, pages, marks, plan):
    """Through a form, a form that borrows the page's resources, a pattern, a mask and marked content."""
    font, resources = _font(pdf), None
    for index, (page, own) in enumerate(zip(pages, marks, strict=True)):
        if resources is None or plan.resources == "own":
            kinds = {f"/{kind}": Dictionary() for kind in ("XObject", "Pattern", "ExtGState", "Properties")}
            resources = pdf.make_indirect(Dictionary({"/Font": Dictionary(F=font), **kinds}))
        resources.XObject[f"/X {index}"] = _sheet(pdf, _text(own, 100) + b"/Y%d Do" % index, Resources=resources)
        resources.XObject[f"/Y{index}"] = _sheet(pdf, _text(own, 90))
        tiling = {"PatternType": 1, "PaintType": 1, "TilingType": 1, "XStep": SIZE, "YStep": SIZE}
        resources.Pattern[f"/P{index}"] = pdf.make_stream(
            _text(own, 80), BBox=[0, 0, SIZE, SIZE], Resources=resources, **tiling
        )
        mask = _sheet(pdf, _text(own, 70), Resources=resources, Group=Dictionary(S=Name.Transparency))
        resources.ExtGState[f"/G{index}"] = Dictionary(SMask=Dictionary(S=Name.Alpha, G=mask))
        resources.Properties[f"/M{index}"] = Dictionary(Alt=own)
        content = f"/X#20{index} Do q /Pattern cs /P{index} scn 0 78 99 9 re f Q q /G{index} gs 0 68 99 9 re f Q "
        page.Contents = pdf.make_stream(f"{content} /Span /M{index} BDC ".encode() + _text(own, 110) + b"EMC\n")
        page.Resources, page.Annots = resources, Array()
        if plan.resources == "inherited":
            pdf.Root.Pages.Resources, pdf.Root.Pages.MediaBox = resources, page.MediaBox
            del page.Resources, page.MediaBox


def _annotation(pdf, page, kind, y, **entries):
    made = pdf.make_indirect(Dictionary(Type=Name.Annot, Subtype=Name(kind), Rect=[5, y, 95, y + 9], P=page, **entries))
    page.Annots.append(made)
    return made


def _names(pdf):
    if "/Names" not in pdf.Root:
        pdf.Root.Names = Dictionary()
    return pdf.Root.Names


def _tags(pdf, pages, marks):
    pdf.Root.StructTreeRoot = root = pdf.make_indirect(Dictionary(Type=Name.StructTreeRoot, K=[]))
    for page, own in zip(pages, marks, strict=True):
        root.K.append(element := pdf.make_indirect(Dictionary(S=Name.P, P=root, Pg=page, Alt=own)))
        jump = Dictionary(S=Name.GoTo, D=[page, Name.Fit], SD=[element, Name.Fit])
        _annotation(pdf, page, "/Link", 0, A=jump)


def _links(pdf, pages, _):
    """To the next page: spelled out, and by both kinds of name. Every document uses the same names."""
    pdf.Root.Dests, _names(pdf).Dests = Dictionary(), pikepdf.NameTree.new(pdf).obj
    named = pikepdf.NameTree(pdf.Root.Names.Dests)
    for index, (page, following) in enumerate(pairwise([*pages, pages[0]])):
        named[f"new{index}"] = Dictionary(D=[following, Name.XYZ, 10, 20, None])
        pdf.Root.Dests[f"/old{index}"] = [following, Name.FitH, 30]
        _annotation(pdf, page, "/Link", 10, A=Dictionary(S=Name.GoTo, D=f"new{index}"))
        _annotation(pdf, page, "/Link", 20, Dest=Name(f"/old{index}"))
        _annotation(pdf, page, "/Link", 30, Dest=[following, Name.XYZ, 40, 50, 0])
        _annotation(pdf, page, "/Link", 40, A=Dictionary(S=Name.URI, URI="https://example.org/"))


def _threads(pdf, pages, marks):
    thread = pdf.make_indirect(Dictionary())
    beads = [pdf.make_indirect(Dictionary(T=thread, P=page, R=[0, 0, 9, 9])) for page in pages]
    for (bead, following), page in zip(pairwise([*beads, beads[0]]), pages, strict=True):
        bead.N, following.V, page.B = following, bead, [bead]
    thread.F, thread.I, pdf.Root.Threads = beads[0], Dictionary(Title=marks[0]), [thread]


def _form(pdf, pages, marks):
    """One tree of fields over all pages, and on each a button that names them all."""
    root, font = pdf.make_indirect(Dictionary(T="staff", FT=Name.Tx, Kids=[])), _font(pdf)
    pdf.Root.AcroForm = Dictionary(Fields=[root], DA="/F 9 Tf 0 g", DR=Dictionary(Font=Dictionary(F=font)))
    everyone = pdf.make_indirect(Array())
    for index, (page, own) in enumerate(zip(pages, marks, strict=True)):
        look = pdf.make_stream(_text(own, 1), BBox=[0, 0, 90, 9], Resources=Dictionary(Font=Dictionary(F=font)))
        reset = Dictionary(S=Name.ResetForm, Fields=everyone)
        field = _annotation(pdf, page, "/Widget", 50, T=f"pay{index}", V=own, Parent=root, AP={"/N": look}, A=reset)
        root.Kids.append(field)
        everyone.append(field)


def _layers(pdf, pages, marks):
    """A layer for each page, which is off."""
    layers = [pdf.make_indirect(Dictionary(Type=Name.OCG, Name=own)) for own in marks]
    pdf.Root.OCProperties = Dictionary(OCGs=layers, D=Dictionary(OFF=layers, Order=layers))
    for index, (page, layer) in enumerate(zip(pages, layers, strict=True)):
        page.get("/Resources", pdf.Root.Pages.get("/Resources")).Properties[f"/L{index}"] = layer
        page.Contents.write(page.Contents.read_bytes() + b"/OC /L%d BDC 100 0 20 99 re f EMC" % index)
        _annotation(pdf, page, "/Square", 60, OC=layer, AP={"/N": _sheet(pdf, b"0 0 99 99 re f")})


def _bookmarks(pdf, pages, marks):
    """Each page's lies under that of the first."""
    with pdf.open_outline() as outline:
        first, *others = (
            pikepdf.OutlineItem(own, Array([page, Name.XYZ, 15, 60 + index % 50, 0]))
            for index, (page, own) in enumerate(zip(pages, marks, strict=True))
        )
        first.children = others
        web = pikepdf.OutlineItem("Web", action=Dictionary(S=Name.URI, URI="https://example.org/"))
        outline.root += [first, web]


def _labels(pdf, pages, _):
    pdf.Root.PageLabels = Dictionary(Nums=[0, Dictionary(S=Name.r), 2, Dictionary(S=Name.D, P="§-", St=7)])


def _attachment(pdf, _, marks):
    _names(pdf)
    pdf.attachments["pay.csv"] = ",".join(marks).encode()


def _replies(pdf, pages, marks):
    notes = [_annotation(pdf, page, "/Text", 105, Contents=own) for page, own in zip(pages, marks, strict=True)]
    for (note, reply), page in zip(pairwise(notes), pages, strict=False):
        reply.IRT, note.Popup = note, _annotation(pdf, page, "/Popup", 105, Parent=note)


def _private(pdf, pages, marks):
    """As drawing programs keep the whole document with each page."""
    for page in pages:
        page.PieceInfo = Dictionary(Editor=Dictionary(Private=String(" ".join(marks))))
