"""Dice and markers, painted the same wherever they show."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QPainter, QPen, QPixmap, QPolygonF

from tabletop_assistant.drawing.dice import die
from tabletop_assistant.drawing.palettes import LIGHT
from tabletop_assistant.printing.painter import paint
from tabletop_assistant.ui import theme
from tabletop_assistant.ui.lettering import CENTRE, font_like, text


def square(centre: QPointF, size: float) -> QRectF:
    return QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size)


def plate(
    painter: QPainter,
    rect: QRectF,
    fill: str | QColor | None,
    rim: str | QColor | None,
    round_by: float = 4,
    width: float = 1,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(rim), width) if rim else Qt.PenStyle.NoPen)
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), round_by, round_by)


def side_mark(painter: QPainter, rect: QRectF, player: int, colour: QColor | None = None) -> None:
    """A triangle or a square, so that the sides differ without colour."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour or theme.player_colour(player))
    if player:
        painter.drawRect(square(rect.center(), rect.width() * 0.84))
    else:
        top = QPointF(rect.center().x(), rect.top())
        painter.drawPolygon(QPolygonF([top, rect.bottomRight(), rect.bottomLeft()]))


@lru_cache(maxsize=8)
def _spikes(radius: float) -> QPolygonF:
    angles = (math.tau * step / 16 for step in range(16))
    tips = (
        QPointF(math.sin(a), -math.cos(a)) * (0.7 if i % 2 else 1) for i, a in enumerate(angles)
    )
    return QPolygonF([tip * radius for tip in tips])


def burst(painter: QPainter, rect: QRectF, face: str, filled: bool, font: QFont) -> None:
    """A pin marker: a shell burst."""
    c = theme.colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen if filled else QPen(QColor(c.line), 1))
    painter.setBrush(QColor(c.warning) if filled else Qt.BrushStyle.NoBrush)
    painter.drawPolygon(_spikes(rect.width() / 2).translated(rect.center()))
    text(painter, rect, face, c.card if filled else c.muted, font_like(font, 0.82, True), CENTRE)


def _canvas(size: int) -> QPixmap:
    picture = QPixmap(size, size)
    picture.fill(Qt.GlobalColor.transparent)
    return picture


class Stamps:
    """Keeps what was painted: most rows and tiles look the same after an action."""

    def __init__(self, most: int, ground: str | None = "card") -> None:
        """`ground` names the theme's colour that lies beneath; with None, what is there shows."""
        self._most, self._ground = most, ground
        self._made: dict[Hashable, QPixmap] = {}

    def stamp(
        self,
        painter: QPainter,
        rect: QRect,
        look: Hashable,
        draw: Callable[[QPainter, QRectF], None],
    ) -> None:
        """`look` holds all that `draw` depends on, besides the size and the theme."""
        ratio = painter.device().devicePixelRatioF()
        key = look, rect.width(), rect.height(), ratio, theme.is_dark()
        if (picture := self._made.pop(key, None)) is None:
            if len(self._made) >= self._most:
                del self._made[next(iter(self._made))]  # The one that has gone unused longest.
            picture = QPixmap(rect.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(getattr(theme.colours(), self._ground) if self._ground else "transparent")
            with QPainter(picture) as own:
                draw(own, QRectF(0, 0, rect.width(), rect.height()))
        self._made[key] = picture
        painter.drawPixmap(rect.topLeft(), picture)


@lru_cache(maxsize=16)
def side_picture(player: int, pixels: int, margin: int, colours: theme.Colours) -> QPixmap:
    picture = _canvas(pixels + 2 * margin)
    with QPainter(picture) as painter:
        side_mark(painter, QRectF(margin, margin, pixels, pixels), player)
    return picture


def side_icon(player: int) -> QIcon:
    return QIcon(side_picture(player, 48, 8, theme.colours()))


@lru_cache(maxsize=16)
def order_die(player: int, pixels: int, colours: theme.Colours) -> QPixmap:
    picture, rect = _canvas(pixels), QRectF(0, 0, pixels, pixels)
    with QPainter(picture) as painter:
        plate(painter, rect, theme.player_colour(player), None, pixels / 5)
        side_mark(painter, square(rect.center(), pixels * 0.45), player, QColor(colours.card))
    return picture


@lru_cache(maxsize=24)
def _die_pictures(pixels: int) -> list[QPixmap]:
    """A blank and the six faces, so that only the first roll waits for them."""
    pictures = [_canvas(pixels) for _ in range(7)]
    for face, picture in enumerate(pictures):
        with QPainter(picture) as painter:
            paint(painter, die(face, LIGHT), QRectF(0, 0, pixels, pixels))
    return pictures


def die_picture(face: int, pixels: int) -> QPixmap:
    return _die_pictures(pixels)[face if 1 <= face <= 6 else 0]


def die_face(painter: QPainter, rect: QRectF, face: int, failed: bool = False) -> None:
    """A failure is faded, so that the successes stand out."""
    picture = die_picture(face, round(rect.width() * painter.device().devicePixelRatioF()))
    opacity = painter.opacity()
    painter.setOpacity(opacity * (0.4 if failed else 1))
    painter.drawPixmap(rect.toRect(), picture)
    painter.setOpacity(opacity)
