import json
import struct
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from clearcopy.cli.languages import app
from clearcopy.errors import MissingLanguageError
from clearcopy.ocr.engines import tesseract
from clearcopy.ocr.languages import download
from clearcopy.ocr.languages.catalogue import LANGUAGES
from clearcopy.storage.folders import languages_folder
from typer.testing import CliRunner

DATA = struct.pack("<i24q", 24, *[-1] * 17, 196, *[-1] * 6) + b"a network"


@pytest.fixture(autouse=True)
def folder(monkeypatch):
    monkeypatch.setattr(tesseract, "program", lambda: "no-such-tesseract")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return languages_folder()


@pytest.fixture
def mirror():
    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            kind = self.path.split("/")[1]
            body = b"<html>Sign in</html>" if kind == "portal" else DATA
            self.send_response(404 if kind == "gone" else 200)
            self.send_header("Content-Length", str(len(body) + (kind == "cut")))
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout


def installed():
    return [language["code"] for language in json.loads(run("--json"))["languages"] if language["installed"]]


def test_an_added_language_is_listed_as_installed(mirror, folder):
    assert "clearcopy languages add tam" in run()
    run("add", "Tamil", "--from", f"{mirror}/good")
    assert installed() == ["tam"]
    assert (folder / "tam.traineddata").read_bytes() == DATA


def test_a_language_can_come_from_a_folder(tmp_path):
    (tmp_path / "tam.traineddata").write_bytes(DATA)
    run("add", "tam", "--from", str(tmp_path))
    assert installed() == ["tam"]


@pytest.mark.parametrize(("kind", "cause"), [("portal", "not Tesseract data"), ("gone", "404"), ("cut", "cut short")])
def test_a_failed_download_says_why_and_installs_nothing(mirror, kind, cause):
    with pytest.raises(MissingLanguageError, match=cause):
        run("add", "tam", "--from", f"{mirror}/{kind}")
    assert installed() == []


def test_the_usual_data_is_kept_only_with_its_checksum(mirror, monkeypatch):
    assert all(len(download.published(language).checksum) == 64 for language in LANGUAGES)
    monkeypatch.setenv(download.MIRROR_VARIABLE, f"{mirror}/good")
    with pytest.raises(MissingLanguageError, match="wrong checksum"):
        run("add", "tam")
    assert installed() == []


@pytest.mark.parametrize("name", ["klingon", "../tam", "deu"])
def test_a_name_that_is_not_on_the_list_is_refused(mirror, name):
    with pytest.raises(MissingLanguageError, match="`clearcopy languages` lists"):
        run("add", name, "--from", f"{mirror}/good")
