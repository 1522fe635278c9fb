"""Scrolls through the log's lines. Only those in view are ever measured."""

from PySide6.QtCore import QEvent, QRect, QSize, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QFrame,
    QTableView,
)

from tabletop_assistant.ui.log import line_painter
from tabletop_assistant.ui.log.lines import Lines
from tabletop_assistant.ui.open_game import OpenGame


class LogView(QTableView):
    """A table, because a list view lays out every row again whenever one is added."""

    def __init__(self, game: OpenGame, lines: Lines) -> None:
        super().__init__()
        self.game, self.lines = game, lines
        self.by_keyboard = False  # The keys are moving a cursor, which must then show.
        self._at_end = True
        self.setAccessibleName("Log")
        self.setModel(lines)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setAutoScroll(False)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMinimumHeight(4 * self.fontMetrics().height())
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 2)
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)

    def sizeHint(self) -> QSize:
        return QSize(400, 5 * self.fontMetrics().height())

    def show_end(self) -> None:
        self._at_end = True
        self._fit()

    def show_row(self, row: int) -> None:
        self._at_end = False
        self._fit(row)

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        bar.setValue(bar.sliderPosition())
        self._at_end = bar.value() == bar.maximum()
        self._fit()

    def _fit(self, row: int | None = None) -> None:
        """Gives the rows in view their heights, and fetches older ones at the top."""
        bar, header, rows = self.verticalScrollBar(), self.verticalHeader(), self.lines.rows
        screenful = self.viewport().height() // header.defaultSectionSize() + 2
        anchor = len(rows) - 1 if self._at_end else max(0, self.rowAt(0)) if row is None else row
        offset = bar.value() - header.sectionPosition(anchor)
        if anchor < screenful:
            anchor += self.lines.reach_back()
        font, width = self.font(), self.viewport().width()
        for near in range(max(0, anchor - screenful), min(anchor + screenful, len(rows))):
            header.resizeSection(near, line_painter.height(rows[near], font, width))
        self.doItemsLayout()
        bar.setValue(bar.maximum() if self._at_end else header.sectionPosition(anchor) + offset)
        if row is not None:
            self.scrollTo(self.lines.index(anchor))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Without a delegate, for which the table asks the model several questions a row."""
        view, header, rows = self.viewport().rect(), self.verticalHeader(), self.lines.rows
        cursor = self.currentIndex().row() if self.by_keyboard and self.hasFocus() else None
        row, font = max(0, self.rowAt(0)), self.font()
        top = header.sectionViewportPosition(row)
        with QPainter(self.viewport()) as painter:
            while row < len(rows) and top < view.height():
                rect = QRect(0, top, view.width(), header.sectionSize(row))
                line_painter.paint(painter, rect, rows[row], font, self.game.past, row == cursor)
                row, top = row + 1, top + rect.height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setColumnWidth(0, self.viewport().width())
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.isVisible():
            self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex().row()
        super().keyPressEvent(event)
        if (row := self.currentIndex().row()) not in (before, -1):
            self.by_keyboard = True
            self.show_row(row)

    def focusInEvent(self, event: QFocusEvent) -> None:
        reasons = Qt.FocusReason
        self.by_keyboard = event.reason() in (reasons.TabFocusReason, reasons.BacktabFocusReason)
        last_seen = self.rowAt(self.viewport().height() - 1)
        self.setCurrentIndex(
            self.lines.index(len(self.lines.rows) - 1 if last_seen < 0 else last_seen)
        )
        super().focusInEvent(event)
