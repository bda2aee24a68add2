import pytest

from tests.factory import damage, pictures
from tests.factory.reading import words_of

CONTEXT = "All calls will be billed at 1,210.05 or 2,031.10 until the fall."


@pytest.mark.parametrize(("family", "code"), [("serif", "RF-10l0"), ("serif", "B8Z-Il05"), ("sans-serif", "5O-O0")])
def test_a_code_keeps_its_letters_apart_from_its_digits(copied, family, code):
    codes = f"Quote QL-10O7 and {code}, then CH-O041."
    picture = pictures.worn(pictures.of_lines(CONTEXT, codes, width=380, style=f"font-family: {family}"))
    assert copied(picture).text.endswith(codes)


def test_an_i_and_an_l_that_are_drawn_alike_are_marked(copied):
    passage = copied(pictures.of_lines(CONTEXT, "Quote B8Z-Il05 today.", width=380, style="font-family: sans-serif"))
    marked = {index for doubt in passage.doubts for index in range(doubt.start, doubt.end)}
    twins = passage.text.index("B8Z-") + 4
    assert marked
    assert marked <= {twins, twins + 1}


@pytest.mark.parametrize("family", ["serif", "sans-serif", "monospace"])
def test_amounts_and_dates_stay_digits_and_unmarked(copied, family):
    amounts = "Pay 1,010.10 or 110.01 by 01/10/2011."
    passage = copied(pictures.worn(pictures.of_lines(amounts, style=f"font-family: {family}")))
    assert (passage.text, passage.doubts) == (amounts, ())


def test_dashes_keep_their_length(copied):
    text = "The well-known pages 12–14 — and no others."
    assert copied(pictures.of_lines(text)).text == text


@pytest.mark.parametrize("family", ["serif", "sans-serif"])
@pytest.mark.parametrize("text", ["The “Vega” and the “Lyra” won’t sail.", """The "Vega" and the "Lyra" won't sail."""])
def test_quotation_marks_are_of_the_pages_own_kind(copied, family, text):
    assert copied(pictures.worn(pictures.of_lines(text, style=f"font-family: {family}"))).text == text


def test_a_low_quotation_mark_is_kept(copied):
    assert "das „Kassenzeichen" in copied(pictures.of_lines("Bitte geben Sie das „Kassenzeichen“ an.")).text


def test_a_word_under_a_blot_is_marked(copied):
    picture = pictures.of_lines("The harbour office opens at seven on weekdays.")
    picture[75:102, 205:232] = 0
    passage = copied(picture)
    word_end = passage.text.index(" office")
    assert passage.doubts
    assert all(4 <= doubt.start < word_end for doubt in passage.doubts)


def test_a_tills_long_hyphens_stay_hyphens(copied):
    lines = (
        "WESTERN STATIONERY SHOP",
        "HARBOUR ROAD NORTH",
        "TELEPHONE 03-4043 7678",
        "REGISTERED 16-04-2018",
        "THANK YOU",
    )
    text = copied(pictures.worn(pictures.of_lines(*lines, style="font-family: monospace"))).text
    assert " ".join(text.split()) == " ".join(lines)


def test_a_line_of_evenly_wide_letters_keeps_a_space_between_narrow_ones():
    text = "Nobody expects the market to be packed before June."
    assert words_of(damage.outlined([text])) == text
