"""Where each key and value stands in a TOML text. No TOML library tells that."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any, Final, NamedTuple

from attrs import evolve

from tabletop_assistant.scenarios.problems import MOST_PROBLEMS, KeyPath, Problem

# A string that is left open runs to the end of its line, or of the text if it may span lines.
TOKEN: Final = re.compile(
    r"(?P<comment>#[^\n]*)"
    r'|(?P<string>"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\[^\n]|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?)"
    r"|(?P<mark>[\[\]{}=,\n])"
    r"""|(?P<word>[^ \t\r\n\[\]{}=,#"']+)""",
    re.DOTALL,
)
LONG_QUOTES: Final = ('"""', "'''")


def leaves_long_quotes_open(token: str) -> bool:
    return token.startswith(LONG_QUOTES) and not token[3:].endswith(token[:3])


class Span(NamedTuple):
    start: int
    end: int


class _Walk:
    def __init__(self, text: str) -> None:
        self.text = text
        self.spans: dict[KeyPath, Span] = {}
        self._lengths: dict[KeyPath, int] = {}  # Of each [[list]] so far.
        self._tokens = [t for t in TOKEN.finditer(f"{text}\n") if t.lastgroup != "comment"][::-1]

    def document(self) -> None:
        table: KeyPath = ()
        while self._tokens:
            if self._next() == "\n":
                self._tokens.pop()
            elif self._next() == "[":
                table = self._heading()
            else:
                self._pair(table)

    def _next(self) -> str:
        return self._tokens[-1][0]

    def _up_to(self, *marks: str) -> Span:
        first = last = self._tokens.pop()
        while self._next() not in marks:
            last = self._tokens.pop()
        return Span(first.start(), last.end())

    def _heading(self) -> KeyPath:
        span = self._up_to("\n")
        written = self.text[slice(*span)]
        *outer, last = _keys(written.strip("[]"))
        path: KeyPath = ()
        for key in outer:
            path = (*path, key)
            self.spans.setdefault(path, span)
            path = (*path, self._lengths[path] - 1) if path in self._lengths else path
        path = (*path, last)
        self.spans.setdefault(path, span)
        if written.startswith("[["):
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path = (*path, self._lengths[path] - 1)
        self.spans[path] = span
        return path

    def _pair(self, path: KeyPath) -> None:
        span = self._up_to("=")
        self._tokens.pop()
        for key in _keys(self.text[slice(*span)]):
            path = (*path, key)
            self.spans.setdefault(path, span)
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        if self._next() not in ("[", "{"):
            self.spans[path] = self._up_to(",", "]", "}", "\n")
            return
        opening, index = self._tokens.pop(), 0
        while self._next() not in ("]", "}"):
            if self._next() in (",", "\n"):
                self._tokens.pop()
            elif opening[0] == "{":
                self._pair(path)
            else:
                self._value((*path, index))
                index += 1
        self.spans[path] = Span(opening.start(), self._tokens.pop().end())


def _keys(written: str) -> Iterator[str]:
    nested: Any = tomllib.loads(f"{written} = 0")
    while nested:
        [(key, nested)] = nested.items()
        yield key


def spans(text: str) -> dict[KeyPath, Span]:
    """Of each value, or of a table's heading. The text must be valid TOML."""
    walk = _Walk(text)
    walk.document()
    return walk.spans


def located(text: str, problems: Iterable[Problem]) -> list[Problem]:
    """The problems with their lines, from the top of the file down, each once."""
    problems = list(dict.fromkeys(problems))[:MOST_PROBLEMS]
    known = spans(text) if any(problem.path for problem in problems) else {}

    def with_line(problem: Problem) -> Problem:
        outward = (problem.path[:length] for length in range(len(problem.path), 0, -1))
        span = next((known[path] for path in outward if path in known), None)
        return evolve(problem, line=text.count("\n", 0, span.start) + 1) if span else problem

    once = {(problem.line, problem.message): problem for problem in map(with_line, problems)}
    return sorted(once.values(), key=lambda problem: problem.line or 0)
