import pytest
from clearcopy.model.geometry import Point
from clearcopy.model.glyphs import Glyph, Style

from tests.factory.glyphs import PLAIN, PROSE, end_of, line, lines, pasted, tagged, wrapped

FIRST, SECOND = f"First {PROSE}", f"Second {PROSE}"


def test_wrapped_lines_are_joined_and_paragraphs_are_not():
    assert pasted(wrapped(FIRST) + wrapped(SECOND, y=280)).text == f"{FIRST}\n{SECOND}"


def test_an_indent_starts_a_paragraph():
    glyphs = lines(["The ferry left the quay at dawn and it", "came back before the tide had turned."])
    glyphs += lines(
        [
            "Nobody on the island had seen it go",
        ],
        87,
        224,
    ) + line("or heard its bell.", y=236)
    assert pasted(glyphs).text.splitlines() == [
        "The ferry left the quay at dawn and it came back before the tide had turned.",
        "Nobody on the island had seen it go or heard its bell.",
    ]


def test_double_spaced_lines_are_joined():
    texts = ["The ferry left the quay at dawn and it", "came back before the tide had turned in", "Harwick Sound."]
    glyphs = [glyph for row, text in enumerate(texts) for glyph in line(text, y=200 + 24 * row)]
    assert pasted(glyphs).text == " ".join(texts)


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("infor-", "mation", "information"),
        ("infor\u00ad", "mation", "information"),
        ("with-", "out", "without"),
        ("well-", "known", "well-known"),
        ("heavy-", "duty", "heavy-duty"),
        ("COVID-", "19", "COVID-19"),
        ("Anglo-", "Saxon", "Anglo-Saxon"),
        ("state-of-", "the-art", "state-of-the-art"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("https://example.org/infor-", "mation", "https://example.org/infor-mation"),
        ("https://example.org/", "docs/a.html", "https://example.org/docs/a.html"),
        ("1990–", "1995", "1990–1995"),
    ],
)
def test_a_broken_word_is_rejoined_and_a_real_hyphen_stays(end, start, joined):
    before, after = "This is the first of the lines, with the", "at its end."
    assert pasted(lines([f"{before} {end}", f"{start} {after}"])).text == f"{before} {joined} {after}"


def test_the_documents_own_spelling_decides_a_hyphen():
    glyphs = lines(["The data-base is the one that we call a data-", "base in the report."])
    assert pasted(glyphs).text.count("data-base") == 2


def test_line_breaks_can_be_kept_with_their_hyphens():
    texts = ["This is the first of the lines of infor-", "mation that the ferry took to the isle", "at dawn."]
    assert pasted(lines(texts), line_breaks=True).text == "\n".join(texts)


def test_wrapped_ideographs_are_joined_without_a_space():
    assert pasted(lines(["本合同由双方于三月十四日签", "订并生效。"])).text == "本合同由双方于三月十四日签订并生效。"


def test_korean_wraps_inside_a_word_unless_a_blank_ends_the_line():
    first = line("보험회사의 개별 상품에")
    blank = Glyph(" ", Point(end_of(first), 200), 3, PLAIN)
    glyphs = [*first, blank, *lines(["대한 약관 변경작업을 진", "행한다."], y=212)]
    assert pasted(glyphs).text == "보험회사의 개별 상품에 대한 약관 변경작업을 진행한다."


@pytest.mark.parametrize(
    "texts",
    [
        ["Harwick Ferry Company Limited", "12 Quay Street", "Harwick HW1 4QT", "office@example.org"],
        [
            "The tide is out, the boats lie low,",
            "The gulls have all gone home to sleep,",
            "And over the sand the shadows go",
            "As far as the water is deep.",
        ],
    ],
)
def test_an_address_and_a_verse_keep_their_lines(texts):
    passage = pasted(lines(texts))
    assert passage.text == "\n".join(texts)
    assert passage.html.count("<br>") == 3


def test_headings_get_levels_by_size():
    glyphs = line("Ferries", y=150, style=Style(18)) + line("History", y=180, style=Style(10, bold=True))
    assert pasted(glyphs + wrapped(FIRST)).markdown == f"# Ferries\n\n## History\n\n{FIRST}"


def test_list_items_keep_their_lines_and_depth():
    glyphs = line("1. Pack the things that the crossing calls") + line("for, such as:", 85, 212)
    glyphs += lines(["• a coat", "• a ticket"], 95, 224) + line("2. Board.", y=248)
    assert pasted(glyphs).markdown == (
        "1. Pack the things that the crossing calls for, such as:\n    - a coat\n    - a ticket\n2. Board."
    )


def test_a_number_that_a_sentence_wraps_before_starts_no_list():
    texts = ["The fee is set out in full in section", "12. It is due within thirty days of", "the crossing."]
    assert pasted(lines(texts)).text == " ".join(texts)


