import clearcopy
import pytest

from tests.factory.documents import PARAGRAPHS, broken, locked, scanned
from tests.factory.reading import chromium_text


def test_the_library_reads_checks_and_fixes_a_copy(tmp_path):
    pdf = broken(PARAGRAPHS[:1], "wrong-tounicode")
    (tmp_path / "broken.pdf").write_bytes(pdf)
    with clearcopy.open(tmp_path / "broken.pdf") as document:
        assert document.page_count == 1
        assert document.text(1).text == PARAGRAPHS[0]
        assert document.text(line_breaks=True).text.count("\n") == 2
        assert document.check()[0].verdict is clearcopy.Verdict.BROKEN
        assert str(document.fix_copy(chromium_text(pdf)[4:18])) == "harbour office"
    with pytest.raises(clearcopy.ClearcopyError, match="closed"):
        document.text()


def test_a_locked_file_opens_with_its_password_only():
    with pytest.raises(clearcopy.PasswordError, match="doesn't open"):
        clearcopy.open(locked(["Harbour"]), password="guess")
    with clearcopy.open(locked(["Harbour"]), password="secret") as document:
        assert document.fix_copy("Harb").text == "Harb"


def test_ocr_is_chosen_when_a_file_is_opened():
    with clearcopy.open(scanned(PARAGRAPHS[:1]), ocr="never") as document:
        assert (document.text().text, len(document.text().warnings)) == ("", 1)
    with pytest.raises(ValueError, match="always"):
        clearcopy.open(broken(), ocr="yes")
