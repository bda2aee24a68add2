import ast
import json
from pathlib import Path
from string import Formatter

import clearcopy
from clearcopy.ocr.languages.catalogue import LANGUAGES

from tests.bridge.client import host

PACKAGE = Path(clearcopy.__file__).parent
FRENCH = json.loads((PACKAGE / "messages/locales/fr.json").read_bytes())


def phrases_in_the_source():
    nodes = (node for path in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    calls = (node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say")
    return {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}


def placeholders(phrase):
    return {name for _, name, _, _ in Formatter().parse(phrase)} - {None}


def test_just_the_phrases_in_use_are_translated():
    names = {name for language in LANGUAGES for name in (language.name, language.script)}
    assert set(FRENCH) == phrases_in_the_source() | names


def test_a_translation_has_the_placeholders_of_its_phrase():
    assert [english for english, french in FRENCH.items() if placeholders(english) != placeholders(french)] == []


def test_each_request_is_answered_in_its_own_language():
    with host() as client:
        french, english = (
            client.reply("open", b"<!doctype html><title>Sign in</title>", viewer="pdfium", **language)["error"]
            for language in ({"language": "fr"}, {})
        )
    assert "page web" in french["message"]
    assert "web page" in english["message"]
