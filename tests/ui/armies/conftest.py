import pytest
from PySide6.QtWidgets import QFileDialog


@pytest.fixture
def shown(qtbot):
    def shown(widget):
        qtbot.addWidget(widget)
        with qtbot.waitActive(widget):
            widget.show()
            widget.activateWindow()
        return widget

    return shown


@pytest.fixture
def opened(qtbot):
    """Waits for a widget to show a dialog of some type."""

    def opened(parent, kind):
        def visible():
            return [dialog for dialog in parent.findChildren(kind) if dialog.isVisible()]

        qtbot.waitUntil(lambda: bool(visible()))
        return visible()[0]

    return opened


@pytest.fixture
def pick_file(monkeypatch):
    def pick_file(path):
        for dialog in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))

    return pick_file
