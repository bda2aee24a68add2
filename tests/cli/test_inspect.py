import json
from functools import partial

import pytest
from clearcopy.cli.app import app
from clearcopy.errors import OutputError
from typer.testing import CliRunner

from tests.factory import tables
from tests.factory.documents import PARAGRAPHS, broken, healthy


@pytest.fixture
def inspect(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(pdf, *options):
        (tmp_path / "file.pdf").write_bytes(pdf)
        return CliRunner().invoke(app, ["inspect", "file.pdf", *options], catch_exceptions=False).stdout

    return run


def test_json_gives_each_stage_s_decisions_and_writes_no_file(inspect, tmp_path):
    found = json.loads(inspect(broken(), "--page", "1", "--json"))
    (font,) = found["fonts"]
    assert (found["verdict"], font["rung"], font["trials"][-1]["passed"]) == ("broken", "deciphered", True)
    assert font["trials"][-1]["sightings"][0]["agreement"] > 0.9
    assert {glyph["source"] for glyph in found["glyphs"] if glyph["text"] != " "} == {"deciphered"}
    assert [" ".join(line["text"] for line in each["lines"]) for each in found["paragraphs"]] == list(PARAGRAPHS)
    assert [path.name for path in tmp_path.iterdir()] == ["file.pdf"]


def test_the_page_shows_the_picture_and_the_pdf_s_text_stays_text(inspect, tmp_path):
    inspect(healthy(["<script>alert(1)</script> & more"]))
    written = (tmp_path / "file-page-1.html").read_text(encoding="utf-8")
    assert "data:image/png;base64," in written
    assert "&lt;script&gt;alert(1)" in written
    assert "<script" not in written


def test_the_big_decisions_come_with_their_named_reasons(inspect, tmp_path):
    found = json.loads(inspect(tables.pdf(tables.FARES), "--json"))
    first, second = found["paragraphs"][0]["lines"][:2]
    assert (first["wraps"]["name"], second["wraps"]["holds"]) == ("Wrap.FIRST_IN_REGION", True)
    assert found["paragraphs"][0]["continues"]["name"] == "Continuation.NOTHING_BEFORE"
    assert [each["why"]["name"] for each in found["table_candidates"]] == ["TableReading.RULED"]

    inspect(tables.pdf(tables.FARES))
    assert "between its columns. (TableReading.RULED)" in (tmp_path / "file-page-1.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (healthy, "SOUND"),
        (partial(broken, fault="stripped"), "MISSING_TEXT"),
        (partial(broken, fault="wrong-tounicode"), "FALSE_TEXT"),
    ],
)
def test_a_font_says_why_it_is_broken(inspect, make, fault):
    assert [font["broken"]["name"] for font in json.loads(inspect(make(), "--json"))["fonts"]] == [f"FontFault.{fault}"]


def test_an_earlier_page_is_not_replaced_unasked(inspect):
    inspect(healthy())
    with pytest.raises(OutputError, match="exists"):
        inspect(healthy())
