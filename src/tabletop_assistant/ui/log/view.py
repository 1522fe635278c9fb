"""Scrolls through the log's lines. Only those in view are measured, and only new ones painted."""

from bisect import bisect_right
from itertools import accumulate

from PySide6.QtCore import QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from tabletop_assistant.ui.log.bars import ScrollBar
from tabletop_assistant.ui.log.line_painter import LinePainter
from tabletop_assistant.ui.log.lines import Lines
from tabletop_assistant.ui.open_game import OpenGame


class LogView(QAbstractScrollArea):
    """Qt's lists and tables lay out and paint all their rows again whenever one is added."""

    chosen = Signal(int)  # A row, by a click or by Enter.

    def __init__(self, game: OpenGame, lines: Lines) -> None:
        super().__init__()
        self.game, self.lines = game, lines
        self._painter = LinePainter(self.font(), 1)
        self._heights = [0] * len(lines.rows)  # 0 until a row has been in view.
        self._tops = [0]  # Of each row, and then the end of the last.
        self._stale: int | None = None  # The first row that is not as it was painted.
        self._at_end = True
        self._past: int | None = None
        self._cursor = 0
        self._by_keyboard = False  # The keys are moving the cursor, which must then show.
        self._bar = ScrollBar()
        self._add_up(0)
        self.setVerticalScrollBar(self._bar)
        self.setAccessibleName("Log")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMinimumHeight(4 * self.fontMetrics().height())
        self._bar.actionTriggered.connect(self._scrolled)
        lines.replaced.connect(self._replaced)

    def sizeHint(self) -> QSize:
        return QSize(400, 5 * self.fontMetrics().height())

    def place_of(self, row: int) -> QRect:
        top, bottom = self._tops[row : row + 2]
        return QRect(0, top - self._bar.value(), self._painter.width, bottom - top)

    def _row_at(self, y: int) -> int:
        """Below the last row, it is one more."""
        return max(0, bisect_right(self._tops, y + self._bar.value()) - 1)

    def _replaced(self, first: int, gone: int, new: int) -> None:
        if first + gone <= self._cursor:
            self._cursor += new - gone
        self._heights[first : first + gone] = [0] * new
        self._add_up(first)

    def _add_up(self, first: int) -> None:
        heights = (height or self._painter.least_height for height in self._heights[first:])
        self._tops[first:] = accumulate(heights, initial=self._tops[first])
        self._stale = first if self._stale is None else min(first, self._stale)

    def show_end(self) -> None:
        self._at_end = True
        self._fit()

    def show_row(self, row: int) -> None:
        self._at_end = False
        self._fit(row)

    def _scrolled(self) -> None:
        self._bar.setValue(self._bar.sliderPosition())
        self._at_end = self._bar.value() == self._bar.maximum()
        self._fit()

    def _fit(self, row: int | None = None) -> None:
        """Gives the rows in view their heights, and fetches older ones at the top."""
        rows, tops, room = self.lines.rows, self._tops, self.viewport().height()
        screenful = room // self._painter.least_height + 2
        anchor = len(rows) if self._at_end else self._row_at(0) if row is None else row
        offset = self._bar.value() - tops[anchor]
        if anchor < screenful:
            anchor += self.lines.reach_back()
        near = range(max(0, anchor - screenful), min(anchor + screenful, len(rows)))
        if unmeasured := [number for number in near if not self._heights[number]]:
            for number in unmeasured:
                self._heights[number] = self._painter.height(rows[number])
            self._add_up(unmeasured[0])
        if row is not None:  # As little as brings it into view.
            offset = min(0, max(offset, self._heights[anchor] - room)) if rows else 0
        most = max(0, tops[-1] - room)
        self._bar.grow(most, most if self._at_end else tops[anchor] + offset)
        if self.game.past != self._past:
            self._past, self._stale = self.game.past, 0
        if self._stale is not None:
            top, self._stale = max(0, tops[self._stale] - self._bar.value()), None
            self.viewport().update(0, top, self._painter.width, max(0, room - top))

    def _measure_afresh(self) -> None:
        first = self._row_at(0)
        self._painter = LinePainter(self.font(), self.viewport().width())
        self._heights = [0] * len(self._heights)
        self._add_up(0)
        self._bar.setSingleStep(self._painter.least_height)
        self._bar.setPageStep(self.viewport().height())
        self._bar.setValue(self._tops[first])
        self._fit()

    def scrollContentsBy(self, across: int, down: int) -> None:
        self.viewport().scroll(0, down, self.viewport().rect())

    def paintEvent(self, event: QPaintEvent) -> None:
        rows, wanted = self.lines.rows, event.rect()
        cursor = self._cursor if self._by_keyboard and self.hasFocus() else None
        last = min(self._row_at(wanted.bottom()), len(rows) - 1)
        with QPainter(self.viewport()) as painter:
            for row in range(self._row_at(wanted.top()), last + 1):
                place = self.place_of(row)
                self._painter.paint(painter, place, rows[row], self.game.past, row == cursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure_afresh()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure_afresh()

    def _move_cursor(self, row: int, by_keyboard: bool) -> None:
        self._cursor = max(0, min(row, len(self.lines.rows) - 1))
        self._by_keyboard = by_keyboard
        self.setAccessibleDescription(self.lines.text(self._cursor) if self.lines.rows else "")
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self._row_at(int(event.position().y()))
        if event.button() == Qt.MouseButton.LeftButton and row < len(self.lines.rows):
            self._move_cursor(row, by_keyboard=False)
            self.chosen.emit(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Home:
            self.lines.reach_back(1)
        count, keys = len(self.lines.rows), Qt.Key
        page = max(1, self.viewport().height() // self._painter.least_height - 1)
        steps: dict[int, int] = {
            keys.Key_Up: -1,
            keys.Key_Down: 1,
            keys.Key_PageUp: -page,
            keys.Key_PageDown: page,
            keys.Key_Home: -count,
            keys.Key_End: count,
        }
        row = max(0, min(self._cursor, count - 1))
        if count and event.key() in steps:
            self._move_cursor(row + steps[event.key()], by_keyboard=True)
            self.show_row(self._cursor)
        elif count and event.key() in (keys.Key_Return, keys.Key_Enter):
            self.chosen.emit(row)
        elif count and event.matches(QKeySequence.StandardKey.Copy):
            QGuiApplication.clipboard().setText(self.lines.text(row))
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        tabbed = event.reason() in (
            Qt.FocusReason.TabFocusReason,
            Qt.FocusReason.BacktabFocusReason,
        )
        self._move_cursor(self._row_at(self.viewport().height() - 1), tabbed)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
