"""Changes to units that every system shares."""

from collections.abc import Iterator

from attrs import evolve

from tabletop_assistant.rules.events import (
    QUIET,
    Event,
    TagSet,
    TokenSet,
    UnitMoved,
    UnitRemoved,
)
from tabletop_assistant.rules.prompts import Events
from tabletop_assistant.rules.state import DESTROYED, ON_TABLE, State, Status, Unit

ARRIVALS = {
    "deployed": "Deployed",
    "aside": "Set aside",
    "first_wave": "First wave",
    "reserve": "Reserve",
    "ambush": "In ambush",
}


def moved(unit: Unit, status: Status, cause: str) -> UnitMoved:
    """Bringing a destroyed unit back takes the loss back too."""
    change = (status == DESTROYED) - (unit.status == DESTROYED)
    return UnitMoved(unit.id, status, max(0, unit.times_destroyed + change), cause)


def cleared(unit: Unit, *tags: str) -> list[Event]:
    return [TagSet(unit.id, tag, "") for tag in tags if tag in unit.tags]


def first_wave_due(state: State, player: int) -> list[Unit]:
    return [
        unit
        for unit in state.force(player)
        if unit.waiting
        and unit.tags.get("arrival") == "first_wave"
        and unit.marker("from_turn") <= state.turn
    ]


def standing_badges(unit: Unit) -> Iterator[str]:
    if unit.status == DESTROYED:
        yield "Destroyed"
    elif "exited" in unit.tags:
        yield "Left the table"
    elif "hidden" in unit.tags:
        yield "In ambush"
    elif unit.waiting and "arrival" in unit.tags:
        due = unit.marker("from_turn")
        arrival = unit.tags["arrival"]
        name = ARRIVALS[arrival] if arrival in ("aside", "first_wave") else "Reserve"
        yield f"{name}, turn {due}" if due > 2 else name


def follow(state: State, event: Event) -> Events:
    """A load arrives with its carrier and outlives it. Only units on the table have tokens."""
    if isinstance(event, UnitRemoved):
        for unit in state.units.values():
            if unit.carrier == event.unit:
                yield from cleared(unit, "carrier")
    elif isinstance(event, UnitMoved):
        unit = state.units[event.unit]
        if unit.token and event.status != ON_TABLE:
            yield TokenSet(unit.id, None)
        if event.status == ON_TABLE:
            yield from cleared(unit, "exited")
        for passenger in state.load(unit):
            if event.status == DESTROYED:
                yield from cleared(passenger, "carrier")
            elif event.status == ON_TABLE and passenger.waiting:
                arrives = moved(passenger, ON_TABLE, "carried")
                yield arrives if state.turn else evolve(arrives, cause=QUIET)
