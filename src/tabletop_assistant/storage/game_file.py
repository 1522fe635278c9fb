"""A .ttgame file: one SQLite database, one transaction for each action."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Final

from attrs import asdict

from tabletop_assistant.files import FileProblem
from tabletop_assistant.rules.history import History, Move
from tabletop_assistant.storage import codec
from tabletop_assistant.storage.games import APPLICATION_ID, FORMAT, Summary

SCHEMA: Final = (
    "CREATE TABLE game (setup TEXT NOT NULL, summary TEXT NOT NULL)",
    "CREATE TABLE moves (id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, at REAL NOT NULL,"
    " events TEXT NOT NULL)",
    "CREATE TABLE heads (id INTEGER PRIMARY KEY, head INTEGER NOT NULL, tip INTEGER NOT NULL)",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
)


class GameFile:
    def __init__(self, path: Path, revision: int = 0, saved: int = 0) -> None:
        self.path = path
        self._revision = revision  # The last row of "heads" that this program wrote or read.
        self._saved = saved  # How many moves are on disk.

    @contextmanager
    def _transaction(self, mode: str) -> Iterator[sqlite3.Connection]:
        try:
            address = f"{self.path.absolute().as_uri()}?mode={mode}"
            with closing(sqlite3.connect(address, uri=True, isolation_level=None)) as database:
                database.execute("PRAGMA synchronous = FULL")
                database.execute("BEGIN")
                yield database
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise FileProblem(self.path, f"{error}.") from error

    @classmethod
    def create(cls, path: Path, history: History, summary: Summary) -> "GameFile":
        file = cls(path)
        with file._transaction("rwc") as database:
            for statement in SCHEMA:
                database.execute(statement)
            database.execute("INSERT INTO game VALUES (?, '')", (codec.dump_setup(history.setup),))
            file._write(database, history, list(history.moves.values()), summary)
        file._revision, file._saved = 1, len(history.moves)
        return file

    @classmethod
    def open(cls, path: Path) -> tuple["GameFile", History]:
        file = cls(path)
        with file._transaction("rw") as database:
            history = History(
                codec.load_setup(database.execute("SELECT * FROM game").fetchone()[0])
            )
            for number, parent, at, events in database.execute("SELECT * FROM moves ORDER BY id"):
                history.add(Move(number, parent, codec.load_events(events), at))
            last = database.execute("SELECT * FROM heads ORDER BY id DESC").fetchone()
        file._revision, history.head, history.tip = last
        file._saved = len(history.moves)
        return file, history

    def save(self, history: History, summary: Summary) -> None:
        """Writes whatever the file lacks."""
        fresh = [history.moves[n] for n in range(self._saved + 1, len(history.moves) + 1)]
        with self._transaction("rw") as database:
            self._write(database, history, fresh, summary)
        self._revision, self._saved = self._revision + 1, len(history.moves)

    def _write(
        self,
        database: sqlite3.Connection,
        history: History,
        moves: Sequence[Move],
        summary: Summary,
    ) -> None:
        # The key fails if another program has written since, which keeps the two apart.
        database.execute(
            "INSERT INTO heads VALUES (?, ?, ?)", (self._revision + 1, history.head, history.tip)
        )
        database.executemany(
            "INSERT INTO moves VALUES (?, ?, ?, ?)",
            [(move.id, move.parent, move.at, codec.dump_events(move.events)) for move in moves],
        )
        database.execute("UPDATE game SET summary = ?", (json.dumps(asdict(summary)),))
