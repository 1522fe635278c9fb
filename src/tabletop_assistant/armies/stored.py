"""The project's own army file, as the library and the samples keep it."""

import json
from typing import Any

from attrs import asdict

from tabletop_assistant.rules.army import Army, Profile

FORMAT = 1


def dumped(army: Army) -> bytes:
    return json.dumps({"format": FORMAT, **asdict(army)}, indent=1).encode()


def parsed(tree: dict[str, Any]) -> Army:
    units = tuple(
        Profile(**{**unit, "traits": frozenset(unit.get("traits", ()))}) for unit in tree["units"]
    )
    return Army(tree["name"], tree["system"], units, frozenset(tree["traits"]))
