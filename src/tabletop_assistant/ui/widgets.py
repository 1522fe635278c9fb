"""Small parts that keep the look alike everywhere, and players' text as text."""

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAction, QMouseEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

L = TypeVar("L", bound=QBoxLayout)
W = TypeVar("W", bound=QWidget)
Index = QModelIndex | QPersistentModelIndex
Part = QWidget | QLayout | None  # None is a stretch.


def caption(text: str) -> str:
    """Text for a button, tab or menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def tooltip(text: str) -> str:
    """Text for a tooltip, which would otherwise guess that it is HTML."""
    return f"<p>{escape(text).replace(chr(10), '<br>')}</p>" if text else ""


def label(text: str = "", role: str = "", wrap: bool = True) -> QLabel:
    """`role` is muted, small, warning, caption, heading or title."""
    widget = QLabel(textFormat=Qt.TextFormat.PlainText, text=text, wordWrap=wrap)
    widget.setProperty("role", role)
    if wrap:
        widget.setMinimumWidth(1)  # Or one long word would widen the whole column.
    return widget


if TYPE_CHECKING:
    _AnyButton = QAbstractButton
else:
    _AnyButton = object


class Eager(_AnyButton):
    """A button that acts first and is painted after. Qt's own put a frame on the screen first."""

    _gripped = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._gripped = True
            self.setDown(True)
        else:
            event.ignore()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)  # It keeps track of hovering.
        if self._gripped and event.buttons() & Qt.MouseButton.LeftButton:
            self.setDown(self.hitButton(event.position().toPoint()))
            event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
            return
        clicked = self.isDown() and self.hitButton(event.position().toPoint())
        self._gripped = False
        self.setDown(False)
        if clicked:
            self.click()


class _Button(Eager, QPushButton):
    pass


def button(text: str, run: Callable[[], object], primary: bool = False) -> QPushButton:
    """Enter presses it too, when it has the focus."""
    widget = _Button(caption(text), autoDefault=True)
    widget.setProperty("primary", primary)
    widget.clicked.connect(lambda: run())
    return widget


def card(role: str = "card") -> QFrame:
    frame = QFrame()
    frame.setProperty("role", role)
    return frame


def _filled(box: L, parts: tuple[Part, ...], margin: int, spacing: int) -> L:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch()
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def scrolling(inside: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setProperty("role", "plain")
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    inside.setObjectName("inside")
    area.setWidget(inside)
    return area


def stands_on_card(widget: QWidget) -> None:
    """It paints the card's colour itself, so that a change in it repaints nothing beneath."""
    widget.setObjectName("on_card")
    widget.setBackgroundRole(QPalette.ColorRole.Base)
    widget.setAutoFillBackground(True)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def show_text(widget: QLabel, text: str) -> None:
    """A label with nothing to say takes no room."""
    widget.setText(text)
    widget.setVisible(bool(text))


def passing_menu(parent: QWidget) -> QMenu:
    """A menu made for one showing."""
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def add_row(menu: QMenu, text: str, run: Callable[[], object]) -> QAction:
    action = menu.addAction(caption(text))
    action.triggered.connect(lambda: run())
    return action


def ask_to_save(
    parent: QWidget, text: str, detail: str = "", save: str = "Save"
) -> QMessageBox.StandardButton:
    """Asks before unsaved work is closed. The answer is Save, Discard or Cancel."""
    choices = QMessageBox.StandardButton
    buttons = choices.Save | choices.Discard | choices.Cancel
    question = QMessageBox(QMessageBox.Icon.Warning, "Tabletop Assistant", text, buttons, parent)
    question.setTextFormat(Qt.TextFormat.PlainText)
    question.setInformativeText(detail)
    question.button(choices.Save).setText(save)
    question.button(choices.Discard).setText("Close without saving")
    question.setDefaultButton(choices.Save)
    answer = choices(question.exec())
    question.deleteLater()
    return answer


def named(widget: W, name: str) -> W:
    """Gives it the name that a screen reader says."""
    widget.setAccessibleName(name)
    return widget


class Pane(QWidget):
    """Holds a layout apart: a change of size inside would otherwise repaint the whole window."""

    def __init__(self) -> None:
        super().__init__()
        self.inside = QWidget(self)

    def minimumSizeHint(self) -> QSize:
        return self.inside.minimumSizeHint().boundedTo(QSize(1000, 200))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.inside.setGeometry(self.rect())
