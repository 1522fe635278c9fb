"""A few lines of text in a box over the map."""

from typing import Final, Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QWidget

_WRAPPED: Final = Qt.TextFlag.TextWordWrap
_PAD: Final = 6
_GAP: Final = 15  # From the spot that it speaks of.


class Bubble:
    def __init__(self, text: str, over: QWidget, bold: bool = False) -> None:
        self._text, self._room = text, QRectF(over.rect()).adjusted(2, 2, -2, -2)
        self._font = QFont(over.font())
        self._font.setBold(bold)
        widest = QRectF(0, 0, self._room.width() - 2 * _PAD, 0)
        self.box = QFontMetricsF(self._font).boundingRect(widest, _WRAPPED, text)
        self.box.adjust(-_PAD, -_PAD / 2, _PAD, _PAD / 2)

    def _at(self, x: float, y: float) -> QRectF:
        room, size = self._room, self.box.size()
        x = max(room.left(), min(x, room.right() - size.width()))
        y = max(room.top(), min(y, room.bottom() - size.height()))
        return QRectF(QPointF(round(x) + 0.5, round(y) + 0.5), size)

    def at_the_top(self) -> Self:
        self.box = self._at(self._room.center().x() - self.box.width() / 2, 0)
        return self

    def beside(self, spot: QPointF, labels: list[QRectF], ground: QRectF) -> None:
        """As near as may be, hiding neither the spot, nor the labels, nor much of the ground."""
        (x, y), width, height = (spot.x(), spot.y()), self.box.width(), self.box.height()
        marker = QRectF(x - _GAP + 2, y - _GAP + 2, 2 * _GAP - 4, 2 * _GAP - 4)
        tops = [y - _GAP - height, y + _GAP, y - 3 * _GAP - height, y + 3 * _GAP]
        if not ground.isEmpty():
            tops += [ground.top() - height - 3, ground.bottom() + 3]

        def cost(box: QRectF) -> float:
            hidden = sum(_area(box & label) for label in (marker, *labels))
            apart = max(box.top() - y, y - box.bottom())
            return 20 * hidden + _area(box & ground) + 25 * apart

        boxes = (self._at(left, top) for top in tops for left in (x + _GAP, x - _GAP - width))
        self.box = min(boxes, key=cost)

    def paint(self, painter: QPainter, colour: str, plate: str) -> None:
        painter.setPen(QColor(colour))
        painter.setBrush(QColor(plate))
        painter.drawRoundedRect(self.box, 5, 5)
        painter.setFont(self._font)
        painter.drawText(self.box.adjusted(_PAD, _PAD / 2, 1 - _PAD, 0), _WRAPPED, self._text)


def _area(box: QRectF) -> float:
    return box.width() * box.height()
