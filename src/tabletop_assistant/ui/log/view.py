"""Draws the log's lines. Only those in view are ever measured."""

from functools import lru_cache, partial
from typing import Final

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QFrame,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from tabletop_assistant.reports.narrator import Entry
from tabletop_assistant.ui import marks, theme
from tabletop_assistant.ui.log.lines import Lines
from tabletop_assistant.ui.open_game import OpenGame
from tabletop_assistant.ui.widgets import Index

MOST_DICE: Final = 8  # Drawn beside a line. Its words give them all.
WRAPPED: Final = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignLeft


class LineDelegate(QStyledItemDelegate):
    """A line is its turn, its side's mark, its words and its dice."""

    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self.view = view
        self._stamps = marks.Stamps(60)
        self._height = lru_cache(maxsize=256)(self._measure)

    def _font(self, entry: Entry) -> QFont:
        font = QFont(self.view.font())
        font.setBold(entry.kind in ("turn", "result"))
        font.setItalic(entry.kind == "note")
        font.setStrikeOut(entry.undone)
        return font

    def _words(self, entry: Entry) -> tuple[QRect, int]:
        """Where the words go in a row at the origin, and how they wrap."""
        size, metrics = self.view.fontMetrics().height(), QFontMetrics(self._font(entry))
        left = round(2.5 * size)
        width = self.view.viewport().width() - left - 4 - len(entry.dice[:MOST_DICE]) * (size + 1)
        room, flags = QRect(left, 1, max(width, size), 1_000_000), int(WRAPPED)
        if metrics.boundingRect(room, flags, entry.text).width() > room.width():
            flags = Qt.TextFlag.TextWrapAnywhere
        room.setHeight(max(size, metrics.boundingRect(room, flags, entry.text).height()))
        return room, flags

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        room = self.view.viewport().width(), self.view.font().pixelSize()
        return QSize(1, self._height(self.view.lines.rows[index.row()], room))

    def _measure(self, entry: Entry, room: object) -> int:
        return self._words(entry)[0].height() + 2

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, past = self.view.lines.rows[index.row()], self.view.game.past
        faded = entry.undone or (past is not None and entry.move > past)
        cursor = self.view.by_keyboard and bool(option.state & QStyle.StateFlag.State_HasFocus)
        look = entry, faded, entry.move == past, cursor
        self._stamps.stamp(painter, option.rect, look, partial(self._draw, *look))

    def _draw(
        self, entry: Entry, faded: bool, shown: bool, cursor: bool, painter: QPainter, row: QRectF
    ) -> None:
        colours, size = theme.colours(), self.view.fontMetrics().height()
        if shown:
            painter.fillRect(row, QColor(colours.soft))
        if cursor:
            painter.fillRect(QRectF(0, 0, 2, row.height()), QColor(colours.accent))
        painter.setFont(self.view.font())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colours.muted))
        if entry.turn:
            gutter = QRectF(0, 1, 1.2 * size, size)
            painter.drawText(gutter, Qt.AlignmentFlag.AlignRight, str(entry.turn))
        warns = entry.kind in ("override", "correction")
        if not faded:
            painter.setPen(QColor(colours.warning if warns else colours.text))
        painter.setFont(self._font(entry))
        painter.drawText(*self._words(entry), entry.text)
        painter.setOpacity(0.4 if faded else 1)
        for place, face in enumerate(reversed(entry.dice[:MOST_DICE]), 1):
            square = QRectF(row.width() - 2 - place * (size + 1), 1, size, size)
            marks.die_face(painter, square, face)
        if entry.player is not None:
            box = QRectF(1.6 * size, 1 + 0.28 * size, size / 2, size / 2)
            marks.side_mark(painter, box, entry.player)


class LogView(QTableView):
    """A table, because a list view lays out every row again whenever one is added."""

    def __init__(self, game: OpenGame, lines: Lines) -> None:
        super().__init__()
        self.game, self.lines = game, lines
        self.by_keyboard = False  # The keys are moving a cursor, which must then show.
        self._at_end = True
        self.setAccessibleName("Log")
        self.setModel(lines)
        self.setItemDelegate(LineDelegate(self))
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
        self.horizontalHeader().setStretchLastSection(True)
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
        bar, header, count = self.verticalScrollBar(), self.verticalHeader(), len(self.lines.rows)
        screenful = self.viewport().height() // header.defaultSectionSize() + 2
        anchor = count - 1 if self._at_end else max(0, self.rowAt(0)) if row is None else row
        offset = bar.value() - header.sectionPosition(anchor)
        if anchor < screenful:
            anchor += self.lines.reach_back()
        for near in range(max(0, anchor - screenful), anchor + screenful):
            if near < len(self.lines.rows):
                self.resizeRowToContents(near)
        self.updateGeometries()
        bar.setValue(bar.maximum() if self._at_end else header.sectionPosition(anchor) + offset)
        if row is not None:
            self.scrollTo(self.lines.index(anchor))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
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
