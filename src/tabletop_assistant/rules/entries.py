"""The stretches of table edge by which reserves come on."""

from collections.abc import Iterator

from tabletop_assistant.rules import ground, words
from tabletop_assistant.rules.rule import Entry
from tabletop_assistant.rules.shapes import Line
from tabletop_assistant.rules.state import State


def entry_by(state: State, player: int, place: str, is_open: bool = True) -> Iterator[Entry]:
    """Nothing, while that ground is not yet known."""
    if isinstance(line := ground.place(state, place, player), Line):
        name = words.place(state, place, player).removeprefix("the ")
        yield Entry(player, name, line.points, is_open, place)
