"""Fills the rules' records from TOML tables, guided by their fields' types."""

from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Any, Final, Literal, TypeVar, Union, get_args, get_origin

import attrs

from tabletop_assistant.rules.curves import Point
from tabletop_assistant.rules.quantities import Amount, Share
from tabletop_assistant.rules.scenario import Count, Distance, Face, Kind, Limit, Turn
from tabletop_assistant.scenarios import phrases
from tabletop_assistant.scenarios.problems import KeyPath, Problem, Unreadable, near_miss

T = TypeVar("T")
RANGES: Final[dict[object, tuple[int, int]]] = {
    int: (-999, 999),
    Count: (0, 99),
    Turn: (1, 99),
    Face: (1, 6),
}
_BAD: Final[Any] = object()


@attrs.define
class Reader:
    """Goes on past a problem, so that all of them are reported at once."""

    tape: phrases.Tape
    substitutes: Mapping[str, object]  # What "$name" stands for.
    problems: list[Problem] = attrs.field(factory=list)
    # Each text that was read, with its type: a side, a place and so on, to be looked up later.
    names: list[tuple[KeyPath, object, Any]] = attrs.field(factory=list)

    def complain(self, path: KeyPath, message: str) -> None:
        self.problems.append(Problem(message, path))

    def record(self, kind: type[T], table: object, path: KeyPath) -> T | None:
        if not isinstance(table, dict):
            self.complain(path, f'"{_key(path)}" should be a table of keys and values.')
            return None
        fields = attrs.fields_dict(kind)  # type: ignore[arg-type]
        for key in table.keys() - fields.keys():
            self.complain((*path, key), f'There is no key "{key}" here. {near_miss(key, fields)}')
        values = {}
        for name, field in fields.items():
            if name in table:
                values[name] = self._value(field.type, table[name], (*path, name))
            elif field.default is attrs.NOTHING:
                self.complain(path, f'The key "{name}" is missing.')
                values[name] = _BAD
        return None if any(value is _BAD for value in values.values()) else kind(**values)

    def value(self, kind: Any, value: object, path: KeyPath, default: T) -> T:
        read: T = self._value(kind, value, path)
        return default if read is _BAD else read

    def _value(self, kind: Any, value: object, path: KeyPath) -> Any:
        try:
            if isinstance(value, str) and value.startswith("$"):
                if value[1:] not in self.substitutes:
                    hint = near_miss(value[1:], self.substitutes)
                    raise Unreadable(f'There is no ruling "{value[1:]}". {hint}')
                value = self.substitutes[value[1:]]
            return self._read(kind, value, path)
        except Unreadable as unreadable:
            self.complain(path, str(unreadable))
            return _BAD

    def _read(self, kind: Any, value: object, path: KeyPath) -> Any:
        origin, args = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            inner = next(arg for arg in args if arg is not NoneType)
            return None if value == "" else self._read(inner, value, path)
        if kind == Point:
            return self.tape.point(value)
        if origin is tuple:
            return self._list(kind, value, path)
        if origin is Mapping:
            if not isinstance(value, dict):
                raise Unreadable(f'"{_key(path)}" should be a table of keys and values.')
            return {k: self.value(args[1], v, (*path, k), "") for k, v in value.items()}
        if attrs.has(kind) and kind not in (Limit, Share, Amount):
            return self.record(kind, value, path) or _BAD
        return self._single(kind, value, path)

    def _list(self, kind: Any, value: object, path: KeyPath) -> Any:
        args = get_args(kind)
        if isinstance(value, str) and args[0] is Kind:
            value = value.split(" or ")
        items = value if isinstance(value, list) else [value]
        if args[-1] is not ... and len(items) != len(args):
            raise Unreadable(f'"{_key(path)}" should be a list of {len(args)}.')
        read = tuple(self._value(args[0], item, (*path, i)) for i, item in enumerate(items))
        return _BAD if any(item is _BAD for item in read) else read

    def _single(self, kind: Any, value: object, path: KeyPath) -> Any:
        if kind is bool:
            if not isinstance(value, bool):
                raise Unreadable(f'"{_key(path)}" should be true or false.')
            return value
        if isinstance(value, list | dict | bool):
            raise Unreadable(f'"{_key(path)}" should be one number, or text in quotes.')
        text = str(value)
        if kind in RANGES:
            return _whole_number(text, *RANGES[kind], _key(path))
        if get_origin(kind) is Literal and text not in get_args(kind):
            raise Unreadable(
                f'"{_key(path)}" cannot be "{text}". {near_miss(text, get_args(kind))}'
            )
        readers = {Distance: self.tape.distance, Limit: self.tape.limit, Share: phrases.share}
        read = {**readers, Amount: _amount}.get(kind, str)(text)
        self.names.append((path, kind, read))
        return read


def _key(path: KeyPath) -> str:
    return next((part for part in reversed(path) if isinstance(part, str)), "the file")


def _whole_number(text: str, least: int, most: int, key: str) -> int:
    digits = text.removeprefix("-")
    if not (
        digits.isascii() and digits.isdecimal() and len(digits) < 6 and least <= int(text) <= most
    ):
        raise Unreadable(f'"{key}" should be a whole number from {least} to {most}, not "{text}".')
    return int(text)


def _amount(text: str) -> Amount:
    if (amount := Amount.read(text)) is None:
        raise Unreadable(f'"{text}" is no number or roll. Write it like "3" or "D3+2".')
    return amount
