"""What is wrong with a scenario, in its author's words."""

from collections.abc import Iterable
from typing import Final

from attrs import frozen

from tabletop_assistant.files import FileProblem

KeyPath = tuple[str | int, ...]  # Such as ("setup", 3, "side").
MOST_PROBLEMS: Final = 100  # Past this many, a file is not worth reading on.


@frozen
class Problem:
    message: str
    path: KeyPath = ()
    line: int | None = None

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message

    @property
    def sentence(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


class ScenarioProblems(FileProblem):
    def __init__(self, file: str, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(file, f"\n{file}: ".join(map(str, self.problems)))


class Unreadable(ValueError):
    """One value cannot be read. The message says what was expected."""


def quoted(value: object) -> str:
    """An author's own words, on one short line."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:61])
    return f'"{text[:57]}..."' if len(text) > 60 else f'"{text}"'


def closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches
    from unicodedata import normalize

    by_lower = {name.lower(): name for name in known}
    close = get_close_matches(normalize("NFKC", word[:60]).lower(), by_lower, n=1)
    return by_lower[close[0]] if close else None


def near_miss(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests what was meant, or lists what there is."""
    known = list(known)
    if close := closest(word, known):
        return f'Did you mean "{close}"?'
    choices = ", ".join(known[:24]) + (" and more" if len(known) > 24 else "")
    return f"The choices are: {choices}." if known else "There are none."
