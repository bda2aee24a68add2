import ast
from pathlib import Path
from string import Formatter

import clearcopy
import pytest
from babel.messages.pofile import read_po
from clearcopy.messages.translation import LOCALES, say, use_language
from clearcopy.ocr.languages.catalogue import LANGUAGES

from tests.bridge.client import host

PACKAGE = Path(clearcopy.__file__).parent
CATALOGUES = sorted(LOCALES.glob("*/LC_MESSAGES/clearcopy.po"))


@pytest.fixture(params=CATALOGUES, ids=lambda path: path.parents[1].name)
def translated(request):
    use_language(request.param.parents[1].name)
    with request.param.open("rb") as file:
        yield {message.id: message.string for message in read_po(file) if message.id}
    use_language("en")


def phrases_in_the_source():
    nodes = (node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    calls = (node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say")
    return {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}


def placeholders(phrase):
    return {name for _, name, _, _ in Formatter().parse(phrase)} - {None}


def test_just_the_phrases_in_use_are_translated(translated):
    names = {name for language in LANGUAGES for name in (language.name, language.script)}
    assert set(translated) == phrases_in_the_source() | names


def test_a_translation_has_the_placeholders_of_its_phrase(translated):
    assert [english for english, other in translated.items() if placeholders(english) != placeholders(other)] == []


def test_what_is_said_is_what_the_catalogue_has(translated):
    for english, other in translated.items():
        unfilled = {name: f"{{{name}}}" for name in placeholders(english)}
        assert say(english, **unfilled) == other, "install again, which compiles the catalogues"


def test_each_request_is_answered_in_its_own_language():
    with host() as client:
        french, english = (
            client.reply("open", b"<!doctype html><title>Sign in</title>", viewer="pdfium", **language)["error"]
            for language in ({"language": "fr"}, {})
        )
    assert "page web" in french["message"]
    assert "web page" in english["message"]
