"""The one place where events become sentences."""

from collections.abc import Iterator
from itertools import groupby

from attrs import evolve, frozen

from tabletop_assistant.reports.telling import Told, tell
from tabletop_assistant.rules import words
from tabletop_assistant.rules.apply import apply
from tabletop_assistant.rules.events import Rolled, TurnBegan
from tabletop_assistant.rules.history import History, Move
from tabletop_assistant.rules.secrets import public
from tabletop_assistant.rules.state import State, Voice


@frozen
class Entry:
    move: int
    turn: int
    text: str
    player: int | None = None
    units: tuple[int, ...] = ()
    roll: Rolled | None = None
    # "turn", "result", "note", "override", "correction", "ruling", "map", or "" for ordinary play.
    kind: str = ""
    undone: bool = False

    @property
    def dice(self) -> tuple[int, ...]:
        return self.roll.dice if self.roll else ()


def narrate(history: History, move: Move, voice: Voice, undone: bool = False) -> list[Entry]:
    """A move's entries. Like news of several units is told in one."""
    entries = []
    told = list(_told(evolve(public(history.state(move.parent)), voice=voice), move, undone))
    for _, group in groupby(
        told, lambda one: (one[0].names and (one[0].text, one[0].player)) or id(one)
    ):
        (first, turn, roll), *rest = group
        tellings = [first, *(other for other, _, _ in rest)]
        names = words.listed(name for one in tellings for name in one.names)
        units = tuple(dict.fromkeys(unit for one in tellings for unit in one.units))
        text = f"{first.text}: {names}." if first.names else first.text
        entries.append(Entry(move.id, turn, text, first.player, units, roll, first.kind, undone))
    return entries


def _told(state: State, move: Move, undone: bool) -> Iterator[tuple[Told, int, Rolled | None]]:
    for event in move.events:
        if told := tell(state, event, undone):
            turn = event.turn if isinstance(event, TurnBegan) else state.turn
            yield told, turn, event if isinstance(event, Rolled) else None
        state = apply(state, event)


def log(history: History, voice: Voice | None = None) -> list[Entry]:
    """Every entry in the order that it was made, with those taken back marked as such."""
    standing = set(history.line())
    return [
        entry
        for move in history.moves.values()
        for entry in narrate(history, move, voice or Voice(), move.id not in standing)
    ]
