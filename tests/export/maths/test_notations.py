import io
import re
from xml.etree import ElementTree

import docx
import pytest
from clearcopy.export.files import to_file
from clearcopy.export.maths.latex import to_latex
from clearcopy.export.maths.mathml import to_mathml
from clearcopy.export.maths.omml import to_omml
from clearcopy.export.passage import to_passage
from clearcopy.layout.maths.linear import formula_of
from clearcopy.layout.maths.parts import selected_part
from clearcopy.model.blocks import CellBlock, FormulaBlock, Kind, PageBox, Paragraph, Run, TableBlock
from clearcopy.model.conversion import FileFormat
from clearcopy.model.maths import (
    Accented,
    Arrangement,
    Array,
    Fenced,
    Fraction,
    Letters,
    Root,
    Scripts,
    Space,
    Symbol,
    Variant,
    glyphs_in,
)
from hypothesis import given, settings
from hypothesis import strategies as st


def signs(text):
    return tuple(Symbol(sign, variant=Variant.ITALIC if sign.isalpha() else Variant.UPRIGHT) for sign in text)


def word(text):
    return Letters(tuple(map(Symbol, text)))


def run(*nodes):
    formula = formula_of(nodes)
    return Run(formula.text, formula=formula)


def trees(rows):
    return st.one_of(
        st.builds(Fraction, rows, rows, st.booleans()),
        st.builds(Root, st.just(Symbol("√")), rows, rows),
        st.builds(Scripts, rows, rows, rows, st.booleans()),
        st.builds(Accented, st.sampled_from([Symbol(mark) for mark in "ˆ‾⏟→"]), rows),
        st.builds(Fenced, st.just(Symbol("{")), rows, st.sampled_from([Symbol(""), Symbol("}")])),
        st.builds(Array, st.tuples(st.tuples(rows, rows), st.tuples(rows, rows)), st.sampled_from(Arrangement)),
    )


LEAVES = st.builds(Symbol, st.sampled_from("x2α∑=(){}<&$%\\′°"), st.tuples(st.integers(0, 9)), st.sampled_from(Variant))
ROWS = st.recursive(
    st.tuples(LEAVES), lambda rows: st.lists(LEAVES | trees(rows), min_size=1, max_size=3).map(tuple), max_leaves=8
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(ROWS, st.sets(st.integers(0, 9)))
def test_any_part_of_any_formula_is_well_formed_in_every_notation(body, selected):
    part = selected_part(formula_of(body), selected)
    assert set(glyphs_in(part.body)) == selected.intersection(glyphs_in(body))
    latex = to_latex(part)
    bare = re.sub(r"\\[\\{}$%]", "", latex)
    assert bare.count("{") == bare.count("}")
    assert not set(bare) & set("$%")
    assert len(re.findall(r"\\left\b", latex)) == len(re.findall(r"\\right\b", latex))
    assert ElementTree.fromstring(to_mathml(part)).tag.endswith("math")
    assert ElementTree.fromstring(to_omml(part)).tag.endswith("oMath")


@pytest.mark.parametrize(
    ("nodes", "latex"),
    [
        ((word("Var"), *signs("(X)")), r"\operatorname{Var}(X)"),
        ((Fenced(Symbol("("), (Fraction(signs("n"), signs("k"), has_bar=False),), Symbol(")")),), r"\binom{n}{k}"),
        ((Scripts(signs("="), above=(word("def"),), are_limits=True),), r"\overset{\mathrm{def}}{=}"),
        ((Scripts((Accented(Symbol("⏟"), signs("ab"), True),), signs("n"), are_limits=True),), r"\underbrace{ab}_n"),
        (
            (*signs("x"), Space(0.3), word("for"), Space(0.3), word("all"), Space(0.3), *signs("y")),
            r"x\text{ for all }y",
        ),
        (signs("a≢b"), r"a \not\equiv b"),
    ],
)
def test_latex_is_spelled_as_a_person_would(nodes, latex):
    assert to_latex(formula_of(nodes)) == latex


def test_a_word_file_has_native_equations():
    total = (Scripts(signs("∑"), signs("i"), signs("n"), are_limits=True), Fraction(signs("1"), signs("i")))
    blocks = [Paragraph((Run("Let "), run(*signs("x=1")))), FormulaBlock(formula_of(total), PageBox())]
    inline, display = docx.Document(io.BytesIO(to_file(blocks, FileFormat.WORD, "", (600, 800)))).paragraphs
    assert inline._p.xpath("m:oMath//m:t/text()") == ["x", "=", "1"]
    assert display._p.xpath("m:oMathPara/m:oMath/m:nary/m:e/m:f/m:den//m:t/text()") == ["i"]


def test_a_unit_or_a_chemical_formula_is_text_with_scripts_in_html():
    passage = to_passage([Paragraph((run(Scripts((word("CO"),), signs("2"))),))])
    assert (passage.text, passage.html, passage.markdown) == ("CO₂", "<p>CO<sub>2</sub></p>", r"$\mathrm{CO}_2$")


def test_a_bar_in_a_cell_s_formula_does_not_end_the_cell():
    table = TableBlock((CellBlock(0, 0, 1, 1, (run(*signs("|x|")),)), CellBlock(0, 1, 1, 1, (Run("size"),))))
    assert to_passage([table]).markdown.split("\n")[0] == r"| $\vert{}x\vert{}$ | size |"


def test_the_latex_form_has_formulas_in_latex_and_escapes_what_would_break_them():
    display = FormulaBlock(formula_of(signs("α≤1"), signs("(2)")), PageBox())
    blocks = [Paragraph((Run("At $5 or 5%, "), run(*signs("x")), Run(" obeys"))), display, Paragraph((Run("always."),))]
    assert to_passage(blocks).latex == "At \\$5 or 5\\%, $x$ obeys\n\\[ \\alpha \\leq 1 \\tag{2} \\]\nalways."


def test_the_latex_form_keeps_code_verbatim_and_spells_the_signs_that_tex_refuses_in_text():
    blocks = [Paragraph((Run("Up to 5 Ω ≈ ο λόγος"),)), Paragraph((Run("a_b = {}"),), Kind.CODE)]
    expected = "Up to 5 $\\Omega$ $\\approx$ ο λόγος\n\n\\begin{verbatim}\na_b = {}\n\\end{verbatim}"
    assert to_passage(blocks).latex == expected


def test_an_overline_is_a_border_in_mathml_and_a_supremum_is_text_in_word():
    formula = formula_of((word("sup"), Accented(Symbol("‾"), signs("xy"))))
    assert '<menclose notation="top" style="border-top:' in to_mathml(formula)
    assert re.search(r"<m:nor/>.{0,200}>sup<", to_omml(formula))
