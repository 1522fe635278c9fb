"""attrs' `frozen`, made quicker to declare.

attrs compiles five methods for each class, and a launch into a game declares some 150. Here it
compiles only `__init__`, which halves the time that the rules take to load.
"""

from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs


def _repr(record: Any) -> str:
    fields = attrs.asdict(record, recurse=False).items()
    return f"{type(record).__name__}({', '.join(f'{name}={value!r}' for name, value in fields)})"


def _frozen(kind: Any = None, *, kw_only: bool = False) -> Any:
    if kind is None:
        return partial(_frozen, kw_only=kw_only)
    kind = attrs.frozen(kind, kw_only=kw_only, eq=False, repr=False, getstate_setstate=False)
    values = attrgetter("__class__", *attrs.fields_dict(kind))
    kind.__eq__ = lambda self, other: type(other) is type(self) and values(self) == values(other)
    kind.__hash__ = lambda self: hash(values(self))
    kind.__repr__ = _repr
    return kind


if TYPE_CHECKING:  # The type checker knows attrs' own by name.
    from attrs import frozen as frozen
else:
    frozen = _frozen
