import json
import tempfile

import pytest
from clearcopy.bridge import framing
from clearcopy.pipeline.reader import Reader
from clearcopy.repair.jobs import repaired_pdf

from tests.bridge.client import host
from tests.factory import documents


@pytest.fixture(scope="module")
def client():
    with host() as client:
        yield client


def test_saving_a_pdf_needs_no_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert repaired_pdf(Reader(documents.broken(fault="digits-swapped")))[1].pages == (1,)


def test_closing_a_pdf_cancels_its_save():
    with host() as client:
        document = client.open(documents.scanned(documents.PARAGRAPHS * 20, dpi=100))
        body = json.dumps({"type": "save", "document": document, "format": "pdf", "title": ""}).encode()
        for frame in framing.split(framing.Message(0, body)):
            framing.write_frame(client.process.stdin, frame)
        client.ask("list-languages")  # which takes its turn in the worker, so the save is under way
        for frame in framing.split(framing.Message(99, json.dumps({"type": "close", "document": document}).encode())):
            framing.write_frame(client.process.stdin, frame)
        replies = {reply.id: json.loads(reply.body) for reply in (next(client._replies) for _ in range(2))}
    assert (replies[99]["error"], replies[0]["error"]["code"]) == (None, "document-closed")


def test_two_areas_on_one_page_give_both(client):
    document = client.open(documents.healthy(["Alpha one.", "Bravo two.", "Charlie three."]))
    areas = [{"page": 1, "box": [60, top, 300, top + 24]} for top in (56, 124)]
    for command in ("read-areas", "read-table"):
        text = client.ask(command, document=document, areas=areas)["text"]
        assert text.split() == ["Alpha", "one.", "Charlie", "three."]


def test_a_screenshot_that_is_no_png_is_refused(client):
    reply = client.reply("locate", b"GIF89a", document=client.open(documents.healthy()), box=[0, 0, 9, 9])
    assert reply["error"]["code"] == "unreadable-file"
