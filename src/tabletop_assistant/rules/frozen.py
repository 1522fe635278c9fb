"""attrs' `frozen` and `evolve`, made quicker, for records with no converter or validator.

A launch into a game declares some 150 records, and attrs would compile five methods for each.
It then replays every event, and attrs would build each new state field by field.
"""

from functools import partial
from typing import TYPE_CHECKING, Any

import attrs


def _equal(record: Any, other: Any) -> bool:
    return type(other) is type(record) and record.__dict__ == other.__dict__


def _hash(record: Any) -> int:
    return hash((type(record), *record.__dict__.values()))


def _repr(record: Any) -> str:
    fields = ", ".join(f"{name}={value!r}" for name, value in record.__dict__.items())
    return f"{type(record).__name__}({fields})"


def _frozen(kind: Any = None, *, kw_only: bool = False) -> Any:
    if kind is None:
        return partial(_frozen, kw_only=kw_only)
    kind.__eq__, kind.__hash__, kind.__repr__ = _equal, _hash, _repr
    return attrs.frozen(kind, kw_only=kw_only, slots=False, eq=False, repr=False)


def _evolve(record: Any, /, **changes: Any) -> Any:
    fields = record.__dict__ | changes
    if len(fields) > len(record.__dict__):
        raise TypeError(f"{type(record).__name__} lacks one of {', '.join(changes)}")
    changed = object.__new__(type(record))
    object.__setattr__(changed, "__dict__", fields)
    return changed


if TYPE_CHECKING:  # The type checker knows attrs' own by name.
    from attrs import evolve as evolve
    from attrs import frozen as frozen
else:
    evolve, frozen = _evolve, _frozen
