"""Asks where to save a file of one kind."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tabletop_assistant.files import unused_paths


def ask_where(parent: QWidget, title: str, offered: Path, kind: str) -> Path | None:
    """The answer has the ending of the name that was offered. None if the players cancel."""
    suffix = offered.suffix
    name, _ = QFileDialog.getSaveFileName(parent, title, str(offered), f"{kind} (*{suffix})")
    if not name:
        return None
    path = Path(name)
    if path.suffix.lower() == suffix:
        return path
    # Nobody agreed to replace a file of the longer name.
    return next(unused_paths(path.parent, path.name, suffix))
