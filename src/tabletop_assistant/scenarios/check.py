"""Says whether a scenario is sound and can be set up on a table."""

from collections.abc import Mapping

from tabletop_assistant.rules.scenario import Scenario
from tabletop_assistant.scenarios.problems import ScenarioProblems
from tabletop_assistant.scenarios.resolve import resolve
from tabletop_assistant.scenarios.room import room_problems
from tabletop_assistant.scenarios.source import ScenarioFile


def playable(
    source: ScenarioFile, table: str | None = None, rulings: Mapping[str, str] | None = None
) -> Scenario:
    """Raises ScenarioProblems if the scenario is unsound or has no room on that table."""
    scenario = resolve(source, table, rulings)
    if problems := list(room_problems(scenario)):
        raise ScenarioProblems(source.file, problems)
    return scenario
