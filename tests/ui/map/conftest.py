import pytest

from play import Play
from tabletop_assistant.ui.map.panel import MapPanel
from tabletop_assistant.ui.open_game import OpenGame


@pytest.fixture
def show(qtbot, styled):
    def shown(play):
        panel = MapPanel(OpenGame(play.referee))
        qtbot.addWidget(panel)
        panel.resize(640, 470)
        with qtbot.waitActive(panel):
            panel.show()
            panel.activateWindow()
        panel.setFocus()
        return panel

    return shown


@pytest.fixture
def ridge():
    """Player 1 defends, and is to choose a quarter."""
    return Play("heartbreak-ridge").roll(6, 1).choose("attacker")


@pytest.fixture
def placing(show, ridge):
    return show(ridge.choose("near left"))


@pytest.fixture
def deployed(show, ridge):
    """Both objectives are down, and the defender's first two units."""
    return show(ridge.choose("near left").answer(at=(12, 12)).answer(at=(60, 36)).take_default())
