"""MuPDF parses the file. These feed our own stages whatever it may make of one."""

from clearcopy import ClearcopyError
from clearcopy.pipeline.jobs.copy import fix_copy
from clearcopy.pipeline.reader import Reader
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.factory.damage import in_helvetica
from tests.factory.documents import healthy
from tests.factory.reading import chromium_text, passage_of

NUMBERS = st.sampled_from(["0", "1", "-1", "0.001", "0.7", "12", "300", "-40", "99999"])


def operation(operator, count):
    return st.lists(NUMBERS, min_size=count, max_size=count).map(lambda numbers: f"{' '.join(numbers)} {operator}")


OPERATIONS = st.one_of(
    *(operation(*each) for each in [("Tm", 6), ("cm", 6), ("Td", 2), ("Tz", 1), ("Tc", 1), ("Tr", 1), ("g", 1)]),
    operation("Tf", 1).map("/F {}".format),
    operation("re", 4).flatmap(lambda box: st.sampled_from([f"{box} f", f"{box} S", f"{box} W n"])),
    st.text("aW1.- \x01\xe9\xa8", max_size=9).map("({}) Tj".format),
    st.sampled_from(["q", "Q", "ET BT", "EMC", "/Span<</ActualText(a)>>BDC", "/P<</MCID 0>>BDC", "(Word) Tj"]),
)


def read_or_refused(pdf):
    try:
        passage = passage_of(pdf)
    except ClearcopyError:
        return
    assert all(0 <= doubt.start < doubt.end <= len(passage.text) for doubt in passage.doubts)
    passage.text.encode()


@settings(max_examples=150)
@given(st.lists(OPERATIONS, max_size=14))
def test_any_content_is_read_and_its_copy_found_or_refused(operations):
    pdf = in_helvetica(f"BT /F 12 Tf 72 700 Td (Start) Tj {' '.join(operations)} (End) Tj ET")
    read_or_refused(pdf)
    try:
        assert fix_copy(Reader(pdf), chromium_text(pdf), "any").pages == (1,)
    except ClearcopyError as refusal:
        assert refusal.code in ("copy-not-found", "ambiguous-copy")


SOUND = healthy(["Harbour 12"])


@given(st.lists(st.tuples(st.integers(0, len(SOUND) - 1), st.integers(0, 255)), min_size=1, max_size=6))
def test_a_file_with_flipped_bytes_is_read_or_refused(flips):
    damaged = bytearray(SOUND)
    for place, byte in flips:
        damaged[place] = byte
    read_or_refused(bytes(damaged))
