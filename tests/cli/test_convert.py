import json
import subprocess
import sys
from io import BytesIO

import clearcopy
import docx
import pymupdf
import pytest
from PIL import Image

from tests.factory import documents

ABOVE = "The chart below shows how many passengers the ferry carried in each month of the year. " * 3
BELOW = "The summer months stand out, as they have done in every year since the service began. " * 3


def charted():
    document = pymupdf.open()
    page = document.new_page()
    page.insert_textbox((72, 72, 520, 140), ABOVE)
    page.draw_polyline([(130, 170), (130, 370), (480, 370)])
    for at, height in enumerate([40, 70, 110, 180, 150, 90]):
        page.draw_rect((145 + 55 * at, 370 - height, 180 + 55 * at, 370), color=None, fill=(0, 0, 1))
        page.insert_text((150 + 55 * at, 382), f"M{at + 1}", fontsize=8)
    page.insert_textbox((72, 420, 520, 500), BELOW)
    return document.tobytes()


def run(*arguments):
    command = [sys.executable, "-m", "clearcopy", "convert", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_a_pdf_becomes_a_word_file(tmp_path):
    (tmp_path / "in.pdf").write_bytes(documents.healthy())
    done = run(tmp_path / "in.pdf", "--output", tmp_path / "out.docx", "--json")
    assert json.loads(done.stdout)["doubtful_characters"] == 0
    assert [each.text for each in docx.Document(tmp_path / "out.docx").paragraphs] == list(documents.PARAGRAPHS)


def test_a_chart_comes_as_a_picture_between_its_paragraphs(tmp_path):
    with clearcopy.open(charted()) as document:
        document.convert(tmp_path / "with.docx")
        document.convert(tmp_path / "without.md", pictures=False)
    word = docx.Document(tmp_path / "with.docx")
    assert [each.text for each in word.paragraphs] == [ABOVE.strip(), "", BELOW.strip()]
    assert "M1" in word.element.xpath("//wp:docPr/@descr")[0]
    (part,) = word.part.package.image_parts
    assert (0, 0, 255) in {colour for _, colour in Image.open(BytesIO(part.blob)).getcolors(4096)}
    assert "M1" in (tmp_path / "without.md").read_text()


def test_a_logo_comes_once_but_a_stamp_that_differs_comes_each_time(tmp_path):
    pdf = pymupdf.open()
    for stamp in ("red", "green", "black"):
        page = pdf.new_page()
        page.insert_textbox((72, 200, 520, 300), f"The {stamp} ferry. {ABOVE}")
        for colour, place in (("blue", (72, 30, 172, 80)), (stamp, (400, 750, 500, 800))):
            Image.new("RGB", (100, 50), colour).save(picture := BytesIO(), "png")
            page.insert_image(place, stream=picture.getvalue())
    with clearcopy.open(pdf.tobytes()) as document:
        document.convert(tmp_path / "out.docx")
    assert len(docx.Document(tmp_path / "out.docx").inline_shapes) == 1 + 3


def test_a_file_is_replaced_only_when_asked(tmp_path):
    output = tmp_path / "out.txt"
    output.write_text("mine")
    with clearcopy.open(documents.healthy()) as document:
        with pytest.raises(clearcopy.OutputError, match="exists already"):
            document.convert(output)
        assert output.read_text() == "mine"
        document.convert(output, replace=True)
    assert output.read_text(encoding="utf-8").splitlines() == list(documents.PARAGRAPHS)


@pytest.mark.parametrize(
    ("name", "cause"), [("out.rtf", "End its name in"), ("missing/out.md", "Can't write"), ("in.txt", "is the input")]
)
def test_a_bad_output_is_refused_and_nothing_is_left_behind(tmp_path, name, cause):
    source, content = tmp_path / "in.txt", documents.healthy()
    source.write_bytes(content)
    done = run(source, "--output", tmp_path / name, "--replace")
    assert (done.returncode, cause in done.stderr) == (1, True)
    assert (list(tmp_path.iterdir()), source.read_bytes()) == ([source], content)
