import json
import subprocess
import sys
from pathlib import Path

EXTENSION = Path(__file__).parents[2] / "extension"


def test_the_extension_s_types_are_those_of_the_host_s_models():
    schema = subprocess.check_output([sys.executable, "-m", "clearcopy.bridge.schema"])
    generated = subprocess.check_output(["node", "protocol-types.js"], input=schema, cwd=EXTENSION).decode()
    assert generated == (EXTENSION / "src/protocol.ts").read_text("utf-8"), "run `npm run protocol` in extension/"


def test_every_phrase_is_translated_with_the_same_placeholders():
    def placeholders(language):
        phrases = json.loads((EXTENSION / f"static/_locales/{language}/messages.json").read_bytes())
        return {name: phrase["message"].count("$") for name, phrase in phrases.items()}

    assert placeholders("fr") == placeholders("en")
