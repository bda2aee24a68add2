import pytest
from clearcopy import PageRangeError
from clearcopy.model.page_ranges import page_numbers
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("pages", "numbers"),
    [("2,5-7", [2, 5, 6, 7]), (" 7- ", [7, 8]), ("3,1,3", [3, 1]), (4, [4]), ([2, 1], [2, 1]), (None, [*range(1, 9)])],
)
def test_pages_can_be_given_in_several_ways(pages, numbers):
    assert page_numbers(pages, 8) == numbers


@pytest.mark.parametrize("pages", ["", "0", "9", "5-2", "1-999999999", "one", "1,,2", "-3", 0])
def test_what_is_no_page_is_refused(pages):
    with pytest.raises(PageRangeError):
        page_numbers(pages, 8)


@given(st.lists(st.tuples(st.integers(1, 30), st.integers(0, 10)), min_size=1))
def test_ranges_give_exactly_their_pages(ranges):
    numbers = page_numbers(",".join(f"{first}-{first + more}" for first, more in ranges), 40)
    assert sorted(numbers) == sorted({first + step for first, more in ranges for step in range(more + 1)})


@given(st.text("0123456789,-– x²"))
def test_any_text_gives_real_pages_or_a_refusal(pages):
    try:
        numbers = page_numbers(pages, 20)
    except PageRangeError:
        return
    assert numbers
    assert all(1 <= number <= 20 for number in numbers)
