"""What is wrong with a scenario, in its author's words."""

from collections.abc import Iterable
from difflib import get_close_matches

from attrs import frozen

from tabletop_assistant.files import FileProblem

KeyPath = tuple[str | int, ...]  # Such as ("setup", 3, "side").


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


def near_miss(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests what was meant, or lists what there is."""
    known = list(known)
    if close := get_close_matches(word, known, n=1):
        return f'Did you mean "{close[0]}"?'
    return f"The choices are: {', '.join(known[:20])}." if known else "There are none."
