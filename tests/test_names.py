import ast
from collections import Counter
from pathlib import Path

import clearcopy

PACKAGE = Path(clearcopy.__file__).parent
# Its names are those on the wire, and are always written with "protocol." before them.
PROTOCOL = PACKAGE / "bridge/protocol.py"


def types_in(path):
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and "TypeVar" not in ast.unparse(node.value):
            yield from (
                each.id for each in node.targets if isinstance(each, ast.Name) and each.id[1:] != each.id[1:].upper()
            )


def test_no_type_s_name_has_two_meanings():
    names = Counter(name for path in PACKAGE.rglob("*.py") if path != PROTOCOL for name in types_in(path))
    assert "Glyph" in names
    assert [name for name, count in names.items() if count > 1 and name[0].isupper()] == []


def test_the_package_s_root_holds_only_the_public_api():
    assert {path.stem for path in PACKAGE.glob("*.py")} == {"__init__", "__main__", "document", "errors"}
