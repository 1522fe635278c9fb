"""Platoons coming on from reserve, and the bailed teams that follow them."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from tabletop_assistant.rules import ground, words
from tabletop_assistant.rules.events import QUIET, Event, TagSet, TeamSet, UnitMoved
from tabletop_assistant.rules.findings import Breach
from tabletop_assistant.rules.prompts import Choose, Option, Prompt
from tabletop_assistant.rules.rule import Entry
from tabletop_assistant.rules.shapes import Line
from tabletop_assistant.rules.state import OFF_TABLE, ON_TABLE, State, Unit
from tabletop_assistant.rules.systems.flames_of_war.markers import bailed_teams
from tabletop_assistant.rules.systems.flames_of_war.starting_step import ARRIVALS
from tabletop_assistant.rules.units import cleared, moved


def in_reserve(state: State, player: int) -> list[Unit]:
    return [
        unit
        for unit in state.force(player)
        if unit.waiting
        and unit.kind != "independent"
        and not {"entered by", "arriving"} & set(unit.tags)
    ]


def own_edges(state: State) -> Iterator[Entry]:
    for index, player in enumerate(state.players):
        if player.edge:
            name = words.place(state, f"{player.edge} edge").removeprefix("the ")
            yield Entry(index, name, ground.edge(state, player.edge).points)


def _arrive(state: State, unit: Unit, edge: str) -> Iterator[Event]:
    for each in (unit, *state.load(unit)):
        yield from cleared(each, "carrier", "arriving")
    for each in (unit, *state.load(unit)):
        behind = bailed_teams(each)
        yield TagSet(each.id, "entered by", edge, "arrived")
        for index in behind:
            yield TeamSet(each.id, index, evolve(each.teams[index], behind=True), "left_behind")
        if len(behind) < sum(not team.destroyed for team in each.teams):
            yield moved(each, ON_TABLE, QUIET)


def _by_which_edge(state: State, unit: Unit) -> Choose:
    entries = [*own_edges(state), *(e for r in state.scenario.special for e in r.entries(state))]
    options = tuple(
        Option(
            entry.name,
            words.sentence(entry.name),
            () if entry.open else (Breach("closed_edge", entry.name),),
            Line(entry.points),
        )
        for entry in entries
        if entry.player == unit.player
    )
    return Choose(
        key=f"arrive {unit.id}",
        label=f"{unit.name} arrives",
        text=f"{unit.name} arrives. By which edge?",
        rule="Its bailed teams stay behind, and follow by that edge once they have remounted.",
        player=unit.player,
        rank=ARRIVALS,
        options=options or (Option("table edge", "Its table edge"),),
        then=partial(_arrive, state, unit),
    )


def in_turn(state: State, player: int) -> Iterator[Prompt]:
    for unit in state.force(player):
        wave = unit.tags.get("arrival") == "first_wave" and unit.marker("from_turn") <= state.turn
        if unit.waiting and ("arriving" in unit.tags or (wave and "entered by" not in unit.tags)):
            yield _by_which_edge(state, unit)


def offers(state: State, unit: Unit) -> Iterator[Prompt]:
    if unit.waiting and "entered by" not in unit.tags:
        yield evolve(_by_which_edge(state, unit), label="Arrives from reserve")


def react(state: State, event: Event) -> Iterator[Event]:
    if isinstance(event, UnitMoved) and event.cause != QUIET:
        # A correction of where the platoon is goes for all of its teams.
        unit = state.units[event.unit]
        if unit.in_play and event.cause != "carried":
            yield from cleared(unit, "arriving", *(["entered by"] * (unit.status == OFF_TABLE)))
            for index, team in enumerate(unit.teams):
                if team.behind:
                    yield TeamSet(unit.id, index, evolve(team, behind=False))
    if not isinstance(event, TeamSet) or not (unit := state.units[event.unit]).in_play:
        return
    if event.to.behind and not event.to.bailed and not event.to.destroyed:
        yield TeamSet(unit.id, event.team, evolve(event.to, behind=False), "followed")
        if unit.status == OFF_TABLE:
            yield moved(unit, ON_TABLE, QUIET)
        return
    living = [team for team in unit.teams if not team.destroyed]
    if unit.status == ON_TABLE and living and all(team.behind for team in living) and event.cause:
        yield moved(unit, OFF_TABLE, QUIET)