def test_code_keeps_its_indentation_and_empty_lines():
    code = ["def fare(age):", "    if age < 12:", "        return 0  # free", "", "    return 5"]
    passage = pasted(wrapped(FIRST) + lines(code, y=300, style=Style(10, monospaced=True)))
    assert passage.text == "\n".join([FIRST, *code])
    assert "<pre>def fare" in passage.html


def test_typewritten_prose_is_not_code():
    assert pasted(wrapped(FIRST, style=Style(10, monospaced=True))).html == f"<p>{FIRST}</p>"


def test_contents_entries_keep_their_lines_and_numbers():
    texts = [
        f"{title} {'.' * (40 - len(title))} {number}" for number, title in enumerate(["Quays", "boats", "Fares"], 7)
    ]
    assert pasted(lines(texts)).text == "\n".join(texts)


def test_a_justified_line_of_two_words_is_no_table_row():
    glyphs = lines(["Die Gebühr für das", "Jahr setzt für Sie"]) + line("die", y=224)
    glyphs += line("Stadt", end_of(line("Die Gebühr für das")) - 25, 224) + line("Harwick fest.", y=236)
    assert pasted(glyphs).text == "Die Gebühr für das Jahr setzt für Sie die Stadt Harwick fest."


LONG = "The keeper of the light on the northern quay wrote to Captain"


def test_a_paragraph_stays_whole_beside_bullets_that_stand_out_to_the_left():
    glyphs = lines([LONG, "Marsh about it."], 86) + line("• Sheep", 72, 224)
    assert pasted(glyphs).text == f"{LONG} Marsh about it.\n• Sheep"


def test_a_line_that_ends_in_an_article_goes_on_beside_a_picture():
    narrow = ["There it met, as on every day, the", "Northern Star with the mail of the", "Isles on board."]
    assert pasted(lines([f"{LONG} Marsh and", *narrow])).text == " ".join([LONG, "Marsh and", *narrow])


def test_a_bold_heading_needs_no_white_above_it():
    glyphs = line(f"{LONG}.") + line("Fares", y=212, style=Style(10, bold=True)) + line(f"{LONG}.", y=224)
    assert pasted(glyphs).markdown == f"{LONG}.\n\n# Fares\n\n{LONG}."


@pytest.mark.parametrize(
    "entries",
    [
        ["Vessel: Northern Star", "Master: Not yet named"],
        ["第一节⋯⋯⋯⋯⋯⋯⋯⋯4", "第二节⋯⋯⋯⋯⋯⋯⋯⋯9"],
    ],
)
def test_entries_of_equal_length_keep_their_lines(entries):
    assert pasted(lines(entries)).text == "\n".join(entries)


def test_a_signature_set_flush_right_keeps_its_lines():
    texts = ["The Keeper", "Northern Lighthouse Board"]
    glyphs = [g for row, text in enumerate(texts) for g in line(text, 400 - end_of(line(text, 0)), 200 + 12 * row)]
    assert pasted(glyphs).text == "\n".join(texts)


def test_a_centred_address_keeps_its_lines():
    texts = ["Institute for the Study", "of Ferries and Harbours,", "Faculty of Navigation,", "8 Quay Street", "Leith"]
    glyphs = [g for row, text in enumerate(texts) for g in line(text, 300 - end_of(line(text, 0)) / 2, 200 + 12 * row)]
    assert pasted(glyphs).text.splitlines() == [" ".join(texts[:2]), *texts[2:]]


def test_tags_that_cut_a_sentence_at_a_full_line_are_overruled():
    assert pasted(tagged(line(LONG), 0) + tagged(line("Marsh about it.", y=212), 1)).text == f"{LONG} Marsh about it."


def test_a_lone_negative_number_keeps_its_sign():
    assert pasted(line("- 5 degrees")).html == "<p>- 5 degrees</p>"


def test_a_bibliographys_entries_are_told_by_their_hanging_indents():
    entries = [
        ("Marsh, J. (2004). The ferries of the northern", "isles. Leith: The Quay Press, reprinted"),
        ("Orr, K. (1999). A short book about the tides.", "London: Harbour Books"),
        ("de Vries, B. (2011). Keepers of lights and of", "green books. Leiden."),
    ]
    glyphs = [
        glyph
        for at, (first, rest) in enumerate(entries)
        for glyph in line(first, y=200 + 24 * at) + line(rest, 86, 212 + 24 * at)
    ]
    assert pasted(glyphs).text.splitlines() == [" ".join(entry) for entry in entries]


def test_a_number_that_wraps_to_a_lines_start_in_justified_text_starts_no_list():
    texts = ["Its law is in Vol.", "12. It is in force"]
    glyphs = [g for row, text in enumerate(texts) for g in line(text, y=200 + 12 * row, space=0.5)]
    assert pasted(glyphs).text == " ".join(texts)


def test_minus_signs_and_squares_are_bullets():
    assert pasted(lines(["− Sheep", "− Mail", "◾ Coal"])).markdown == "- Sheep\n- Mail\n- Coal"
