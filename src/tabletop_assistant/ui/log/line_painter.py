"""Measures and paints one line of the log: its turn, its side's mark, its words and its dice."""

from functools import lru_cache, partial
from typing import Final, NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from tabletop_assistant.reports.narrator import Entry
from tabletop_assistant.ui import marks, theme

MOST_DICE: Final = 8  # Drawn beside a line. Its words give them all.
_STAMPS: Final = marks.Stamps(60)


class _Words(NamedTuple):
    font: QFont
    size: int  # The height of one line of them.
    room: QRect  # In a row at the origin.
    wrap: int


@lru_cache(maxsize=256)
def _words(entry: Entry, plain: QFont, width: int) -> _Words:
    font, size = QFont(plain), QFontMetrics(plain).height()
    font.setBold(entry.kind in ("turn", "result"))
    font.setItalic(entry.kind == "note")
    font.setStrikeOut(entry.undone)
    metrics, left = QFontMetrics(font), round(2.5 * size)
    width = max(size, width - left - 4 - len(entry.dice[:MOST_DICE]) * (size + 1))
    room, wrap = QRect(left, 1, width, 1_000_000), Qt.TextFlag.TextWordWrap.value
    if (taken := metrics.boundingRect(room, wrap, entry.text)).width() > width:
        wrap = Qt.TextFlag.TextWrapAnywhere.value
        taken = metrics.boundingRect(room, wrap, entry.text)
    room.setHeight(max(size, taken.height()))
    return _Words(font, size, room, wrap)


def height(entry: Entry, font: QFont, width: int) -> int:
    return _words(entry, font, width).room.height() + 2


def paint(
    painter: QPainter, rect: QRect, entry: Entry, font: QFont, past: int | None, cursor: bool
) -> None:
    """`past` is the move that is being looked back at."""
    faded = entry.undone or (past is not None and entry.move > past)
    look = entry, font, faded, entry.move == past, cursor
    _STAMPS.stamp(painter, rect, look, partial(_draw, *look))


def _draw(
    entry: Entry,
    plain: QFont,
    faded: bool,
    shown: bool,
    cursor: bool,
    painter: QPainter,
    row: QRectF,
) -> None:
    colours, (font, size, room, wrap) = theme.colours(), _words(entry, plain, int(row.width()))
    if shown:
        painter.fillRect(row, QColor(colours.soft))
    if cursor:
        painter.fillRect(QRectF(0, 0, 2, row.height()), QColor(colours.accent))
    painter.setFont(plain)
    painter.setPen(QColor(colours.muted))
    if entry.turn:
        gutter = QRectF(0, 1, 1.2 * size, size)
        painter.drawText(gutter, Qt.AlignmentFlag.AlignRight, str(entry.turn))
    warns = entry.kind in ("override", "correction")
    if not faded:
        painter.setPen(QColor(colours.warning if warns else colours.text))
    painter.setFont(font)
    painter.drawText(room, wrap, entry.text)
    painter.setOpacity(0.4 if faded else 1)
    for place, face in enumerate(reversed(entry.dice[:MOST_DICE]), 1):
        marks.die_face(painter, QRectF(row.width() - 2 - place * (size + 1), 1, size, size), face)
    if entry.player is not None:
        box = QRectF(1.6 * size, 1 + 0.28 * size, size / 2, size / 2)
        marks.side_mark(painter, box, entry.player)
