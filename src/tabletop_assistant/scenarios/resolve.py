"""Makes one game's scenario from a file, a table size and the players' rulings."""

from collections.abc import Iterator, Mapping
from typing import Any, Final, Literal

from attrs import evolve, field, frozen

from tabletop_assistant.rules import catalogue
from tabletop_assistant.rules.rule import Rule
from tabletop_assistant.rules.scenario import (
    Control,
    Count,
    Edge,
    FixedObjective,
    Landmark,
    Length,
    Ruling,
    Scenario,
    Zone,
)
from tabletop_assistant.scenarios import phrases
from tabletop_assistant.scenarios.problems import (
    KeyPath,
    Problem,
    ScenarioProblems,
    Unreadable,
    near_miss,
)
from tabletop_assistant.scenarios.records import Reader
from tabletop_assistant.scenarios.source import ScenarioFile
from tabletop_assistant.scenarios.systems import system_data

MEASURE: Final = {"text": "Distances go to a marker's", "values": ["edge", "centre"]}
GENERAL_NOTES: Final = (
    "A marker lies wholly on the table and wholly in a named part, and overlaps no other.",
    "Exactly the stated distance is legal. Halves count units, and round down unless a rule says "
    '"at least".',
)
RULE_LISTS: Final = {
    "setup": ("do", catalogue.STEPS),
    "special": ("rule", catalogue.SPECIAL),
    "scoring": ("for", catalogue.SCORING),
}
RECORD_LISTS: Final = {"objectives": FixedObjective, "landmarks": Landmark, "zones": Zone}


@frozen
class _Table:
    size: str = ""
    other_sizes: tuple[str, ...] = ()
    marker: str = ""
    edge_names: Mapping[str, str] = field(factory=dict)
    side_edges: Mapping[str, Edge] = field(factory=dict)


@frozen
class _Head:
    format: Literal["1"]
    id: str
    name: str
    system: Literal["bolt_action", "flames_of_war"]
    sides: tuple[str, str] = ("attacker", "defender")
    credit: str = ""
    summary: str = ""
    rebuilt: str = ""
    notes: tuple[str, ...] = ()
    briefings: Mapping[str, str] = field(factory=dict)
    table: _Table = _Table()


def table_sizes(source: ScenarioFile) -> list[str]:
    """The usual size, then any others that the scenario offers."""
    head = _head(source)
    return [head.table.size or system_data(head.system)["table"], *head.table.other_sizes]


def _head(source: ScenarioFile) -> _Head:
    reader = Reader(phrases.Tape("in", 2.54, (1, 1)), {})
    elsewhere = {*RULE_LISTS, *RECORD_LISTS, "rulings", "length", "control", "margin"}
    head = reader.record(_Head, {k: v for k, v in source.data.items() if k not in elsewhere}, ())
    if head is None or reader.problems:
        raise ScenarioProblems(source.file, reader.problems)
    return head


def _rulings(
    source: ScenarioFile, chosen: Mapping[str, str]
) -> tuple[list[Ruling], dict[str, Any]]:
    declared = {"measure": MEASURE, **source.data.get("rulings", {})}
    problems = [
        Problem(f'There is no ruling "{name}". {near_miss(name, declared)}')
        for name in chosen
        if name not in declared
    ]
    rulings, substitutes = [], {}
    for name, table in declared.items():
        values = table.get("values", [])
        meanings = values if isinstance(values, dict) else {str(value): value for value in values}
        value = chosen.get(name, str(next(iter(meanings), table.get("default", 1))))
        if meanings and value not in meanings:
            hint = near_miss(value, meanings)
            problems.append(Problem(f'The ruling "{name}" cannot be "{value}". {hint}'))
        elif not meanings and not (
            value.isascii() and value.isdecimal() and 1 <= int(value[:3]) <= 99
        ):
            problems.append(
                Problem(f'The ruling "{name}" is a number from 1 to 99, not "{value}".')
            )
        rulings.append(Ruling(table.get("text", name), name, value, tuple(meanings)))
        substitutes[name] = meanings.get(value, value)
    if problems:
        raise ScenarioProblems(source.file, problems)
    return rulings, substitutes


def _tables(
    reader: Reader, source: ScenarioFile, key: str, rulings: list[Ruling]
) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
    """The tables of a list, less those whose "if" does not hold."""
    for index, table in enumerate(source.data.get(key, [])):
        table = dict(table)
        name, _, value = (part.strip() for part in str(table.pop("if", "")).partition("="))
        if not name or any((ruling.name, ruling.value) == (name, value) for ruling in rulings):
            yield (key, index), table


def _rules(reader: Reader, source: ScenarioFile, key: str, rulings: list[Ruling]) -> Iterator[Rule]:
    naming, known = RULE_LISTS[key]
    for path, table in _tables(reader, source, key, rulings):
        tag = str(table.pop(naming, ""))
        if tag not in known:
            reader.complain(
                (*path, naming), f'"{naming}" cannot be "{tag}". {near_miss(tag, known)}'
            )
        elif rule := reader.record(known[tag], table, path):
            yield rule


def resolve(
    source: ScenarioFile, table: str | None = None, chosen: Mapping[str, str] | None = None
) -> Scenario:
    """Raises ScenarioProblems with everything that cannot be read."""
    head = _head(source)
    system = system_data(head.system)
    rulings, substitutes = _rulings(source, chosen or {})
    try:
        size, unit = phrases.table_size(table_sizes(source)[0] if table is None else table)
        tape = phrases.Tape(unit, system["cm_per_inch"], size)
        marker = evolve(tape, cm_per_inch=2.54).distance(head.table.marker or system["marker"])
    except Unreadable as unreadable:
        raise ScenarioProblems(source.file, [Problem(str(unreadable))]) from unreadable
    reader = Reader(tape, substitutes)
    parts: dict[str, Any] = {key: tuple(_rules(reader, source, key, rulings)) for key in RULE_LISTS}
    for key, kind in RECORD_LISTS.items():
        tables = _tables(reader, source, key, rulings)
        parts[key] = tuple(reader.record(kind, one, path) for path, one in tables)
    for key, kind in ("length", Length), ("control", Control):
        parts[key] = reader.record(kind, source.data.get(key, {}), (key,))
    margin = reader.value(Count, source.data.get("margin", 1), ("margin",), 1)
    if reader.problems:
        raise ScenarioProblems(source.file, reader.problems)
    return Scenario(
        id=head.id,
        name=head.name,
        system=head.system,
        unit=unit,
        table=size,
        marker=marker,
        cm_per_inch=tape.cm_per_inch,
        sides=head.sides,
        measure=rulings[0].value,
        credit=head.credit,
        summary=head.summary,
        rebuilt=head.rebuilt,
        briefings=head.briefings,
        edge_names=head.table.edge_names,
        side_edges=head.table.side_edges,
        rulings=(*rulings, *map(Ruling, (*head.notes, *GENERAL_NOTES))),
        margin=margin,
        **parts,
    )
