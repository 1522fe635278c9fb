import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.skipif(not hasattr(os, "fork"), reason="200 launches are quick only by fork")
def test_after_each_of_200_kills_the_game_has_every_action_that_was_shown():
    done = subprocess.run(
        [sys.executable, HERE / "kills.py", "200"],
        env={**os.environ, "PYTHONPATH": str(HERE.parent)},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("200 kills")
