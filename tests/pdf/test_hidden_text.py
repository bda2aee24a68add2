import pytest

from tests.factory.damage import in_helvetica
from tests.factory.reading import words_of

SHOWN = "0 g BT /F 12 Tf 72 700 Td (Shown) Tj ET\n"
OTHER = "BT /F 12 Tf 72 600 Td (Other) Tj ET"
BOX = "60 590 100 30 re"


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(f"q 0 0 10 10 re W n {OTHER} Q", id="clipped"),
        pytest.param(f"q 1 0 0 1 900 0 cm {OTHER} Q", id="off the page"),
        pytest.param(f"1 g {OTHER}", id="white on white"),
        pytest.param(f"3 Tr {OTHER}", id="not painted"),
    ],
)
def test_hidden_text_is_not_copied(content):
    assert words_of(in_helvetica(SHOWN + content)) == "Shown"


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(f"0 0 1 rg {BOX} f {OTHER}", id="blue on blue"),
        pytest.param(f"{OTHER} {BOX} f", id="under a black box"),
        pytest.param(f"{OTHER} 60 590 m 160 585 l 165 620 l 60 625 l f", id="under a crooked black box"),
        pytest.param(f"{OTHER} 24 w 60 604 m 160 604 l S", id="under a marker pen"),
        pytest.param(
            f"{OTHER} q 100 0 0 30 60 590 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 00> EI Q", id="under a picture"
        ),
    ],
)
def test_text_that_is_blacked_out_leaves_a_sign(content):
    assert words_of(in_helvetica(SHOWN + content)) == "Shown █"


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(f"{BOX} f 1 g {OTHER}", id="white on black"),
        pytest.param(f"{OTHER} 60 603 100 1 re f", id="struck through"),
        pytest.param(f"{OTHER} {BOX} S", id="framed"),
        pytest.param(f"{OTHER} {BOX} 64 594 92 22 re f*", id="in a filled frame"),
        pytest.param(f"1 g 2 Tr 0.3 w {OTHER}", id="white with a black outline"),
        pytest.param(f"0.9 g {OTHER}", id="pale"),
    ],
)
def test_text_that_can_be_seen_is_copied(content):
    assert words_of(in_helvetica(SHOWN + content)) == "Shown Other"


def test_a_black_box_still_hides_on_a_page_of_very_many_paths(monkeypatch):
    monkeypatch.setattr("clearcopy.pdf.mupdf.device.MOST_STUDIED", 5)
    assert words_of(in_helvetica(f"{SHOWN}{'9 9 m 20 30 l S ' * 10}{OTHER} {BOX} f")) == "Shown █"


def test_text_that_was_whited_out_gives_way_to_what_is_written_over_it():
    assert words_of(in_helvetica(f"{OTHER} 1 g {BOX} f 0 g {OTHER.replace('Other', 'Newer')}")) == "Newer"


@pytest.mark.parametrize("size", [4, 5, 5.6, 7])
def test_the_thin_letters_of_small_print_on_a_picture_are_not_taken_for_hidden(size):
    ground = "q 300 0 0 30 60 590 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID f0> EI Q"
    text = "Cancel all bills in full until I call"
    assert words_of(in_helvetica(f"{ground} BT /F {size} Tf 72 600 Td ({text}) Tj ET")) == text
