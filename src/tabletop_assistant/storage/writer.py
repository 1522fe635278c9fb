"""Holds a game's file open between actions, and waits for the disk on a thread of its own."""

import gc
import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue
from threading import Thread

from tabletop_assistant.storage import database


@contextmanager
def _no_collecting() -> Iterator[None]:
    """A garbage collection on the writer's thread could destroy a window's objects there."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def _commit_when_asked(
    tables: sqlite3.Connection, asked: SimpleQueue[bool], told: SimpleQueue[Exception | None]
) -> None:
    while asked.get():
        told.put(None)  # It has begun.
        try:
            tables.commit()
            told.put(None)
        except Exception as error:
            told.put(error)


def _stop(tables: sqlite3.Connection, asked: SimpleQueue[bool], thread: Thread) -> None:
    with _no_collecting():
        asked.put(False)
        thread.join()
    tables.close()


def _fingerprint(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return object()
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Writer:
    """It locks the file only during a transaction. Closing it rolls an open one back."""

    def __init__(self, path: Path) -> None:
        database.check_header(path)
        self._path, self._left = path, _fingerprint(path)
        self.tables = database.connect(path, "rw")
        self._asked: SimpleQueue[bool] = SimpleQueue()
        self._told: SimpleQueue[Exception | None] = SimpleQueue()
        job = self.tables, self._asked, self._told
        with _no_collecting():
            (thread := Thread(target=_commit_when_asked, args=job, daemon=True)).start()
        self.close = weakref.finalize(self, _stop, self.tables, self._asked, thread)
        self.tables.execute("PRAGMA synchronous = FULL")

    @property
    def is_current(self) -> bool:
        """Nothing else has touched, moved or replaced the file."""
        return self.close.alive and _fingerprint(self._path) == self._left

    @contextmanager
    def committing(self) -> Iterator[None]:
        """The disk works while the block runs, and holds the transaction when it ends."""
        with _no_collecting():
            self._asked.put(True)
            self._told.get()  # Python would not let that thread begin until this one paused.
            try:
                yield
            finally:
                failure = self._told.get()
        if failure:
            raise failure
        self._left = _fingerprint(self._path)
