"""Shows the forces' rows, and paints only those that have changed."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import cast

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QListView, QStyledItemDelegate, QStyleOptionViewItem

from tabletop_assistant.ui.forces.model import ForcesModel
from tabletop_assistant.ui.forces.rows import height, paint
from tabletop_assistant.ui.widgets import Index


class _RowSizes(QStyledItemDelegate):
    def __init__(self, model: ForcesModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, height(self._model.rows[index.row()], option.font.pixelSize()))


class RowList(QListView):
    def __init__(self, forces: ForcesModel) -> None:
        super().__init__()
        self.forces = forces
        self.setFrameShape(QFrame.Shape.NoFrame)
        self._tops: list[int] | None = None  # Of each row, and then the end of the last.
        self.forces.modelReset.connect(self._forget_tops)
        self.forces.row_changed.connect(self._row_changed)
        self.setModel(self.forces)
        self.setItemDelegate(_RowSizes(self.forces))
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def _forget_tops(self) -> None:
        self._tops = None

    def _place_of(self, number: int) -> QRect:
        """As `visualRect`, which would ask the delegate each time."""
        tops = self._row_tops()
        top, tall = tops[number] - self.verticalOffset(), tops[number + 1] - tops[number]
        return QRect(0, top, self.viewport().width(), tall)

    def _row_tops(self) -> list[int]:
        if self._tops is None:
            em = self.font().pixelSize()
            self._tops = [0, *accumulate(height(row, em) for row in self.forces.rows)]
        return self._tops

    def _row_changed(self, number: int) -> None:
        self.viewport().update(self._place_of(number))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._forget_tops()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Not through the delegate, for which the list would wrap up each row's options."""
        rows, tops, offset = self.forces.rows, self._row_tops(), self.verticalOffset()
        current, focused, font = self.currentIndex().row(), self.hasFocus(), self.font()
        wanted = {
            number
            for part in cast(Iterable[QRect], event.region())
            for number in range(
                bisect_right(tops, part.top() + offset) - 1,
                min(len(rows), bisect_right(tops, part.bottom() + offset)),
            )
        }
        with QPainter(self.viewport()) as painter:
            for number in wanted:
                marked = number == current
                paint(
                    painter, self._place_of(number), rows[number], font, marked, marked and focused
                )
