import json

import pytest
from clearcopy.cli.app import app
from clearcopy.errors import OutputError
from typer.testing import CliRunner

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


def test_an_earlier_page_is_not_replaced_unasked(inspect):
    inspect(healthy())
    with pytest.raises(OutputError, match="exists"):
        inspect(healthy())
