"""A scenario file as text and TOML, before any table or ruling is chosen. Cheap to import."""

import tomllib
from importlib import resources
from pathlib import Path
from typing import Any, Final

from attrs import frozen

from tabletop_assistant.files import FileProblem, decode, read_bytes
from tabletop_assistant.scenarios.problems import Problem, ScenarioProblems, near_miss

LARGEST: Final = 256 * 2**10
BUILT_IN: Final = ("heartbreak-ridge", "hasty-attack", "bourguebus-ridge")
TEMPLATES: Final = ()
SYSTEMS: Final = ("bolt_action", "flames_of_war")


@frozen
class ScenarioFile:
    file: str  # What messages call it: a path, or a built-in id.
    text: str
    data: dict[str, Any]


def parse(text: str, file: str) -> ScenarioFile:
    try:
        return ScenarioFile(file, text, tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise ScenarioProblems(file, [Problem(f"This is not TOML: {error}.")]) from error


def built_in(name: str) -> ScenarioFile:
    file = resources.files("tabletop_assistant.resources") / "scenarios" / f"{name}.toml"
    return parse(file.read_text("utf-8"), name)


def from_path(path: Path) -> ScenarioFile:
    return parse(decode(read_bytes(path, LARGEST)), str(path))


def find(name: str) -> ScenarioFile:
    """A built-in scenario by its id, or else a file."""
    if name in BUILT_IN:
        return built_in(name)
    if not Path(name).suffix and not Path(name).exists():
        raise FileProblem(name, f"there is no such scenario or file. {near_miss(name, BUILT_IN)}")
    return from_path(Path(name))
