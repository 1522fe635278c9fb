"""The scenario sheet: one page to lay on the table."""

from collections.abc import Iterable, Iterator
from typing import Final

from tabletop_assistant.drawing.map import grid_step
from tabletop_assistant.drawing.preview import example_state
from tabletop_assistant.drawing.zones import shown_zones
from tabletop_assistant.reports import passages
from tabletop_assistant.reports.document import (
    Beside,
    Block,
    Boxes,
    Columns,
    Document,
    Heading,
    Table,
    Text,
)
from tabletop_assistant.reports.working import in_side_order
from tabletop_assistant.rules import ground, words
from tabletop_assistant.rules.army import BOLT_ACTION
from tabletop_assistant.rules.control import describe_control
from tabletop_assistant.rules.rule import Rule
from tabletop_assistant.rules.state import DESTROYED, ON_TABLE, State, Unit
from tabletop_assistant.rules.turns import describe_length

BLANK_ROWS: Final = 10
OPEN_ENDED_TURNS: Final = 12
MOST_TURNS: Final = 30
PIN_BOXES: Final = 6


def scenario_sheet(state: State) -> Document:
    scenario = state.scenario
    shown = state if state.turn or _anything_placed(state) else example_state(state.setup)
    picture: list[Block] = [passages.map_of(shown, 215)]
    if shown.players != state.players or shown.objectives != state.objectives:
        picture.append(Text("The map shows one way that the set-up may fall.", style="small"))
    first, second = (_roster(state, player) for player in in_side_order(state))
    blocks: list[Block] = [
        Beside([*picture, *passages.rebuilt(state)], list(_situation(state)), 0.58),
        Text(" ".join(_distances(shown, state)), "Distances.", "small"),
        Columns([*_rules(state), *passages.rulings(state)]),
        Beside([first], [second]),
    ]
    byline = passages.dotted(*passages.game_and_table(state))
    return Document("Scenario sheet", scenario.name, byline, passages.footer(state), blocks)


def _anything_placed(state: State) -> bool:
    chosen = any(one.quarter or one.edge for one in state.players)
    return chosen or bool(state.features or state.landmarks or state.drawn_zones)


def _distances(shown: State, state: State) -> Iterator[str]:
    """What players need to lay the map out with a tape measure."""
    yield f"A square is {words.length(shown, grid_step(shown))}."
    for zone in shown_zones(shown):
        where = words.zone(shown, zone.name, zone.player)
        if where != f"in the {zone.name} zone":
            whose = "The" if zone.player is None else words.side(shown, zone.player)
            yield f"{whose} {zone.name} zone: {where}."
    for landmark in shown.scenario.landmarks:
        points = ground.landmark_points(shown, landmark)
        # A line that runs square across the table has one distance that all its points share.
        shared = set.intersection(
            *(set(words.edge_distances(shown, at)) for at in points or [(0, 0)])
        )
        for edge, gap in sorted(shared):
            if gap:
                far = f"{words.length(shown, gap)} from the {words.direction(shown, edge)} edge"
                yield f"{words.sentence(landmark.name)}: {far}."
    for one in state.objectives.values():
        yield f"{words.sentence(words.objective(shown, one.id))}: {words.spot(shown, one.at)}."


def _situation(state: State) -> Iterator[Block]:
    scenario, length = state.scenario, state.scenario.length
    if scenario.summary or scenario.briefings:
        yield Heading("The situation")
    if scenario.summary:
        yield Text(scenario.summary)
    for side, briefing in scenario.briefings.items():
        yield Text(briefing, f"{words.sentence(side)}.")
    yield Heading("Turns")
    yield Text(describe_length(state))
    sure = length.turns or OPEN_ENDED_TURNS
    turns = range(1, min(sure + len(length.extra), MOST_TURNS) + 1)
    played = state.turn if state.result else max(0, state.turn - 1)
    yield Boxes(tuple(f"{turn}{'?' * (turn > sure)}" for turn in turns), played)
    if not scenario.briefings:
        yield from _scoring(state)


def _described(state: State, rules: Iterable[Rule]) -> list[tuple[str, str]]:
    return [(rule.title(state), text) for rule in rules if (text := rule.describe(state))]


def _rules(state: State) -> Iterator[Block]:
    scenario = state.scenario
    yield Heading("Set-up")
    for number, (title, text) in enumerate(_described(state, scenario.setup), 1):
        # Most steps name themselves. The reconstruction is told of beside the map.
        text = f"{title}." if text == scenario.rebuilt else text
        named = title.istitle() and " " in title and title.lower() not in text.lower()
        yield Text(text, f"{number}. {title}." if named else f"{number}.")
    if special := _described(state, scenario.special):
        yield Heading("Special rules")
        yield from (Text(text, f"{title}.") for title, text in special)
    if scenario.briefings:  # They take its place beside the map.
        yield from _scoring(state)


def _scoring(state: State) -> Iterator[Block]:
    yield Heading("Scoring")
    yield from (Text(text) for _, text in _described(state, state.scenario.scoring))
    if state.scenario.control.within:
        yield Text(describe_control(state))
    if state.scenario.margin > 1:
        yield Text(f"It takes a lead of {state.scenario.margin} to win.")


def _roster(state: State, player: int) -> Table:
    pins = state.scenario.system == BOLT_ACTION
    markers = ("Pins",) if pins else ("Pinned", "Bailed")
    widths = (5, 2, 1.1, 4.5, 1.3) if pins else (6, 2, 1.1, 1.9, 3.6, 1.3)
    force: list[Unit | None] = [*state.force(player)] or [None] * BLANK_ROWS
    headers = (passages.marked(state, player), "Reserve", "On", *markers, "Lost")
    return Table(headers, widths, [_row(unit, pins) for unit in force])


def _row(unit: Unit | None, pins: bool) -> list[str | Boxes]:
    def boxes(count: int, ticked: int) -> Boxes:
        return Boxes(("",) * count, ticked)

    if unit is None:
        counts = (1, 1, PIN_BOXES, 1) if pins else (1, 1, 2, 5, 1)
        return ["", *(boxes(count, 0) for count in counts)]
    tanks = [team for team in unit.teams if team.tank]
    markers = (
        [boxes(PIN_BOXES, unit.marker("pins"))]
        if pins
        else [
            boxes(2, unit.marker("pinned")),
            boxes(len(tanks), sum(bool(tank.bailed) for tank in tanks)),
        ]
    )
    return [
        unit.name,
        boxes(1, unit.waiting and unit.tags.get("arrival") == "reserve"),
        boxes(1, unit.status == ON_TABLE),
        *markers,
        boxes(1, unit.status == DESTROYED),
    ]
