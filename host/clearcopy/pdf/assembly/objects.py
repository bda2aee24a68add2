"""Reading pikepdf's objects, any of which may be missing or of the wrong type."""

from collections.abc import Iterator
from typing import Any

from pikepdf import Array, Dictionary, ObjectSet, String

# An indirect object's number and generation.
ObjectKey = tuple[int, int]


def as_dictionary(value: Any) -> Any:
    return value if isinstance(value, Dictionary) else Dictionary()


def as_list(value: Any) -> list[Any]:
    return list(value) if isinstance(value, Array) else []


def as_bytes(value: Any) -> bytes:
    return bytes(value) if isinstance(value, String) else b""


def tree_entries(root: Any, leaves: str) -> Iterator[tuple[Any, Any]]:
    """Of a name tree or a number tree, also where it is out of order or its limits are wrong."""
    waiting, seen = [root], ObjectSet()
    while waiting:
        node = waiting.pop()
        if isinstance(node, Dictionary) and seen.add(node):
            flat = as_list(node.get(leaves))
            yield from zip(flat[::2], flat[1::2], strict=False)
            waiting += reversed(as_list(node.get("/Kids")))
