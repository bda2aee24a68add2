import json
import subprocess
import sys

import clearcopy
import pymupdf
import pytest
from PIL import Image

from tests.factory import documents, pictures
from tests.factory.documents import PARAGRAPHS

TEXT = " ".join(PARAGRAPHS)


def run(*arguments):
    command = [sys.executable, "-c", "from clearcopy.cli.main import main; main()", "repair", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL)


def copied(pdf):
    return [" ".join(page.get_text().split()) for page in pymupdf.open(pdf)]


@pytest.fixture
def broken(tmp_path):
    (tmp_path / "broken.pdf").write_bytes(documents.broken())
    return tmp_path / "broken.pdf"


def test_a_repair_writes_the_pdf_and_its_text_and_leaves_the_input(broken, tmp_path):
    before = broken.read_bytes()
    done = run(broken, "-o", tmp_path / "out.pdf", "--sidecar", tmp_path / "out.txt", "--json")
    assert json.loads(done.stdout)["pages"] == [1]
    assert copied(tmp_path / "out.pdf") == [TEXT]
    assert " ".join((tmp_path / "out.txt").read_text(encoding="utf-8").split()) == TEXT
    assert broken.read_bytes() == before


def test_an_existing_file_is_replaced_only_when_asked_and_the_input_never(broken, tmp_path):
    output = tmp_path / "out.pdf"
    output.write_text("mine")
    with clearcopy.open(broken) as document:
        with pytest.raises(clearcopy.OutputError, match="exists already"):
            document.repair(output)
        assert output.read_text() == "mine"
        with pytest.raises(clearcopy.OutputError, match="is the input"):
            document.repair(broken, replace=True)
        assert document.repair(output, replace=True).pages == (1,)
    assert copied(output) == [TEXT]


def test_a_refusal_leaves_no_file_behind(broken, tmp_path):
    done = run(broken, "-o", tmp_path / "out.pdf", "--sidecar", tmp_path / "out.txt", "--pages", "7")
    assert (done.returncode, "no page 7" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == [broken]


def test_each_frame_of_a_tiff_becomes_a_searchable_page(tmp_path):
    lines = ["The harbour office opens early.", "The invoice comes to 1,295.60.", "Boats keep their usual berths."]
    first, *others = (Image.fromarray(pictures.of_lines(line)) for line in lines)
    first.save(tmp_path / "scan.tif", save_all=True, append_images=others, dpi=(300, 300))
    run(tmp_path / "scan.tif", "-o", tmp_path / "out.pdf", "--jobs", "2")
    assert copied(tmp_path / "out.pdf") == lines
    assert pymupdf.open(tmp_path / "out.pdf")[0].rect.width == pytest.approx(330, abs=1)


def test_one_bad_file_in_a_folder_is_named_and_stops_no_other(tmp_path):
    folder = tmp_path / "in"
    (folder / "old").mkdir(parents=True)
    (folder / "empty.pdf").touch()
    (folder / "torn.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    (folder / "notes.txt").write_text("not for repair")
    (folder / "old/dues.pdf").write_bytes(documents.broken())
    Image.fromarray(pictures.of_lines("Boats keep their berths.")).save(folder / "photo.jpg", dpi=(300, 300))
    done = run(folder, "-o", tmp_path / "out", "--json")
    failed = [each["file"] for each in json.loads(done.stdout)["files"] if "error" in each]
    assert (done.returncode, failed) == (1, [str(folder / "empty.pdf"), str(folder / "torn.png")])
    assert "empty.pdf: failed" in done.stderr
    assert "Wrote 2 of 4 files" in done.stderr
    assert copied(tmp_path / "out/old/dues.pdf") + copied(tmp_path / "out/photo.pdf") == [
        TEXT,
        "Boats keep their berths.",
    ]


def test_two_inputs_that_would_get_one_name_are_refused_before_any_work(broken, tmp_path):
    done = run(broken, broken.with_suffix(".png"), "-o", tmp_path / "out")
    assert "would be written twice" in done.stderr
    assert not (tmp_path / "out").exists()


def test_a_folder_is_never_repaired_onto_itself(broken, tmp_path):
    assert "is one of the inputs" in run(tmp_path, "-o", tmp_path, "--replace").stderr
