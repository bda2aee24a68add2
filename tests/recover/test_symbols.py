import pytest
from clearcopy.pipeline.reader import Reader
from clearcopy.recover.specimens import UNKNOWN
from clearcopy.repair.jobs import repaired_pdf

from tests.factory import fonts
from tests.factory.damage import one_page
from tests.factory.documents import PARAGRAPHS, add_object, add_stream, broken
from tests.factory.reading import passage_of, words_of

HELVETICA = "/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"
DISC = "100 350 m 100 700 650 700 650 350 c 650 0 100 0 100 350 c f"
BOX = "60 0 700 700 re 100 40 620 620 re f*"
SQUARE = "100 50 550 550 re f"
SCRIBBLE = "40 w 50 0 m 700 650 l 60 600 l 650 40 l 380 720 l 300 -100 l 720 330 l 30 300 l S"


def listed(code, font):
    """Two items, each behind a sign of this font."""
    items = (
        f"BT /S 11 Tf 72 {y} Td ({code}) Tj /F 11 Tf 18 0 Td ({text}) Tj ET"
        for y, text in ((700, "Milk"), (686, "Eggs"))
    )
    return one_page("\n".join(items), lambda document: f"<</Font<<{HELVETICA}/S {font(document)}>>>>")


def drawn_as(path, code, name=None):
    name = name or code

    def font(document):
        procedure = add_stream(document, f"800 0 0 -150 800 800 d1 {path}".encode())
        source = (
            "<</Type/Font/Subtype/Type3/FontBBox[0 -150 800 800]/FontMatrix[.001 0 0 .001 0 0]/Widths[800]"
            f"/FirstChar {ord(code)}/LastChar {ord(code)}/CharProcs<</{name} {procedure} 0 R>>"
            f"/Encoding<</Differences[{ord(code)}/{name}]>>>>"
        )
        return f"{add_object(document, source)} 0 R"

    return listed(code, font)


@pytest.mark.parametrize(
    ("name", "code", "symbol"),
    [("ZapfDingbats", "3", "✓"), ("ZapfDingbats", "l", "●"), ("Wingdings", "l", "●"), ("Wingdings", "\\376", "☒")],
)
def test_a_well_known_symbol_font_gives_symbols_even_if_it_is_not_embedded(name, code, symbol):
    kind = "Type1" if name == "ZapfDingbats" else "TrueType/Encoding/WinAnsiEncoding"
    pdf = listed(code, lambda _: f"<</Type/Font/Subtype/{kind}/BaseFont/{name}>>")
    assert passage_of(pdf).text == f"{symbol} Milk\n{symbol} Eggs"


@pytest.mark.parametrize(("path", "code", "symbol"), [(DISC, "l", "●"), (SQUARE, "n", "■"), (BOX, "q", "☐")])
def test_a_symbol_at_a_letter_s_code_is_told_by_its_shape(path, code, symbol):
    assert passage_of(drawn_as(path, code)).text == f"{symbol} Milk\n{symbol} Eggs"


def test_a_shape_that_matches_nothing_is_unknown_and_marked():
    passage = passage_of(drawn_as(SCRIBBLE, "\x01", name="g1"))
    assert passage.text.split() == [UNKNOWN, "Milk", UNKNOWN, "Eggs"]
    assert [passage.text[doubt.start : doubt.end] for doubt in passage.doubts] == [UNKNOWN] * 2


def test_a_font_whose_licence_forbids_embedding_is_checked_like_any_other(monkeypatch):
    save = fonts.FontBuilder.save

    def save_restricted(builder, file):
        builder.setupOS2(fsType=2)
        save(builder, file)

    monkeypatch.setattr(fonts.FontBuilder, "save", save_restricted)
    assert words_of(broken(fault="wrong-tounicode")) == " ".join(PARAGRAPHS)


def test_repair_does_not_double_the_symbols_of_a_font_that_is_not_embedded():
    pdf = listed("3", lambda _: "<</Type/Font/Subtype/Type1/BaseFont/ZapfDingbats>>")
    assert repaired_pdf(Reader(pdf))[1].pages == ()
