"""Placing a platoon from ambush."""

from collections.abc import Iterator
from functools import partial

from tabletop_assistant.rules import words
from tabletop_assistant.rules.events import Event, MarkerSet, TagSet
from tabletop_assistant.rules.prompts import Confirm, Prompt
from tabletop_assistant.rules.state import ON_TABLE, State, Unit
from tabletop_assistant.rules.systems.flames_of_war.starting_step import AMBUSHES


def _place(state: State, unit: Unit) -> list[Event]:
    return [TagSet(unit.id, "hidden", "", "sprung"), MarkerSet(unit.id, "placed_on", state.turn)]


def in_turn(state: State, player: int) -> Iterator[Prompt]:
    nearest, seen, recon = (
        words.length(state, state.scenario.inches(state.number(f"ambush_from_{name}")))
        for name in ("enemy", "enemy_in_the_open", "reconnaissance")
    )
    for unit in state.force(player):
        hidden = "hidden" in unit.tags and unit.status == ON_TABLE
        if hidden and unit.marker("hid_on") != state.turn:
            yield Confirm(
                key=f"ambush {unit.id}",
                label=f"Ambush: {unit.name}",
                text=f"{unit.name} may be placed from ambush.",
                rule=f"In the shaded zone, more than {nearest} from enemy teams, {seen} from those "
                f"that see it unconcealed and {recon} from reconnaissance teams that see it.",
                player=player,
                required=False,
                rank=AMBUSHES,
                zones=(unit.tags["zone"],) if "zone" in unit.tags else (),
                button="It is placed",
                then=partial(_place, state, unit),
            )
