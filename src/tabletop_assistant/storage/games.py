"""The folder of games, listed from their stored summaries without replaying any."""

import json
import re
import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

from attrs import frozen

from tabletop_assistant.storage import folders

APPLICATION_ID: Final = 0x54544741  # "TTGA"
FORMAT: Final = 1


@frozen
class Summary:
    scenario: str  # Its name.
    names: tuple[str, str]
    sides: tuple[str, str]  # Empty until they are chosen.
    turn: int
    points: tuple[int, int]
    ending: str  # Empty while the game goes on.
    winner: int | None
    started: float


class Listed(NamedTuple):
    path: Path
    changed: float
    summary: Summary | None  # None: the file cannot be read.


def folder() -> Path:
    return folders.home() / "games"


def new_path(scenario_id: str) -> Path:
    stem = f"{time.strftime('%Y-%m-%d')}-{re.sub(r'[^a-z0-9]+', '-', scenario_id.lower())[:60]}"
    paths = (folders.made(folder()) / f"{stem}-{number}.ttgame" for number in count(1))
    return next(path for path in paths if not path.exists())


def _summary(path: Path) -> Summary | None:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True)) as database:
            return Summary(**json.loads(database.execute("SELECT summary FROM game").fetchone()[0]))
    except (sqlite3.Error, ValueError, TypeError):
        return None


def listed() -> list[Listed]:
    """Newest first."""
    games = [Listed(p, p.stat().st_mtime, _summary(p)) for p in folder().glob("*.ttgame")]
    return sorted(games, key=lambda game: -game.changed)
