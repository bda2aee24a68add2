import pytest

from tests.factory.forms import Paper
from tests.factory.reading import passage_of

BOXES = [
    ("1 Wages and tips", "48,500.00"),
    ("2 Tax withheld", "6,835.00"),
    ("3 Pension wages", "50,000.00"),
    ("4 Pension tax", ""),
    ("5 Health wages", "725.00"),
    ("6 Health tax", "31.50"),
]


def lines_of(pdf):
    return passage_of(pdf).text.split("\n")


def tax_form(is_numbered_down):
    paper = Paper()
    places = [divmod(at, 3) if is_numbered_down else divmod(at, 2)[::-1] for at in range(6)]
    corners = [(40 + 150 * column, 40 + 30 * row) for column, row in places]
    for (x, y), (label, _) in zip(corners, BOXES, strict=True):
        paper.frame(x, y, x + 150, y + 30)
        paper.write(label, x + 4, y + 9, size=7)
    for (x, y), (_, value) in zip(corners, BOXES, strict=True):
        paper.write(value, x + 70, y + 25, font="cour")
    return paper


@pytest.mark.parametrize("is_numbered_down", [False, True])
def test_numbered_boxes_come_in_their_order_each_with_its_value(is_numbered_down):
    assert lines_of(tax_form(is_numbered_down).pdf()) == [f"{label} {value}".strip() for label, value in BOXES]


def test_so_they_do_on_a_scan():
    assert lines_of(tax_form(True).scan(tilt=0.4)) == [f"{label} {value}".strip() for label, value in BOXES]


def test_a_ruled_table_is_no_form():
    paper = Paper()
    for row, cells in enumerate([("Item", "Kind", "Sum"), *((label, "Yearly", "12.00") for label, _ in BOXES)]):
        for column, text in enumerate(cells):
            paper.frame(40 + 120 * column, 40 + 18 * row, 160 + 120 * column, 58 + 18 * row)
            paper.write(text, 44 + 120 * column, 53 + 18 * row)
    assert lines_of(paper.pdf())[:2] == ["Item\tKind\tSum", "1 Wages and tips\tYearly\t12.00"]


@pytest.mark.parametrize("finish", [Paper.pdf, Paper.flattened])
@pytest.mark.parametrize("label_y", [-4, 30], ids=["above", "below"])
def test_labels_over_or_under_fields_that_stand_side_by_side_keep_their_values(label_y, finish):
    entries = [("First name", "Robin"), ("Last name", "Example"), ("Born", "1990")]
    entries += [("Street", "14 Sample Lane"), ("City", ""), ("Country", "Exampleland")]
    paper = Paper()
    for at, (label, value) in enumerate(entries):
        x, y = 40 + 125 * (at % 3), 60 + 60 * (at // 3)
        paper.write(label, x, y + label_y, size=8)
        paper.field((x, y, x + 115, y + 20), value)
    assert lines_of(finish(paper)) == [f"{label} {value}".strip() for label, value in entries]


def test_each_numbered_line_of_a_tax_return_ends_in_its_amount():
    lines = [("State income taxes", "1,200", 270), ("Local income taxes", "", 270), ("Add both lines", "1,200", 350)]
    paper = Paper()
    paper.write("Taxes", 20, 60, size=8, font="hebo")
    paper.write("paid", 20, 70, size=8, font="hebo")
    for row, (label, amount, x) in enumerate(lines):
        y = 60 + 14 * row
        paper.write(str(row + 1), 70, y, size=9)
        paper.write(label, 85, y, size=9)
        paper.write(str(row + 1), x + 5, y, size=9)
        paper.frame(x, y - 10, x + 16, y + 4)
        paper.frame(x + 16, y - 10, x + 80, y + 4)
        paper.write(amount, x + 40, y, size=9, font="cour")
    assert lines_of(paper.pdf()) == [
        "Taxes paid",
        "1 State income taxes 1 1,200",
        "2 Local income taxes 2",
        "3 Add both lines 3 1,200",
    ]


def test_rows_of_boxes_stay_under_their_headings_though_most_are_empty():
    paper = Paper()
    for x, heading in ((90, "Code"), (220, "Amount")):
        paper.write(heading, x + 4, 56, size=8)
    for row in range(3):
        for x0, x1 in ((40, 80), (90, 210), (220, 340)):
            paper.frame(x0, 60 + 16 * row, x1, 76 + 16 * row)
        paper.write(f"7{'abc'[row]}", 46, 72 + 16 * row)
    paper.write("25.00", 230, 88)
    assert lines_of(paper.pdf()) == ["\tCode\tAmount", "7a\t\t", "7b\t\t25.00", "7c\t\t"]


def test_lines_that_end_in_blanks_stay_apart():
    paper = Paper()
    labels = ["Name of the applicant", "Street and number", "Town"]
    for row, label in enumerate(labels):
        paper.line(paper.write(label, 40, 60 + 15 * row) + 3, 400, 61 + 15 * row)
    assert lines_of(paper.pdf()) == [f"{label} ____" for label in labels]
