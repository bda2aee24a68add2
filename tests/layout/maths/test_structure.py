import pytest

from tests.factory.formulas import (
    AFTER,
    AXIS,
    BEFORE,
    LEADING,
    SIZE,
    Set,
    Sheet,
    accent,
    array,
    at_size,
    displayed,
    fenced,
    fraction,
    limits,
    overline,
    root,
    row,
    scripts,
    space,
    words,
)
from tests.factory.reading import passage_of

CASES = [
    (row("s=", fraction("t", row("1+", scripts("t", above="2")))), r"s = \frac{t}{1 + t^2}", "s = t/(1 + t²)"),
    (row(limits("∑", "i=1", "n"), scripts("x", "i")), r"\sum_{i=1}^n x_i", "∑_(i=1)^n xᵢ"),
    (row("y=", scripts("x", scripts("i", "j"), scripts("2", above="n"))), "y = x_{i_j}^{2^n}", "y = x_(iⱼ)^(2ⁿ)"),
    (row("y=", fraction("1", row("1+", fraction("a", "b")))), r"y = \frac{1}{1 + \frac{a}{b}}", "y = 1/(1 + a/b)"),
    (row("y=", fraction("1", "2"), "x"), r"y = \frac{1}{2}x", "y = (1/2)x"),
    (row("r=", root("x+1"), "+", root("y", "3")), r"r = \sqrt{x + 1} + \sqrt[3]{y}", "r = √(x + 1) + ∛y"),
    (row(accent("x", "ˆ"), "=", overline("AB")), r"\hat{x} = \overline{AB}", "x̂ = overline(AB)"),
    (row(scripts("f", above="′"), "(x)=", words("sin"), space(0.17), "x"), r"f'(x) = \sin x", "f′(x) = sin x"),
    (row(limits(words("lim"), "n→∞"), scripts("a", "n"), "=0"), r"\lim_{n\to\infty}a_n = 0", "lim_(n→∞) aₙ = 0"),
    (
        row("𝐯∈", scripts("ℝ", above="n"), "×𝔤×𝒪"),
        r"\mathbf{v} \in \mathbb{R}^n \times \mathfrak{g} \times \mathcal{O}",
        "𝐯 ∈ ℝⁿ × 𝔤 × 𝒪",
    ),
    (
        row("A=", fenced("(", array(("a", "b"), ("c", "d")), ")")),
        r"A = \begin{pmatrix} a & b \\ c & d \end{pmatrix}",
        "A = (a, b; c, d)",
    ),
    (
        row("y=", fenced("{", array(("x", row(words("if"), " x>0")), ("0", words("otherwise"))), "")),
        r"y = \begin{cases} x & \text{if }x > 0 \\ 0 & \text{otherwise} \end{cases}",
        "y = {x if x > 0; 0 otherwise}",
    ),
    (
        row("e=", scripts(fenced("(", row("1+", fraction("1", "n")), ")"), above="n")),
        r"e = \left(1 + \frac{1}{n}\right)^n",
        "e = (1 + 1/n)ⁿ",
    ),
]


@pytest.mark.parametrize(("formula", "latex", "text"), CASES, ids=[latex for _, latex, _ in CASES])
def test_a_display_comes_in_its_place_as_latex_and_as_one_line_of_text(formula, latex, text):
    passage = passage_of(displayed(formula))
    assert passage.markdown.split("\n\n") == [BEFORE, f"$${latex}$$", AFTER]
    assert passage.text.split("\n") == [BEFORE, text, AFTER]
    assert not passage.doubts


def test_a_display_s_number_becomes_its_tag():
    passage = passage_of(displayed("E=mc", "(2.1)"))
    assert r"$$E = mc \tag{2.1}$$" in passage.markdown
    assert "\nE = mc (2.1)\n" in passage.text


def test_the_lines_of_a_derivation_are_one_aligned_formula_and_no_table():
    sheet = Sheet().line(BEFORE)
    for left, right in (("y", "=a+b"), ("", "=b+a"), ("", "≤2b")):
        sheet.display(right, x=260, white=2).put(left, 254, sheet.y - 15.2)
    markdown = passage_of(sheet.line(AFTER).pdf).markdown
    assert r"$$\begin{aligned} y &= a + b \\ &= b + a \\ &\leq 2b \end{aligned}$$" in markdown


