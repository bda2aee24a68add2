import json
import subprocess
import sys
from pathlib import Path

import pytest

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


@pytest.mark.parametrize(
    "stored", ["junk", None, 7, {"version": 1, "format": "pictures", "offSites": "all", "brokenOnly": 1}]
)
def test_corrupt_settings_give_way_to_the_defaults(stored):
    assert loaded_settings(stored) == {"version": 1, "format": "paragraphs", "brokenOnly": False, "offSites": []}


def test_settings_of_version_1_are_read():
    stored = {"version": 1, "format": "markdown", "brokenOnly": True, "offSites": ["example.org"]}
    assert loaded_settings(stored) == stored


def loaded_settings(stored):
    module = subprocess.check_output([EXTENSION / "node_modules/.bin/esbuild", "src/shared/settings.ts"], cwd=EXTENSION)
    storage = f"globalThis.chrome = {{storage: {{local: {{get: async () => ({{settings: {json.dumps(stored)}}})}}}}}};"
    script = f"{storage}{module.decode()}console.log(JSON.stringify(await loadSettings()))"
    return json.loads(subprocess.check_output(["node", "--input-type=module"], input=script.encode()))
