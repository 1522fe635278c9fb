"""The log's scroll bar and timeline. Each action lengthens both, but seldom moves a handle."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QAbstractSlider, QScrollBar, QSlider

if TYPE_CHECKING:
    _AnySlider = QAbstractSlider
else:
    _AnySlider = object


class _Growing(_AnySlider):
    _is_growing = False

    def grow(self, most: int, value: int) -> None:
        """Sets the range and the value, and is painted again only if that shows."""
        before, self._is_growing = self._handle(), True
        # A scroll area lays itself out again on hearing of a new range.
        was_blocked = self.blockSignals(self.signalsBlocked() or most >= self.value())
        self.setMaximum(most)
        self.blockSignals(was_blocked)
        self.setValue(value)
        self._is_growing = False
        if self._handle() != before:
            self.update()

    def sliderChange(self, change: QAbstractSlider.SliderChange) -> None:
        if not self._is_growing:
            super().sliderChange(change)

    def _handle(self) -> object:
        """All that its look depends on."""
        value, most = self.value(), self.maximum()
        return "at the end" if value == most > 0 else (value, most)


class Timeline(_Growing, QSlider):
    pass


class ScrollBar(_Growing, QScrollBar):
    def _handle(self) -> object:
        length = self.height() * self.pageStep() // max(1, self.maximum() + self.pageStep())
        return super()._handle(), length
