"""The map's still picture, kept between frames and painted over only where it changes."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QBrush, QColor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from tabletop_assistant.drawing.marks import Mark
from tabletop_assistant.drawing.projection import Projection
from tabletop_assistant.printing.painter import covered, paint_mark


class _Layer:
    """Its patches and shifts are in the screen's own pixels, or seams would show at 125%."""

    def __init__(self, size: tuple[int, int], ratio: float) -> None:
        self.picture = QPixmap(*size)
        self.picture.setDevicePixelRatio(ratio)
        self.marks: Sequence[Mark] = ()

    def take(self, marks: Sequence[Mark], shift: QPoint) -> QRect:
        """Gives the patch where these marks differ from the last."""
        patch = QRectF()
        for mark in set(self.marks) ^ set(marks):
            patch |= covered(mark)
        self.marks, ratio = marks, self.picture.devicePixelRatio()
        pixels = QRectF(patch.topLeft() * ratio, patch.size() * ratio).toAlignedRect()
        return pixels.translated(shift) & self.picture.rect()

    def paint(self, pixels: QRect, shift: QPoint, beneath: "_Layer | QBrush") -> None:
        ratio, exact = self.picture.devicePixelRatio(), pixels.toRectF()
        patch = QRectF(exact.topLeft() / ratio, exact.size() / ratio)
        with QPainter(self.picture) as painter:
            painter.setClipRect(patch)
            if isinstance(beneath, _Layer):
                painter.drawPixmap(0, 0, beneath.picture)
            else:
                painter.fillRect(patch, beneath)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(shift.toPointF() / ratio)
            patch.translate(-shift.toPointF() / ratio)
            for mark in self.marks:
                if patch.intersects(covered(mark)):
                    paint_mark(painter, mark)


def _uncovered(page: QRect, by: QPoint) -> list[QRect]:
    """The strips that a pan brings into view."""
    (x, y), width, height = (by.x(), by.y()), page.width(), page.height()
    side = QRect(0 if x > 0 else width + x, 0, abs(x), height)
    end = QRect(0, 0 if y > 0 else height + y, width, abs(y))
    return [strip & page for strip in (side, end) if not strip.isEmpty()]


class Backdrop:
    """Each layer keeps a picture of itself and those below, so a change spares what is under it."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self._layers: list[_Layer] = []
        self._setting: object = None
        self._anchor: Projection | None = None  # The view that the marks are drawn in.
        self._shift = QPoint()  # From there to the view that is shown.

    @property
    def picture(self) -> QPixmap:
        return self._layers[-1].picture

    def anchor_for(self, view: Projection) -> Projection:
        """The view to draw marks in. A pan by whole pixels keeps the old one, and its pictures."""
        old = self._anchor
        if old is None or old.panned_to(view.centre) != view:
            return view
        whole = all(abs(way - round(way)) < 0.01 for way in self._pixels_between(old, view))
        return old if whole else view

    def _pixels_between(self, one: Projection, other: Projection) -> list[float]:
        ratio = self._widget.devicePixelRatioF()
        return [(b - a) * ratio for a, b in zip(one.centre, other.centre, strict=True)]

    def show(self, layers: Sequence[Sequence[Mark]], view: Projection, page: str) -> bool:
        """The layers, lowest first, are drawn in `anchor_for(view)`. True if anything changed."""
        widget, anchor = self._widget, self.anchor_for(view)
        ratio = widget.devicePixelRatioF()
        size = math.ceil(widget.width() * ratio), math.ceil(widget.height() * ratio)
        shift, whole = QPoint(*map(round, self._pixels_between(anchor, view))), QRect(0, 0, *size)
        setting = size, ratio, page, len(layers)
        if setting != self._setting:
            self._layers = [_Layer(size, ratio) for _ in layers]
        afresh = setting != self._setting or anchor != self._anchor
        panned = QPoint() if afresh else shift - self._shift
        self._setting, self._anchor, self._shift = setting, anchor, shift
        uncovered = _uncovered(whole, panned)
        beneath: _Layer | QBrush = QBrush(QColor(page))
        changed = whole if afresh else QRect()
        for layer, marks in zip(self._layers, layers, strict=True):
            if afresh:
                layer.marks = marks
            else:
                layer.picture.scroll(panned.x(), panned.y(), whole)
                changed |= layer.take(marks, shift)
            for patch in *uncovered, changed:
                if not patch.isEmpty():
                    layer.paint(patch, shift, beneath)
            beneath = layer
        return bool(uncovered) or not changed.isEmpty()
