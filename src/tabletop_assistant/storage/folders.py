"""Where a player's games, armies, scenarios and settings are kept."""

import os
from pathlib import Path

from tabletop_assistant.files import FileProblem, why


def home() -> Path:
    if chosen := os.environ.get("TABLETOP_ASSISTANT_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("tabletop-assistant", appauthor=False)


def made(folder: Path) -> Path:
    """The folder, created if need be."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileProblem(folder, f"the folder cannot be made: {why(error)}.") from error
    return folder
