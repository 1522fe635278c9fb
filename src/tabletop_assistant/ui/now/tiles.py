"""Big targets for choices and units, each with the key that presses it."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from tabletop_assistant.ui import marks, theme
from tabletop_assistant.ui.widgets import tooltip

_STAMPS = marks.Stamps(150)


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


class Tile(QAbstractButton):
    def __init__(self, tall: float, ticks: bool) -> None:
        super().__init__()
        self.face = Face("", "")
        self._tall, self._ticks = tall, ticks
        self.crowded = False
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def wear(self, face: Face) -> None:
        if face != self.face:
            self.face = face
            self.setEnabled(not face.plain)
            self.setAccessibleName(face.label)
            self.setToolTip(tooltip(f"{face.label}  {face.note}".strip()))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(80, round(self.font().pixelSize() * self._tall))

    def paintEvent(self, event: QPaintEvent) -> None:
        states = self.isChecked(), self.isDown(), self.hasFocus(), self.underMouse(), self._ticks
        with QPainter(self) as painter:
            _STAMPS.stamp(painter, self.rect(), (self.face, states, self.crowded), self._draw)

    def _draw(self, painter: QPainter, rect: QRectF) -> None:
        c, face, font = theme.colours(), self.face, self.font()
        em, on = font.pixelSize(), self.isChecked() or self.isDown()
        rim = c.text if self.hasFocus() else c.accent if on or self.underMouse() else c.line
        if not face.plain:
            marks.plate(painter, rect, c.soft if on else c.raised, rim, 5, 1 + self.hasFocus())
        rect.adjust(5, 0, -5, 0)
        if face.key:
            key = QRectF(rect.left(), rect.center().y() - em * 0.6, em * 1.1, em * 1.2)
            ticked = self._ticks and self.isChecked()
            marks.plate(painter, key, c.accent if ticked else None, c.line, 3)
            small, colour = marks.font_like(font, 0.8), c.on_accent if ticked else c.muted
            marks.text(painter, key, "✓" if ticked else face.key, colour, small, marks.CENTRE)
            rect.setLeft(key.right() + 4)
        if face.player is not None:
            mark = QRectF(rect.left(), rect.center().y() - em * 0.4, em * 0.8, em * 0.8)
            marks.side_mark(painter, mark, face.player)
            rect.setLeft(mark.right() + 4)
        if face.pins:
            burst = marks.square(QPointF(rect.right() - em * 0.5, rect.center().y()), em * 1.4)
            marks.burst(painter, burst, str(face.pins), True, font)
            rect.setRight(burst.left())
        font = marks.font_like(font, 0.88 if self.crowded else 1)
        font.setItalic(face.away)
        used = marks.text(painter, rect, face.label, c.muted if face.dim else c.text, font)
        rect.setLeft(rect.left() + used + 6)
        small = marks.font_like(font, 0.88)
        painter.setFont(small)
        if painter.fontMetrics().horizontalAdvance(face.note) <= rect.width():
            marks.text(painter, rect, face.note, c.muted, small, marks.RIGHT)


class Tiles(QWidget):
    """A grid that keeps its tiles from one prompt to the next, since making widgets is slow."""

    pressed = Signal(str)

    def __init__(self, tall: float = 2.0, checkable: bool = False, ticks: bool = False) -> None:
        super().__init__()
        self._made: list[Tile] = []
        self._tall, self._checkable, self._ticks = tall, checkable, ticks
        self._shape = (0, 0)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)

    @property
    def tiles(self) -> list[Tile]:
        return self._made[: self._shape[0]]

    @property
    def checked(self) -> list[str]:
        return [tile.face.id for tile in self.tiles if tile.isChecked()]

    def check(self, ids: Sequence[str]) -> None:
        for tile in self.tiles:
            tile.setChecked(tile.face.id in ids)

    def show_faces(self, faces: Sequence[Face], columns: int = 0) -> None:
        """By default, two columns where the labels are short or many."""
        if not columns:
            room = self.font().pixelSize() * 8
            fits = all(self.fontMetrics().horizontalAdvance(f.label) < room for f in faces)
            columns = 2 if len(faces) > 8 or (fits and len(faces) > 1) else 1
        while len(self._made) < len(faces):
            self._made.append(self._new_tile())
        room = round(self.font().pixelSize() * (21 / columns - 2.4))
        crowded = any(self.fontMetrics().horizontalAdvance(face.label) > room for face in faces)
        for tile, face in zip(self._made, faces, strict=False):
            tile.crowded = crowded
            tile.wear(face)
        if (len(faces), columns) != self._shape:
            for index, tile in enumerate(self._made):
                if columns != self._shape[1] or self._grid.indexOf(tile) < 0:
                    self._grid.removeWidget(tile)
                    self._grid.addWidget(tile, *divmod(index, columns))
                tile.setVisible(index < len(faces))
            for column in range(self._grid.columnCount()):
                self._grid.setColumnStretch(column, int(column < columns))
            self._shape = len(faces), columns
        self.setVisible(bool(faces))

    def _new_tile(self) -> Tile:
        tile = Tile(self._tall, self._ticks)
        tile.setCheckable(self._checkable)
        tile.clicked.connect(self._clicked)
        tile.setParent(self)
        return tile

    def _clicked(self) -> None:
        if isinstance(tile := self.sender(), Tile):
            self.pressed.emit(tile.face.id)

    def press_key(self, key: str) -> bool:
        tile = next((tile for tile in self.tiles if key and tile.face.key == key), None)
        if tile and self.isVisible():
            tile.click()
        return tile is not None