def test_a_matrix_of_numbers_is_no_table():
    numbers = array(*[("1.5", "2.5", "3.5", "4.5")] * 4)
    markdown = passage_of(displayed(row("A=", fenced("[", numbers, "]")))).markdown
    assert markdown.count("1.5 & 2.5 & 3.5 & 4.5") == 4
    assert r"\begin{bmatrix}" in markdown


def test_a_formula_with_a_rule_left_over_is_marked_as_a_whole():
    sheet = Sheet().line(BEFORE).display(row("y=", fraction("a+b", "c"), "+z"), x=250)
    sheet.page.draw_line((253, 111), (253, 130), width=0.4)
    passage = passage_of(sheet.line(AFTER).pdf)
    (doubt,) = passage.doubts
    assert (doubt.source, passage.text[doubt.start : doubt.end]) == ("formula", "y = (a + b)/c + z")


def shifted(part, across=0, up=0):
    return lambda size: Set().with_(at_size(part, size), across * size, up * size)


def small(part):
    return lambda _: at_size(part, 5.5)


def flush_fraction(above, below):
    """As LibreOffice sets a fraction of words."""

    def set_(size):
        lower = at_size(words(below), size)
        bar = Set(lower.width, rules=((0, AXIS * size, lower.width),))
        return bar.with_(at_size(words(above), size), 0, 0.6 * size).with_(lower, 0, -0.65 * size)

    return set_


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        (row(scripts("f", above="′′"), "(x)=0"), "f''(x) = 0"),
        (row(scripts("f", above="‴"), "(x)=0"), "f'''(x) = 0"),
        (row("y=", scripts("X", above=row("(n)", shifted("⊤", up=0.4)))), r"y = X^{(n)}{}^\top"),
        (row("y=", scripts("e", above=fraction(row("s", shifted("2", up=0.45)), "2", 0.75))), r"y = e^{\frac{s^2}{2}}"),
        (row("y=∫", shifted("∫", across=-0.25), " f"), r"y = \iint f"),
        (row("y", space(1), "=", space(1), "x+1"), "y = x + 1"),
        (
            row(words("Margin"), "=", flush_fraction("Profit", "Net sales")),
            r"\mathrm{Margin} = \frac{\mathrm{Profit}}{\text{Net sales}}",
        ),
    ],
)
def test_what_typesetters_do_in_their_own_ways_is_spelled_as_it_was_written(formula, latex):
    sheet = Sheet().line(BEFORE).display(formula).line(AFTER).line("It holds for ", row("x>0"), " and for no others.")
    assert f"$${latex}$$" in passage_of(sheet.pdf).markdown


def test_an_upper_error_comes_before_the_lower_one_in_plain_text():
    assert "H = 67⁺⁵₋₆" in passage_of(displayed(row("H=", scripts("67", "−6", "+5")))).text


def test_a_display_is_marked_if_a_script_near_it_belongs_to_nothing():
    sheet = Sheet().line(BEFORE).display(row("y=a+b+c"), x=250, white=14)
    sheet.put(small("k"), 272, sheet.y - 20)
    assert [doubt.source for doubt in passage_of(sheet.line(AFTER).pdf).doubts] == ["formula"]


def test_a_wide_space_in_the_line_below_a_display_is_no_gutter():
    sheet = Sheet().line(BEFORE).display(row("y=", fraction("a", "b"), "+c"), x=250)
    start, end = "which holds at every spring tide in the year.", "He then wrote the rule in the green book"
    x = 245 - at_size(words(start), SIZE).width
    sheet.put(words(start), x, sheet.y).put(words(end), 254, sheet.y).y += LEADING
    assert f"{start} {end}" in passage_of(sheet.line(AFTER).pdf).text


def test_displays_that_are_drawn_up_beside_short_lines_keep_their_places():
    sheet = Sheet().line(BEFORE)
    for word, letter in (("so", "x"), ("and", "y"), ("hence", "z")):
        sheet.line(word).display(row(f"{letter}=", fraction("a", "b")), white=-12).y += 24
    lines = passage_of(sheet.line(AFTER).pdf).text.split("\n")
    assert " ".join(lines).startswith(f"{BEFORE} so x = a/b and y = a/b hence z = a/b")


def test_a_case_s_condition_does_not_run_into_its_value_in_plain_text():
    cases = fenced("{", array(("x", "x>0"), ("0", "x≤0")), "")
    assert "y = {x, x > 0; 0, x ≤ 0}" in passage_of(displayed(row("y=", cases))).text
