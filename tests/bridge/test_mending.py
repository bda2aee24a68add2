import io
import json

import pytest
from PIL import Image

from tests.bridge.client import host
from tests.factory.accounts import MISSING_LINE, PARTED, crowded_pdf
from tests.factory.reading import chromium_text
from tests.factory.tables import as_tsv


@pytest.fixture(scope="module")
def opened():
    with host() as client:
        yield client, client.open(crowded_pdf())


@pytest.mark.parametrize("kind", ["fix", "read-areas", "read-table"])
def test_a_copy_is_read_again_with_the_users_lines_and_the_next_without_them(opened, kind):
    client, document = opened
    asked = {
        "document": document,
        "copied": chromium_text(crowded_pdf()),
        "areas": [{"page": 1, "box": [60, 195, 380, 295]}],
    }
    found = client.ask(kind, **asked)
    assert found["warnings"] == found["grid_warnings"] == ["Two amounts share a cell in a table on page 1."]
    (grid,) = found["grids"]
    assert (grid["is_doubtful"], sum(cell["is_crowded"] for cell in grid["cells"])) == (True, 4)
    columns, rows = grid["lines"]["columns"], grid["lines"]["rows"]
    lines = grid["lines"] | {"columns": sorted([*columns, MISSING_LINE])}
    mended = client.ask(kind, **asked, mends=[{"found": [columns[0], rows[0], columns[-1], rows[-1]], "lines": lines}])
    assert mended["text"].endswith(as_tsv(PARTED))
    assert (mended["warnings"], mended["grids"][0]["lines"]) == ([], lines)
    assert client.ask(kind, **asked) == found


@pytest.mark.parametrize("columns", [[], [100], [300, 100], [100, 100]])
def test_lines_that_make_no_table_are_refused(opened, columns):
    client, document = opened
    mend = {"found": [0, 0, 400, 400], "lines": {"page": 1, "columns": columns, "rows": [0, 9], "angle": 0}}
    assert client.reply("read-table", document=document, areas=[], mends=[mend])["error"]["code"] == "bad-request"


def test_a_page_is_drawn_turned_as_its_tables_lines_are(opened):
    client, document = opened
    reply, file = client.exchange(
        json.dumps({"type": "draw-page", "document": document, "page": 1, "angle": 90}).encode()
    )
    assert reply["result"]["box"] == pytest.approx([0, -595, 842, 0], abs=0.1)
    # The table's top rule, at y = 200, now runs down the picture at x = 200.
    assert Image.open(io.BytesIO(file)).convert("L").getpixel((3 * 200, 3 * (595 - 100))) < 128
