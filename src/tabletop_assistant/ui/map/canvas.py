"""A surface that zooms and pans over the table, and repaints only what has changed."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Final, cast

from attrs import evolve
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QWheelEvent,
)
from PySide6.QtWidgets import QGestureEvent, QPinchGesture, QWidget

from tabletop_assistant.drawing import palettes
from tabletop_assistant.drawing.marks import Mark
from tabletop_assistant.drawing.projection import Projection
from tabletop_assistant.printing.painter import covered, paint_mark
from tabletop_assistant.rules.curves import Point
from tabletop_assistant.ui import theme
from tabletop_assistant.ui.open_game import OpenGame

MOST_ZOOM: Final = 12.0


def map_palette() -> palettes.Palette:
    return palettes.DARK if theme.is_dark() else palettes.LIGHT


@lru_cache(maxsize=8)
def _projection(
    table: Point, facing: int, page: Point, text: float, zoom: float, looking_at: Point
) -> Projection:
    view = Projection.fitted(table, facing, page, text)
    view = evolve(view, scale=view.scale * zoom)
    x, y = view((looking_at[0] * table[0], looking_at[1] * table[1]))
    return evolve(view, centre=(page[0] - x, page[1] - y))


class Backdrop:
    """A picture of some marks. Given others, it paints over the patch where they differ."""

    def __init__(self) -> None:
        self.picture = QPixmap()
        self._marks: set[Mark] = set()
        self._setting: object = None

    def show(self, marks: Iterable[Mark], view: Projection, widget: QWidget) -> None:
        ordered, ratio = list(marks), widget.devicePixelRatioF()
        page, patch = map_palette().page, QRectF()
        setting = view, widget.size(), ratio, page
        old, self._marks = self._marks, set(ordered)
        if setting != self._setting:
            self._setting = setting
            self.picture = QPixmap(
                *(math.ceil(n * ratio) for n in (widget.width(), widget.height()))
            )
            self.picture.setDevicePixelRatio(ratio)
            self.picture.fill(QColor(page))
            patch = QRectF(widget.rect())
        else:
            for mark in old ^ self._marks:
                patch |= covered(mark)
        if patch.isEmpty():
            return
        # On whole pixels of the screen, or a seam would show at 125% and 150%.
        pixels = QRectF(patch.topLeft() * ratio, patch.size() * ratio).toAlignedRect().toRectF()
        patch = QRectF(pixels.topLeft() / ratio, pixels.size() / ratio)
        with QPainter(self.picture) as painter:
            painter.setClipRect(patch)
            painter.fillRect(patch, QColor(page))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for mark in ordered:
                if patch.intersects(covered(mark)):
                    paint_mark(painter, mark)


class Canvas(QWidget):
    def __init__(self, game: OpenGame) -> None:
        super().__init__()
        self.game = game
        self.zoom = 1.0
        self._looking_at: Point = (0.5, 0.5)  # In shares of the table.
        self._backdrop = Backdrop()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(240, 180)
        self.grabGesture(Qt.GestureType.PinchGesture)

    @property
    def projection(self) -> Projection:
        state, page = self.game.state, (self.width(), self.height())
        table, facing = state.scenario.table, state.voice.facing
        text = (
            (max(0, self.font().pixelSize()) or theme.USUAL_TEXT_SIZE) * 11 / theme.USUAL_TEXT_SIZE
        )
        return _projection(table, facing, page, text, self.zoom, self._looking_at)

    def spot_at(self, position: QPointF) -> Point:
        return self.projection.back((position.x(), position.y()))

    def position_of(self, spot: Point) -> QPointF:
        return QPointF(*self.projection(spot))

    def fit(self) -> None:
        self.zoom, self._looking_at = 1.0, (0.5, 0.5)
        self.update()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = QRectF(self.rect()).center() if about is None else about
        spot = self.spot_at(about)
        self.zoom = min(MOST_ZOOM, self.zoom * factor)
        if self.zoom < 1.001:
            self.fit()
        else:
            self.pan(about - self.position_of(spot))

    def pan(self, by: QPointF) -> None:
        if self.zoom > 1:
            spot = self.spot_at(QRectF(self.rect()).center() - by)
            sides = zip(spot, self.game.state.scenario.table, strict=True)
            u, v = (min(1.0, max(0.0, along / side)) for along, side in sides)
            self._looking_at = u, v
            self.update()

    def bring_into_view(self, spot: Point) -> None:
        at, inner = self.position_of(spot), QRectF(self.rect()).adjusted(40, 40, -40, -40)
        x = min(max(at.x(), inner.left()), inner.right())
        y = min(max(at.y(), inner.top()), inner.bottom())
        self.pan(QPointF(x, y) - at)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()):
            self.pan(QPointF(turn.x() / 3, 0))
        else:
            self.zoom_by(1.25 ** (turn.y() / 120), event.position())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom_by(1 + event.value(), event.position())
                return True
        elif isinstance(event, QGestureEvent) and (
            pinch := cast(QPinchGesture, event.gesture(Qt.GestureType.PinchGesture))
        ):
            self.zoom_by(pinch.scaleFactor(), self.mapFromGlobal(pinch.centerPoint()))
            return True
        return super().event(event)

    def backdrop_marks(self, view: Projection) -> Iterable[Mark] | None:
        """What lies still, or None if that is as it was."""
        raise NotImplementedError

    def paint_over(self, painter: QPainter, view: Projection) -> None:
        """Paints what moves."""
        raise NotImplementedError

    def renew_backdrop(self, view: Projection) -> bool:
        """True if it had changed."""
        if (marks := self.backdrop_marks(view)) is not None:
            self._backdrop.show(marks, view, self)
        return marks is not None

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.projection
        self.renew_backdrop(view)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop.picture)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint_over(painter, view)
