import json
import subprocess
import sys

import clearcopy
import openpyxl
import pytest
from PIL import Image

from tests.factory import documents, tables
from tests.factory.tables import FARES, as_tsv


@pytest.fixture
def fares(tmp_path):
    (tmp_path / "fares.pdf").write_bytes(tables.pdf(FARES))
    return tmp_path / "fares.pdf"


def run(*arguments):
    command = [sys.executable, "-m", "clearcopy", "tables", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_json_gives_each_tables_page_box_confidence_and_cells(fares):
    (table,) = json.loads(run(fares, "--json").stdout)["tables"]
    assert table["page"] == 1
    assert table["box"] == pytest.approx([68, 200, 456, 308], abs=2)
    assert 0.5 < table["confidence"] <= 1
    assert table["cells"][5].items() >= {"row": 1, "col": 1, "rowspan": 1, "colspan": 1, "text": "12.50"}.items()


def test_an_area_gives_only_its_cells(fares):
    done = run(fares, "--area", "60,195,290,240", "--format", "tsv")
    assert done.stdout == as_tsv([row[:2] for row in FARES[:2]]) + "\n"


def test_a_workbook_and_a_plot_are_written(fares, tmp_path):
    assert run(fares, "--output", tmp_path / "fares.xlsx", "--plot", tmp_path / "plot.png").returncode == 0
    assert openpyxl.load_workbook(tmp_path / "fares.xlsx").active["B2"].value == 12.5
    red, green, _ = Image.open(tmp_path / "plot.png").getpixel((2 * 216, 2 * 245))
    assert red > 2 * green


def test_no_table_is_said_plainly_and_is_no_error(tmp_path):
    (tmp_path / "prose.pdf").write_bytes(documents.healthy())
    done = run(tmp_path / "prose.pdf", "--output", tmp_path / "out.xlsx")
    assert (done.returncode, done.stdout) == (0, "")
    assert "No table found" in done.stderr
    assert not (tmp_path / "out.xlsx").exists()


def test_a_workbook_needs_a_file(fares):
    done = run(fares, "--format", "xlsx")
    assert done.returncode == 1
    assert "--output" in done.stderr


def test_an_area_that_is_no_rectangle_is_refused(fares):
    with clearcopy.open(fares) as document:
        for area in ("1,2,3", "a,b,c,d", (300, 100, 200, 400), "0,0,inf,9", 7):
            with pytest.raises(clearcopy.AreaError, match="left,top,right,bottom"):
                document.tables(areas=[area])


def test_csv_takes_the_delimiter_of_a_french_or_german_excel(fares):
    assert run(fares, "--delimiter", ";").stdout.splitlines()[1] == ";".join(FARES[1])
    assert "can't part cells" in run(fares, "--delimiter", "7").stderr


def test_a_plot_never_replaces_the_input(fares):
    named_as_a_picture = fares.rename(fares.with_suffix(".png"))
    before = named_as_a_picture.read_bytes()
    done = run(named_as_a_picture, "--plot", named_as_a_picture, "-o", fares.with_suffix(".csv"), "--replace")
    assert "is the input" in done.stderr
    assert [path.read_bytes() for path in fares.parent.iterdir()] == [before]
