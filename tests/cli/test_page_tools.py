import json

import clearcopy
import pymupdf
import pypdfium2
import pytest
from clearcopy.cli.app import app
from PIL import Image
from typer.testing import CliRunner

from tests.cli.test_convert import charted
from tests.factory import documents
from tests.factory.tied import Plan, tied

WORDS = ["Alpha", "Bravo", "Charlie"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    document = pymupdf.open()
    for word in WORDS:
        document.new_page(width=300, height=400).insert_text((50, 100), word)
    document.set_toc([[1, word, number] for number, word in enumerate(WORDS, 1)])
    document.set_metadata({"title": "Three \u202ewords"})
    document.save(tmp_path / "in.pdf")
    (tmp_path / "locked.pdf").write_bytes(documents.locked(["Delta", documents.PAGE_BREAK, "Echo"]))
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(command, **environment):
    return CliRunner().invoke(app, ["pdf", *command.split()], env=environment, catch_exceptions=False)


def texts(path, password=None):
    with pypdfium2.PdfDocument(path, password) as document:
        return [page.get_textpage().get_text_bounded() for page in document]


def test_info_gives_pages_sizes_and_metadata_and_cannot_steer_the_terminal():
    facts = json.loads(run("info in.pdf --json").stdout)
    assert facts["sizes"] == [{"width": 300, "height": 400, "pages": 3}]
    assert (facts["pages"], facts["bookmarks"], facts["encryption"]) == (3, 3, None)
    assert "Three ?words" in run("info in.pdf").stdout


def test_split_writes_a_file_for_each_part(folder):
    run("split in.pdf --every 2 --output parts")
    assert {path.name: texts(path) for path in (folder / "parts").iterdir()} == {
        "in-1-2.pdf": WORDS[:2],
        "in-3.pdf": WORDS[2:],
    }


def test_chosen_pages_come_in_the_order_given_with_no_trace_of_the_others():
    run("split in.pdf --pages 3,1 --output out.pdf")
    assert texts("out.pdf") == ["Charlie", "Alpha"]
    expanded = pymupdf.open("out.pdf").tobytes(expand=255).lower()
    assert b"Alpha".hex().encode() in expanded
    assert b"Bravo".hex().encode() not in expanded
    assert b"bravo" not in expanded


def test_no_part_is_written_if_one_of_them_exists(folder):
    (folder / "in-3.pdf").write_text("mine")
    with pytest.raises(clearcopy.OutputError, match="exists already"):
        run("split in.pdf --output .")
    assert sorted(path.name for path in folder.iterdir()) == ["in-3.pdf", "in.pdf", "locked.pdf"]


def test_a_part_of_an_encrypted_file_is_encrypted():
    run("split locked.pdf --pages 2 --output out.pdf", CLEARCOPY_PASSWORD="secret")
    assert pymupdf.open("out.pdf").needs_pass
    assert texts("out.pdf", "secret") == ["Echo"]


def test_merge_keeps_bookmarks_and_protection():
    run("merge locked.pdf in.pdf --output out.pdf", CLEARCOPY_PASSWORD="secret")
    merged = pymupdf.open("out.pdf")
    assert merged.needs_pass
    assert merged.authenticate("secret")
    assert merged.get_toc() == [[1, word, number] for number, word in enumerate(WORDS, 3)]
    assert texts("out.pdf", "secret") == ["Delta", "Echo", *WORDS]


def test_an_input_is_never_replaced():
    with pytest.raises(clearcopy.OutputError, match="is the input"):
        run("merge locked.pdf in.pdf --output in.pdf --replace", CLEARCOPY_PASSWORD="secret")
    assert texts("in.pdf") == WORDS


@pytest.mark.parametrize("rotation", [0, 90])
def test_crop_keeps_the_area_as_the_viewer_shows_it(rotation):
    document = pymupdf.open("in.pdf")
    document[0].set_cropbox((20, 30, 280, 390))
    document[0].set_rotation(rotation)
    document.save("turned.pdf")
    box = (document[0].search_for("Alpha")[0] * document[0].rotation_matrix).irect
    run(f"crop turned.pdf --pages 1 --area {','.join(map(str, box))} --output out.pdf")
    cropped = pymupdf.open("out.pdf")
    assert cropped[0].get_pixmap().samples == document[0].get_pixmap(clip=box).samples
    assert cropped[1].rect == document[1].rect


def test_a_crop_that_leaves_nothing_is_refused(folder):
    with pytest.raises(clearcopy.AreaError, match="Nothing would be left of page 1"):
        run("crop in.pdf --margin 150 --output out.pdf")
    assert not (folder / "out.pdf").exists()


def test_an_encrypted_file_needs_its_password_until_it_is_decrypted():
    run("encrypt in.pdf --output safe.pdf", CLEARCOPY_NEW_PASSWORD="größer")
    assert "256-bit AES" in run("info safe.pdf", CLEARCOPY_PASSWORD="größer").stdout
    assert texts("safe.pdf", "größer") == WORDS
    with pytest.raises(clearcopy.PasswordError):
        run("decrypt safe.pdf --output open.pdf", CLEARCOPY_PASSWORD="wrong")
    run("decrypt safe.pdf --output open.pdf", CLEARCOPY_PASSWORD="größer")
    assert texts("open.pdf") == WORDS


def test_encrypting_without_a_password_says_how_to_give_one():
    with pytest.raises(clearcopy.PasswordError, match="CLEARCOPY_NEW_PASSWORD"):
        run("encrypt in.pdf --output safe.pdf")


def test_pages_become_pictures_at_the_resolution_asked_for():
    (path,) = json.loads(run("images in.pdf --pages 2 --dpi 144 --format jpeg --output out --json").stdout)["outputs"]
    with Image.open(path) as picture:
        assert (picture.format, picture.size) == ("JPEG", (600, 800))


def test_figures_come_without_the_prose_around_them(folder):
    (folder / "chart.pdf").write_bytes(charted())
    run("images chart.pdf --figures --dpi 72 --output out")
    with Image.open(folder / "out" / "chart-1-figure-1.png") as picture:
        assert 180 < picture.height < 280
        assert (0, 0, 255) in {colour for _, colour in picture.getcolors(2**16)}


def test_the_library_draws_a_page_and_refuses_an_absurd_size():
    with clearcopy.open("in.pdf") as document:
        assert document.picture(1, dpi=72).size == (300, 400)
        with pytest.raises(clearcopy.AreaError, match="Choose a resolution"):
            document.picture(1, dpi=100_000)


def test_a_password_meant_for_another_file_locks_nothing():
    limited = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "boss", "permissions": 0}
    pymupdf.open("in.pdf").save("limited.pdf", **limited)
    done = run("merge limited.pdf in.pdf --output out.pdf --json", CLEARCOPY_PASSWORD="secret")
    assert texts("out.pdf") == WORDS * 2
    assert (
        "limited.pdf: The limits on printing, copying or changing are not kept." in json.loads(done.stdout)["warnings"]
    )
    run("split limited.pdf --pages 2 --output part.pdf", CLEARCOPY_PASSWORD="secret")
    assert texts("part.pdf") == ["Bravo"]


def test_what_the_parts_lack_is_said_once(folder):
    (folder / "pay.pdf").write_bytes(tied(Plan(ties=frozenset({"attachment"}))))
    (warning,) = json.loads(run("split pay.pdf --output parts --json").stdout)["warnings"]
    assert warning.startswith("pay.pdf: The attached files are left out")
