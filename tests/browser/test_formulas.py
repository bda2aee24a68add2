from tests.browser.session import MIDDLE, VIEWER
from tests.factory.formulas import AFTER, BEFORE, Sheet, fraction, root, row

LATEX = r"y = \frac{a + b}{\sqrt{c}} + z"


def sheet():
    return Sheet().line(BEFORE).display(row("y=", fraction("a+b", root("c")), "+z"), x=250).line(AFTER)


def test_the_menu_copies_a_rectangle_as_latex(browser, site):
    desktop = browser.desktop
    browser.open(site.pdf(sheet().pdf))
    (x0, *_, top), (_, bottom, *_) = desktop.see("keeper", VIEWER), desktop.see("letters", VIEWER)
    browser.choose("Copy as LaTeX")
    browser.wait_for_rectangle()
    desktop.drag(x0, top + 2, x0 + 500, bottom - 2)
    assert browser.pasted(rf"\[ {LATEX} \]") == rf"\[ {LATEX} \]"


def test_a_doubtful_formula_is_shown_beside_its_picture_and_mended_in_latex(browser, site):
    doubtful = sheet()
    doubtful.page.draw_line((257, 111), (257, 130), width=0.4)
    browser.open(site.pdf(doubtful.pdf))
    x0, y0, *_ = browser.desktop.see("keeper", VIEWER)
    browser.select_all()
    browser.choose("Copy as LaTeX", at=(x0 + 10, y0 + 5))
    expected = f"{BEFORE}\n\\[ {LATEX} \\]\n{AFTER}"
    assert browser.pasted(expected) == expected
    browser.open_doubts("1 formula to check")
    browser.desktop.see("read it", MIDDLE)
    browser.desktop.enter("y=2")
    assert browser.pasted(expected.replace(LATEX, "y=2")) == expected.replace(LATEX, "y=2")
    browser.wait_for_title("Nothing to check")
    browser.press("Return")
    browser.wait_for_title(".pdf")
