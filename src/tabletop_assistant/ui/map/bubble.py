"""A few lines of text in a box over the map."""

import math
from functools import lru_cache
from textwrap import wrap
from typing import Final

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QWidget

from tabletop_assistant.rules.curves import Point
from tabletop_assistant.ui.theme import USUAL_TEXT_SIZE

_PAD: Final = 6
_GAP: Final = 15  # From the spot that it speaks of.


@lru_cache(maxsize=8)
def _type(pixels: int, bold: bool) -> tuple[QFont, QFontMetricsF]:
    font = QFont()
    font.setPixelSize(pixels if pixels > 0 else USUAL_TEXT_SIZE)
    font.setBold(bold)
    font.setKerning(False)
    # Shaping is most of the cost of text that changes at every frame of a drag.
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    return font, QFontMetricsF(font)


class Bubble:
    def __init__(self, text: str, over: QWidget, bold: bool = False) -> None:
        self._font, self._metrics = _type(over.font().pixelSize(), bold)
        metrics = self._metrics
        self._lines = text.split("\n")
        width, room = max(map(metrics.horizontalAdvance, self._lines)), over.width() - 3 * _PAD
        if width > room:
            letters = max(10, int(0.9 * room / width * len(max(self._lines, key=len))))
            self._lines = [part for line in self._lines for part in wrap(line, letters)]
            width = max(map(metrics.horizontalAdvance, self._lines))
        self._size = width + 2 * _PAD, len(self._lines) * metrics.height() + _PAD
        self._slack = over.width() - self._size[0] - 2, over.height() - self._size[1] - 2
        self.box = self._at(self._slack[0] / 2, 0)  # At the top, until it is put beside a spot.

    def _at(self, x: float, y: float) -> QRectF:
        x, y = max(2, min(x, self._slack[0])), max(2, min(y, self._slack[1]))
        return QRectF(round(x) + 0.5, round(y) + 0.5, *self._size)

    def beside(self, spot: Point, labels: list[QRectF], ground: QRectF) -> None:
        """As near as may be, hiding neither the spot, nor the labels, nor much of the ground."""
        (x, y), (width, height) = spot, self._size
        marker = QRectF(x - _GAP + 2, y - _GAP + 2, 2 * _GAP - 4, 2 * _GAP - 4)
        tops = [y - _GAP - height, y + _GAP, y - 3 * _GAP - height, y + 3 * _GAP]
        if not ground.isEmpty():
            tops += [ground.top() - height - 3, ground.bottom() + 3]
        least = math.inf
        for apart, top in sorted((max(top - y, y - top - height), top) for top in tops):
            for left in x + _GAP, x - _GAP - width:
                # In square pixels hidden; a pixel further off is as bad as 25 of ground.
                if (cost := 25 * apart) >= least:
                    return
                box = self._at(left, top)
                if (cost := cost + _area(box & ground)) >= least:
                    continue
                cost += sum(
                    20 * _area(box & one) for one in (marker, *labels) if box.intersects(one)
                )
                if cost < least:
                    least, self.box = cost, box

    def paint(self, painter: QPainter, colour: str, plate: str) -> None:
        box, ink = self.box.toRect(), QColor(colour)
        painter.fillRect(box, ink)
        painter.fillRect(box.adjusted(4, 1, -1, -1), QColor(plate))
        painter.setPen(ink)
        painter.setFont(self._font)
        x, y = self.box.left() + _PAD + 2, self.box.top() + _PAD / 2 + self._metrics.ascent()
        for index, line in enumerate(self._lines):
            painter.drawText(round(x), round(y + index * self._metrics.height()), line)


def _area(box: QRectF) -> float:
    return box.width() * box.height()
