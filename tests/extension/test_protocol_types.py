import subprocess
import sys
from pathlib import Path

EXTENSION = Path(__file__).parents[2] / "extension"


def test_the_extension_s_types_are_those_of_the_host_s_models():
    schema = subprocess.check_output([sys.executable, "-m", "clearcopy.bridge.schema"])
    generated = subprocess.check_output(["node", "protocol-types.js"], input=schema, cwd=EXTENSION).decode()
    assert generated == (EXTENSION / "src/protocol.ts").read_text("utf-8"), "run `npm run protocol` in extension/"
