import json
import subprocess
import sys

import pytest

from tests.factory.documents import PAGE_BREAK, PARAGRAPHS, broken, healthy, locked, scanned
from tests.factory.reading import chromium_text


@pytest.fixture
def clearcopy(tmp_path):
    def run(command, pdf, *options, stdin=b"", name="file.pdf"):
        if pdf is not None:
            (tmp_path / name).write_bytes(pdf)
        arguments = [sys.executable, "-m", "clearcopy", command, tmp_path / name, *options]
        done = subprocess.run(arguments, input=stdin, capture_output=True)
        return done.returncode, done.stdout.decode(), done.stderr.decode()

    return run


def test_text_prints_the_pages_asked_for(clearcopy):
    pdf = broken([PARAGRAPHS[0], PAGE_BREAK, PARAGRAPHS[1]])
    assert clearcopy("text", pdf, "--pages", "2", name="ödd 'name' $x.PDF") == (0, PARAGRAPHS[1] + "\n", "")


def test_doubts_are_offsets_in_json_and_a_count_beside_plain_text(clearcopy):
    pdf = broken(["The sign ⸎ stands in the margin."])
    result = json.loads(clearcopy("text", pdf, "--json")[1])
    assert [(doubt["start"], doubt["end"]) for doubt in result["doubts"]] == [(9, 10)]
    assert "1 character to check" in clearcopy("text", pdf)[2]


def test_text_comes_as_html(clearcopy):
    assert "a &lt;b&gt; c" in clearcopy("text", healthy(["a <b> c"]), "--format", "html")[1]


def test_fix_copy_takes_a_byte_order_mark_and_windows_line_ends(clearcopy):
    pdf = broken(PARAGRAPHS[:1], "wrong-tounicode")
    copied = chromium_text(pdf).replace("\n", "\r\n").encode("utf-8-sig")
    assert (
        json.loads(clearcopy("fix-copy", pdf, "--json", stdin=copied, name="no extension")[1])["text"] == PARAGRAPHS[0]
    )


def test_check_says_what_is_wrong_and_what_will_be_done(clearcopy):
    page = json.loads(clearcopy("check", broken(fault="digits-swapped"), "--json")[1])["pages"][0]
    assert (page["page"], page["verdict"], page["fonts"][0]["name"]) == (1, "broken", "Sample")
    assert page["fonts"][0]["reason"].startswith("2 of its")
    assert "deciphered" in clearcopy("check", broken())[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: None, "No such file"),
        (lambda: b"", "empty"),
        (lambda: b"<!DOCTYPE html><html><form>Sign in</form></html>", "web page"),
        (lambda: b"Just some words.", "not a PDF"),
        (lambda: healthy()[:60], "cut off"),
        (locked, "password"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(clearcopy, content, cause):
    status, result, message = clearcopy("text", content())
    assert (status, result) == (1, "")
    assert cause in message
    assert "Traceback" not in message


def test_the_password_comes_from_the_environment(clearcopy, monkeypatch):
    monkeypatch.setenv("CLEARCOPY_PASSWORD", "secret")
    assert clearcopy("text", locked(["Harbour"]))[1] == "Harbour\n"


def test_a_page_beyond_the_end_is_refused(clearcopy):
    assert clearcopy("text", healthy(), "--pages", "3")[::2] == (
        1,
        "clearcopy: There is no page 3. The document's pages are 1 to 1.\n",
    )


def test_ocr_always_reads_the_picture_whatever_the_layer_says(clearcopy):
    pdf = healthy(PARAGRAPHS[:1])
    assert clearcopy("text", pdf, "--ocr", "always")[1] == PARAGRAPHS[0] + "\n"
    assert clearcopy("fix-copy", pdf, "--ocr", "always", stdin=b"opens at 07:45")[1] == "opens at 07:45\n"
    assert "read by OCR" in clearcopy("check", pdf, "--ocr", "always")[1]


def test_ocr_never_says_what_it_left_unread_and_still_deciphers(clearcopy):
    status, text, warning = clearcopy("text", scanned(), "--ocr", "never")
    assert (status, text.strip()) == (0, "")
    assert "only OCR can read" in warning
    assert clearcopy("text", broken(PARAGRAPHS[:1]), "--ocr", "never") == (0, PARAGRAPHS[0] + "\n", "")


def test_repair_with_ocr_always_has_the_text_once(clearcopy, tmp_path):
    clearcopy("repair", broken(fault="digits-swapped"), "--ocr", "always", "--output", tmp_path / "out.pdf")
    assert chromium_text(tmp_path / "out.pdf").split() == " ".join(PARAGRAPHS).split()
