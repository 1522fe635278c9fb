"""What the program remembers between games. Trouble here never stops play."""

import json
from contextlib import suppress
from typing import Any, TypeVar

from tabletop_assistant.files import FileProblem, read_bytes, write_atomically
from tabletop_assistant.storage import folders

T = TypeVar("T")
LARGEST = 2**20


def _stored() -> dict[str, Any]:
    try:
        stored = json.loads(read_bytes(folders.home() / "settings.json", LARGEST))
    except (FileProblem, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}


def recall(name: str, default: T) -> T:
    """The stored value, or the default where there is none of its type."""
    value: T = _stored().get(name, default)
    return value if type(value) is type(default) else default


def remember(name: str, value: object) -> None:
    text = json.dumps({"format": 1, **_stored(), name: value}, indent=1)
    with suppress(FileProblem):
        write_atomically(folders.made(folders.home()) / "settings.json", text.encode())
