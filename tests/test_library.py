import clearcopy
import pytest
from PIL import Image

from tests.factory import pictures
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


def test_choosing_no_page_is_refused(tmp_path):
    with clearcopy.open(broken()) as document:
        for write in (document.convert, document.repair):
            with pytest.raises(clearcopy.PageRangeError, match="No page is chosen"):
                write(tmp_path / "out.txt", pages=[])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("old", "new"), [(b"/Standard", b"/AdobeAPS"), (b"/V 5", b"/V 9"), (b"/R 6", b"/R 9")])
def test_encryption_of_an_unknown_kind_is_not_called_damage(old, new):
    assert old in locked()
    with pytest.raises(clearcopy.UnreadableFileError, match="encrypted in a way"):
        clearcopy.open(locked().replace(old, new))


def test_a_picture_is_read_like_a_scan_and_never_replaced(tmp_path):
    picture = tmp_path / "photo.jpg"
    Image.fromarray(pictures.of_lines("Boats keep their berths.")).save(picture, dpi=(300, 300))
    with clearcopy.open(picture) as document:
        assert document.check()[0].verdict is clearcopy.Verdict.SCANNED
        assert document.tables() == []
        document.convert(tmp_path / "photo.txt")
        with pytest.raises(clearcopy.OutputError, match="is the input"):
            document.repair(picture, replace=True)
    assert (tmp_path / "photo.txt").read_text() == "Boats keep their berths.\n"
