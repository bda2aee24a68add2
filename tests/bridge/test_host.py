import json
import os
import subprocess

import psutil
import pypdfium2
import pytest
from clearcopy.bridge import shelf
from clearcopy.bridge.protocol import VERSION

from tests.bridge.client import host
from tests.browser.desktop import wait_for
from tests.factory import documents

SWAPPED = documents.broken(fault="digits-swapped")


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with host(env=os.environ | {"XDG_DATA_HOME": str(tmp_path_factory.mktemp("data"))}) as client:
        yield client


def test_a_copy_comes_back_repaired(client):
    copy = client.ask("fix", document=client.open(SWAPPED), copied="Invoice 2081-436 comes")
    assert (copy["text"], copy["repaired"]) == ("Invoice 2031-486 comes", True)


def test_before_pdfjs_is_taught_only_a_long_and_exact_copy_is_fixed(client):
    early = {"document": client.ask("open", SWAPPED, viewer="pdfjs")["document"], "early": True}
    copy = client.ask("fix", copied="ferry has left. Invoice 2081-436 comes", **early)
    assert copy["text"] == "ferry has left. Invoice 2031-486 comes"
    for copied in ("2081-436", "ferry has left. Invoice 2081-437 comes"):
        assert client.reply("fix", copied=copied, **early)["error"]["code"] == "copy-not-found"


def test_pages_are_analysed_without_being_asked_for(client):
    document = client.open(documents.broken(["One page.", documents.PAGE_BREAK, *documents.PARAGRAPHS]))
    assert wait_for(lambda: len(client.ask("diagnose", document=document)["pages"]) == 2)
    assert client.ask("diagnose", document=document)["pages"][1]["verdict"] == "broken"


def test_a_large_local_file_comes_back_as_it_was_when_it_was_opened(client, tmp_path):
    path, contents = tmp_path / "größe 100%.pdf", SWAPPED + b"\n%" + b"x" * 3_000_000
    path.write_bytes(contents)
    document = client.open(b"", address=f"{path.as_uri()}#page=1")
    path.write_bytes(documents.healthy())
    assert client.exchange(json.dumps({"type": "read-file", "document": document}).encode())[1] == contents


def test_a_local_file_that_has_changed_is_not_taken_for_the_one_on_show(client, tmp_path):
    path = tmp_path / "invoice.pdf"
    path.write_bytes(SWAPPED)
    request = {"viewer": "pdfium", "address": path.as_uri()}
    stamp = client.ask("open", **request)["stamp"]
    assert client.reply("open", **request, stamp=stamp)["error"] is None
    path.write_bytes(documents.healthy())
    assert client.reply("open", **request, stamp=stamp)["error"]["code"] == "file-changed"


def test_a_repaired_pdf_comes_back_as_a_file_that_copies_rightly(client):
    command = {"type": "save", "document": client.open(SWAPPED), "format": "pdf", "title": "Invoice"}
    _, file = client.exchange(json.dumps(command).encode())
    assert "Invoice 2031-486" in pypdfium2.PdfDocument(file)[0].get_textpage().get_text_range()


def test_a_stretch_of_a_page_s_words_reads_as_just_those(client):
    document = client.ask("open", SWAPPED, viewer="readable")["document"]
    lines = client.ask("read-page", document=document, page=1)["lines"]
    assert lines[0]["origin"] == pytest.approx([documents.MARGIN, documents.MARGIN])
    text = "".join(word["text"] for line in lines for word in line["words"])
    stretch = {"page": 1, "start": text.index("last ferry") + 1, "end": text.index("-486")}
    assert (
        client.ask("read-stretches", document=document, stretches=[stretch])["text"]
        == "ast ferry has left. Invoice 2031"
    )


@pytest.mark.parametrize(
    ("pdf", "code", "cause"),
    [
        (b"", "unreadable-file", "empty"),
        (b"<!doctype html><html><title>Sign in</title>", "unreadable-file", "web page"),
        (SWAPPED[:40], "unreadable-file", "cut off"),
        (documents.locked(), "password", "password"),
    ],
    ids=["empty", "sign-in page", "cut off", "locked"],
)
def test_a_bad_file_is_refused_with_its_cause(client, pdf, code, cause):
    error = client.reply("open", pdf, viewer="pdfium")["error"]
    assert error["code"] == code
    assert cause in error["message"]


def test_only_regular_local_files_are_opened_by_address(client, tmp_path):
    assert client.reply("open", viewer="pdfium", address="http://127.0.0.1/a.pdf")["error"]["code"] == "bad-request"
    assert client.reply("open", viewer="pdfium", address=tmp_path.as_uri())["error"]["code"] == "unreadable-file"


@pytest.mark.parametrize("body", [b"", b"[1]", b'{"type": "dance"}', b'{"type": "fix", "copied": "private words"}'])
def test_a_malformed_request_is_refused_without_being_quoted(client, body):
    error = client.exchange(body)[0]["error"]
    assert error["code"] == "bad-request"
    assert "private" not in error["message"]


def test_an_extension_of_another_version_is_told_which_side_to_update(client):
    error = client.exchange(b'{"type": "hello"}', version=VERSION + 1)[0]["error"]
    assert error["code"] == "version"
    assert "Update the host" in error["message"]


def test_the_pdf_that_was_used_longest_ago_makes_room(client):
    used, unused = client.open(SWAPPED), client.open(SWAPPED)
    for _ in range(shelf.MAX_DOCUMENTS - 1):
        client.ask("diagnose", document=used)
        client.open(SWAPPED)
    assert client.reply("diagnose", document=unused)["error"]["code"] == "document-closed"
    assert client.reply("diagnose", document=used)["error"] is None


def test_a_copy_is_fixed_after_the_worker_was_killed(client):
    document = client.open(SWAPPED)
    (worker,) = psutil.Process(client.process.pid).children()
    worker.kill()
    assert client.ask("fix", document=document, copied="2081-436")["text"] == "2031-486"


def test_nothing_but_frames_reaches_the_browser():
    noisy = (
        "import os, clearcopy.bridge.__main__ as entry, clearcopy.bridge.commands as commands\n"
        "commands.version = lambda _: (print('noise', flush=True), os.write(1, b'noise'), '9.9')[-1]\n"
        "entry.main()"
    )
    with host(["-c", noisy], stderr=subprocess.PIPE) as client:
        assert client.ask("hello")["version"] == "9.9"
        rest, errors = client.process.communicate()
    assert (rest, errors.count(b"noise")) == (b"", 2)


def test_the_worker_ends_when_the_browser_hangs_up():
    with host() as client:
        client.open(SWAPPED)
        (worker,) = psutil.Process(client.process.pid).children()
    assert client.process.returncode == 0
    assert not worker.is_running()


def test_on_a_full_disk_copies_go_on_and_a_correction_is_refused_with_the_cause():
    resource = pytest.importorskip("resource")
    with host(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))) as client:
        document = client.open(SWAPPED)
        assert "disk space" in client.reply("correct", document=document, shape="00ff", text="x")["error"]["message"]
        assert client.ask("fix", document=document, copied="2081-436")["text"] == "2031-486"
