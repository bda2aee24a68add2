from clearcopy.selection.search import TextIndex
from clearcopy.selection.skeleton import skeleton
from hypothesis import given
from hypothesis import strategies as st

PAGES = st.lists(st.text("ab -\r\n\x00\x02\x07ﬁé\xad\ud800😀", max_size=30), min_size=1, max_size=4)


@given(PAGES, st.data())
def test_every_match_holds_what_was_copied(pages, data):
    whole = "\n".join(pages)
    start = data.draw(st.integers(0, len(whole)))
    copied = whole[start : data.draw(st.integers(start, len(whole)))]
    index = TextIndex(pages)
    matches = index.find(copied)
    assert matches or not skeleton(copied)
    assert all(skeleton(copied) in skeleton(index.text_of(match)) for match in matches)


@given(PAGES, st.text())
def test_any_copy_gives_only_places_within_the_pages(pages, copied):
    for match in TextIndex(pages).find(copied):
        assert all(0 <= start <= end <= len(pages[page - 1]) for page, start, end in match)


def test_spaces_tell_apart_places_that_differ_only_in_them():
    assert TextIndex(["the rapist", "therapist"]).find("therapist") == [((2, 0, 9),)]


def test_a_word_that_chromium_rejoined_is_found():
    assert TextIndex(["a har\x02bour"]).find("harbour") == [((1, 2, 10),)]
