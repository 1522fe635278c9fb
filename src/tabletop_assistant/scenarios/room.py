"""Whether there is legal ground for everything that is placed."""

from collections.abc import Iterator

from attrs import evolve

from tabletop_assistant.rules import words
from tabletop_assistant.rules.army import Army
from tabletop_assistant.rules.limits import nearest_legal, objective_bounds
from tabletop_assistant.rules.scenario import Scenario
from tabletop_assistant.rules.state import Player, Setup, opening
from tabletop_assistant.rules.steps.objectives import PlaceObjective
from tabletop_assistant.scenarios.phrases import size_text
from tabletop_assistant.scenarios.problems import Problem


def room_problems(scenario: Scenario) -> Iterator[Problem]:
    state = opening(Setup(scenario, (Army("", scenario.system, ()), Army("", scenario.system, ()))))
    one, other = scenario.sides
    players = Player("", one, "near", "near left"), Player("", other, "far", "far right")
    state = evolve(state, players=players)
    for step in scenario.setup:
        if isinstance(step, PlaceObjective):
            player = state.player_of(step.side)
            if not nearest_legal(
                objective_bounds(state, step.objective, step.where, player), (0, 0)
            ):
                yield Problem(
                    f"On a {size_text(scenario.table, scenario.unit)} table there is no room for "
                    f"{words.objective(state, step.objective)}: it must be "
                    f"{words.limits(state, step.where)}."
                )
