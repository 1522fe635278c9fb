"""Big targets for choices and units, each with the key that presses it."""

from collections.abc import Sequence
from functools import partial
from typing import Final, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from tabletop_assistant.ui import lettering, marks, theme
from tabletop_assistant.ui.widgets import Eager, tooltip

GAP: Final = 3
_STAMPS: Final = marks.Stamps(300)
_BLANKS: Final = marks.Stamps(40)  # Tiles without their words.


class Face(NamedTuple):
    id: str
    label: str
    key: str = ""
    note: str = ""  # Muted, at the right.
    player: int | None = None
    dim: bool = False  # Not the likely choice: it breaks a rule, say.
    pins: int = 0
    away: bool = False  # Off the table.
    plain: bool = False  # Only to be read.


def _key_cap(tile: QRectF, em: int) -> QRectF:
    return QRectF(5, tile.height() / 2 - em * 0.6, em * 1.1, em * 1.2)


def _blank(
    on: bool, rim: str, focused: bool, key_size: int, ticked: bool, painter: QPainter, rect: QRectF
) -> None:
    c = theme.colours()
    marks.plate(painter, rect, c.soft if on else c.raised, rim, 5, 1 + focused)
    if key_size:
        marks.plate(painter, _key_cap(rect, key_size), c.accent if ticked else None, c.line, 3)


class Tile(Eager, QAbstractButton):
    def __init__(self, parent: QWidget, ticks: bool) -> None:
        super().__init__(parent)
        self.face = Face("", "")
        self._ticks, self._crowded = ticks, False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def wear(self, face: Face, crowded: bool) -> None:
        if face != self.face or crowded != self._crowded:
            self.face, self._crowded = face, crowded
            self.setEnabled(not face.plain)
            self.setAccessibleName(face.label)
            self.setToolTip(tooltip(f"{face.label}  {face.note}".strip()))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        states = self.isChecked(), self.isDown(), self.hasFocus(), self.underMouse(), self._ticks
        with QPainter(self) as painter:
            _STAMPS.stamp(painter, self.rect(), (self.face, states, self._crowded), self._draw)

    def _draw(self, painter: QPainter, rect: QRectF) -> None:
        c, face, font = theme.colours(), self.face, self.font()
        em, on = font.pixelSize(), self.isChecked() or self.isDown()
        rim = c.text if self.hasFocus() else c.accent if on or self.underMouse() else c.line
        ticked = self._ticks and self.isChecked()
        if not face.plain:
            look = on, rim, self.hasFocus(), em * bool(face.key), ticked
            _BLANKS.stamp(painter, rect.toRect(), look, partial(_blank, *look))
        rect.adjust(5, 0, -5, 0)
        if face.key:
            key = _key_cap(rect, em)
            small, colour = lettering.font_like(font, 0.8), c.on_accent if ticked else c.muted
            lettering.text(
                painter, key, "✓" if ticked else face.key, colour, small, lettering.CENTRE
            )
            rect.setLeft(key.right() + 4)
        if face.player is not None:
            mark = QRectF(rect.left(), rect.center().y() - em * 0.4, em * 0.8, em * 0.8)
            marks.side_mark(painter, mark, face.player)
            rect.setLeft(mark.right() + 4)
        if face.pins:
            burst = marks.square(QPointF(rect.right() - em * 0.5, rect.center().y()), em * 1.4)
            marks.burst(painter, burst, str(face.pins), True, font)
            rect.setRight(burst.left() - 3)
        font = lettering.font_like(font, 0.88 if self._crowded else 1, italic=face.away)
        used = lettering.text(painter, rect, face.label, c.muted if face.dim else c.text, font)
        rect.setLeft(rect.left() + used + 6)
        small = lettering.font_like(font, 0.88)
        if lettering.typeset(face.note, small).width <= rect.width():
            lettering.text(painter, rect, face.note, c.muted, small, lettering.RIGHT)


class Tiles(QWidget):
    """A grid that keeps its tiles from one prompt to the next, since making widgets is slow."""

    pressed = Signal(str)

    def __init__(self, tall: float = 2.0, checkable: bool = False, ticks: bool = False) -> None:
        super().__init__()
        self._made: list[Tile] = []
        self._tall, self._checkable, self._ticks = tall, checkable, ticks
        self.tiles: list[Tile] = []
        self._columns = 1
        self._placed: object = None
        self.hide()

    @property
    def checked(self) -> list[str]:
        return [tile.face.id for tile in self.tiles if tile.isChecked()]

    def check(self, ids: Sequence[str]) -> None:
        for tile in self.tiles:
            tile.setChecked(tile.face.id in ids)

    def show_faces(self, faces: Sequence[Face], columns: int = 0) -> None:
        """By default, two columns where the labels are short or many."""
        if not faces and not self.tiles:
            return
        font = lettering.font_like(self.font())
        em = font.pixelSize()
        widest = max((lettering.typeset(face.label, font).width for face in faces), default=0)
        self._columns = columns or 1 + (len(faces) > 8 or (widest < em * 8 and len(faces) > 1))
        crowded = widest > round(em * (21 / self._columns - 2.4))
        while len(self._made) < len(faces):
            self._made.append(self._new_tile())
        shown, self.tiles = self.tiles, self._made[: len(faces)]
        for tile, face in zip(self.tiles, faces, strict=True):
            tile.wear(face, crowded)
        self._place()
        for tile in shown[len(faces) :]:
            tile.hide()
        for tile in self.tiles[len(shown) :]:
            tile.show()
        self.setVisible(bool(faces))

    def _place(self) -> None:
        """By hand: a layout would move every tile several times for each new prompt."""
        count, columns, width = len(self.tiles), self._columns, self.width() + GAP
        step = round(self.font().pixelSize() * self._tall) + GAP
        if count and (count, columns, width, step) != self._placed:
            self._placed = count, columns, width, step
            for index, tile in enumerate(self.tiles):
                down, across = divmod(index, columns)
                left, top = across * width // columns, down * step
                tile.setGeometry(left, top, width // columns - GAP, step - GAP)
            self.setFixedHeight(-(-count // columns) * step - GAP)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()

    def _new_tile(self) -> Tile:
        tile = Tile(self, self._ticks)
        tile.setCheckable(self._checkable)
        tile.clicked.connect(self._clicked)
        return tile

    def _clicked(self) -> None:
        if isinstance(tile := self.sender(), Tile):
            self.pressed.emit(tile.face.id)

    def press_key(self, key: str) -> bool:
        tile = next((tile for tile in self.tiles if key and tile.face.key == key), None)
        if tile and self.isVisible():
            tile.click()
        return tile is not None
