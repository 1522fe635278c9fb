"""Labels whose text changes often. Qt's own lay out all their neighbours at each change."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextLayout
from PySide6.QtWidgets import QLabel, QSizePolicy

from tabletop_assistant.ui import lettering
from tabletop_assistant.ui.widgets import tooltip


class _Label(QLabel):
    def __init__(self, role: str) -> None:
        super().__init__()
        self._text = ""
        self.setProperty("role", role)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.update()
            self.setAccessibleName(text)
            self._reworded()

    def _reworded(self) -> None:
        raise NotImplementedError


class Line(_Label):
    """One line that is cut short where it must be, and never moves its neighbours."""

    def __init__(
        self, role: str = "", cut: Qt.TextElideMode = Qt.TextElideMode.ElideMiddle
    ) -> None:
        super().__init__(role)
        self._cut = cut
        self.align = lettering.LEFT
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def _reworded(self) -> None:
        self.setToolTip(tooltip(self._text))

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        with QPainter(self) as painter:
            ink = painter.pen().color()
            lettering.text(painter, rect, self._text, ink, self.font(), self.align, self._cut)


class Paragraph(_Label):
    """Wrapped text. It takes the width that it is given, and the height that it then needs."""

    def __init__(self, role: str = "", least_height: int = 0) -> None:
        super().__init__(role)
        self._least_height = least_height
        self._glyphs: QTextLayout | None = None
        self._corner = QPointF()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(1, 1)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, 1)

    def _reworded(self) -> None:
        self._glyphs = None
        if self._text:
            around = self.contentsMargins()
            room = self.width() - around.left() - around.right()
            self._glyphs, _, height = lettering.typeset(self._text, self.font(), room)
            needed = height + around.top() + around.bottom()
            spare = max(0, self._least_height - needed)
            self._corner = QPointF(around.left(), around.top() + spare // 2)
            self.setFixedHeight(needed + spare)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._reworded()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._reworded()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._glyphs:
            with QPainter(self) as painter:
                self._glyphs.draw(painter, self._corner)
