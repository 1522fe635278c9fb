"""A message that floats over the window, and holds nothing up."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from tabletop_assistant.ui.widgets import button, label, row


class Notice(QFrame):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAccessibleName("Message")
        self.setProperty("role", "notice")
        self._window = window
        self.text = label()
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._close = button("OK", self.hide)
        self._timer = QTimer(self, singleShot=True, interval=5000)
        self._timer.timeout.connect(self.hide)
        layout = row(self.text, self._close, margin=10)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def say(self, text: str) -> None:
        """Goes by itself."""
        self.warn(text, lasting=False)
        self._timer.start()

    def warn(self, text: str, lasting: bool = True) -> None:
        """Stays until it is dismissed."""
        self._timer.stop()
        self.text.setText(text[:1500])
        self._close.setVisible(lasting)
        room = self._window.rect()
        width = min(620, room.width() - 40, self.fontMetrics().horizontalAdvance(text) + 90)
        self.resize(width, self.heightForWidth(width))
        self.move((room.width() - width) // 2, round(room.height() * 0.68) - self.height())
        self.show()
        self.raise_()
        if lasting:
            self._close.setFocus()
