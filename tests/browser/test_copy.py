"""Ctrl+C in the browser's own viewer."""

from functools import partial

import pymupdf
import pytest

from tests.browser.desktop import wait_for
from tests.browser.session import PLAIN_HOST, VIEWER
from tests.factory import documents

TEXT = "\n".join(documents.PARAGRAPHS)
BROKEN = documents.broken()


def test_the_sample_that_try_shows_pastes_as_it_reads(browser, site):
    browser.open(site.page("Elsewhere"))
    browser.open(next(browser.folder.glob("clearcopy-*/*.pdf")).as_uri(), "Broken sample")
    browser.copy_all(at=(900, 230))
    assert wait_for(lambda: "Invoice 2031-486 comes to 1,295.60" in browser.desktop.clipboard())


@pytest.mark.core
def test_a_pdf_behind_a_cookie_pastes_as_plain_text_and_html_also_after_a_step_back(browser, site):
    browser.open(site.page("Signed in"))
    browser.open(address := site.pdf(BROKEN, ending="", needs_cookie=True))
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT
    assert f"<p>{documents.PARAGRAPHS[1]}</p>" in browser.desktop.clipboard("text/html")

    browser.open(site.page("Further on"))
    browser.press("alt+Left")
    browser.wait_for_title(address.rpartition("/")[2])
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT


def test_a_dragged_selection_pastes_just_those_words(browser, site):
    browser.open(site.pdf(documents.broken(fault="wrong-tounicode")))
    browser.copy(lambda: browser.select_words("boxes", "repairs"))
    expected = "boxes of glazed jam jars were packed before the storm. Nobody expects the repairs"
    assert browser.pasted(expected) == expected


def test_long_and_short_copies_are_fixed_as_soon_as_a_long_pdf_is_open(browser, site):
    more = [part for page in range(300) for part in (documents.PAGE_BREAK, f"Page {page}")]
    browser.open(site.pdf(documents.broken([*documents.PARAGRAPHS, *more], "wrong-tounicode")))
    for first, last, middle in (("boxes", "storm", "jam jars"), ("northern", "northern", "rth")):
        browser.copy(partial(browser.select_words, first, last))
        # Firefox's letters lie only roughly over the page's, so a drag may end one letter off.
        copy = browser.settled_clipboard().strip()
        assert middle in copy
        assert copy in TEXT


def test_a_local_file_with_an_odd_name_is_fixed_across_pages(browser, tmp_path):
    first, second = documents.PARAGRAPHS
    path = tmp_path / "re\u00e7u #1 100%.pdf"
    path.write_bytes(documents.broken([first, documents.PAGE_BREAK, second]))
    browser.open(path.as_uri(), "#1 100%")
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT


def test_a_pdf_on_plain_http_is_fixed(browser, site):
    browser.open(site.pdf(BROKEN, host=PLAIN_HOST if browser.name == "chromium" else "127.0.0.1"))
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT


@pytest.mark.parametrize("tag", [pytest.param("iframe", marks=pytest.mark.core), "embed"])
def test_a_pdf_embedded_in_a_page_is_fixed(browser, site, tag):
    browser.open(site.page(f'<{tag} src="{site.pdf(BROKEN)}" width="1200" height="740"></{tag}>'))
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT


@pytest.mark.core
def test_a_blob_that_a_page_opens_is_fixed(browser, site):
    opening = f"fetch('{site.pdf(BROKEN)}').then(reply => reply.blob()).then(pdf => open(URL.createObjectURL(pdf)))"
    browser.open(site.page(f"<h1>Your statement</h1><script>onclick = () => {opening}</script>"))
    browser.desktop.click_on("Your statement", (0, 80, 600, 250))
    browser.desktop.see("harbour office", VIEWER)
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT
    browser.desktop.press("ctrl+w")


def test_a_healthy_copy_gets_its_lines_joined_without_a_word(browser, site):
    browser.open(site.pdf(documents.healthy()))
    browser.copy_all()
    assert browser.pasted(TEXT) == TEXT
    assert not browser.badge()


def test_both_the_viewer_s_menu_and_ours_fix_a_selection(browser, site):
    browser.open(site.pdf(BROKEN))
    x0, y0, *_ = browser.desktop.see("harbour office", VIEWER)
    browser.put_sentinel()
    browser.select_all()
    browser.desktop.click(x0 + 10, y0 + 5, button=3)
    browser.desktop.click_on("Copy", (int(x0), int(y0), int(x0) + 200, int(y0) + 60))
    assert browser.pasted(TEXT) == TEXT

    browser.put_sentinel()
    browser.choose("Fix this copy", at=(x0 + 10, y0 + 5))
    assert browser.pasted(TEXT) == TEXT

    browser.choose("Copy with line breaks", at=(x0 + 10, y0 + 5))
    assert wait_for(lambda: browser.desktop.clipboard().strip().count("\n") >= 5)
    assert browser.desktop.clipboard().split() == TEXT.split()


def test_our_menu_copies_from_a_pdf_that_forbids_it(browser, site):
    restricted = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner", "permissions": 0}
    browser.open(site.pdf(pymupdf.open(stream=BROKEN).tobytes(**restricted)))
    x0, y0, *_ = browser.desktop.see("harbour office", VIEWER)
    browser.put_sentinel()
    browser.select_all()
    browser.choose("Fix this copy", at=(x0 + 10, y0 + 5))
    assert browser.pasted(TEXT) == TEXT
