"""Text for widgets that paint themselves. Placing glyphs is dear, so it is done once for a text."""

import math
from functools import lru_cache
from typing import Final, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QGuiApplication,
    QPainter,
    QTextLayout,
    QTextOption,
)

from tabletop_assistant.ui import theme

# The share of the spare room that goes before a text.
LEFT: Final = 0.0
CENTRE: Final = 0.5
RIGHT: Final = 1.0
UNWRAPPED: Final = 1_000_000

_WRAPPING: Final = QTextOption()
_WRAPPING.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
_WRAPPING.setTextDirection(Qt.LayoutDirection.LeftToRight)  # Even if an Arabic name comes first.


@lru_cache(maxsize=128)
def _font(pixels: int, bold: bool, italic: bool, struck: bool, underlined: bool) -> QFont:
    font = QGuiApplication.font()
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setItalic(italic)
    font.setStrikeOut(struck)
    font.setUnderline(underlined)
    return font


def em(font: QFont) -> int:
    """Its size in pixels. Until the theme is applied, a font has none."""
    return max(0, font.pixelSize()) or theme.USUAL_TEXT_SIZE


def font_like(
    font: QFont,
    scale: float = 1.0,
    bold: bool = False,
    italic: bool = False,
    struck: bool = False,
    underlined: bool = False,
) -> QFont:
    """It is shared, so it must not be changed."""
    return _font(max(6, round(em(font) * scale)), bold, italic, struck, underlined)


class Typeset(NamedTuple):
    glyphs: QTextLayout  # Not a QStaticText, which misplaces underlines and strokes.
    width: int
    height: int


@lru_cache(maxsize=1024)
def typeset(words: str, font: QFont, wrap_at: int = UNWRAPPED) -> Typeset:
    new_line = " " if wrap_at == UNWRAPPED else "\N{LINE SEPARATOR}"
    glyphs = QTextLayout(words.replace("\n", new_line), font)
    glyphs.setTextOption(_WRAPPING)
    glyphs.setCacheEnabled(True)
    glyphs.beginLayout()
    width, height = 0.0, 0
    while (line := glyphs.createLine()).isValid():
        line.setLineWidth(max(1, wrap_at))
        line.setPosition(QPointF(0, height))
        width, height = max(width, line.horizontalAdvance()), height + math.ceil(line.height())
    glyphs.endLayout()
    return Typeset(glyphs, round(width), height)


@lru_cache(maxsize=256)
def _cut(words: str, font: QFont, room: int, where: Qt.TextElideMode) -> str:
    return QFontMetrics(font).elidedText(words, where, room)


def text(
    painter: QPainter,
    rect: QRectF,
    words: str,
    colour: str | QColor,
    font: QFont,
    align: float = LEFT,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideMiddle,
) -> float:
    """Draws one line, cut short if it must be, and returns its width."""
    if not words:
        return 0
    room, (glyphs, width, height) = rect.width(), typeset(words, font)
    if width > room + 1:
        glyphs, width, height = typeset(_cut(words, font, int(room) + 1, cut), font)
    painter.setPen(QColor(colour))
    corner = QPointF(rect.x() + (room - width) * align, rect.y() + (rect.height() - height) // 2)
    glyphs.draw(painter, corner)
    return width
