"""The strip under the map: the tray, the typed distances, and what to do with what is held."""

from collections.abc import Callable
from functools import partial

from attrs import evolve
from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from tabletop_assistant.drawing.pieces import draw_marker
from tabletop_assistant.drawing.terrain import shortened
from tabletop_assistant.printing.painter import paint_mark
from tabletop_assistant.rules import readouts, words
from tabletop_assistant.rules.army import LONGEST_NAME
from tabletop_assistant.rules.readouts import Tape
from tabletop_assistant.rules.steps.sides import arranging, ground_choices
from tabletop_assistant.ui import theme, widgets
from tabletop_assistant.ui.map.canvas import map_palette
from tabletop_assistant.ui.map.stretches import Area, Ruler
from tabletop_assistant.ui.map.things import Marker, Terrain, Thing
from tabletop_assistant.ui.map.view import MapView


class Tray(QWidget):
    """Holds the marker that is to be placed. A drag from here goes on over the map."""

    def __init__(self, view: MapView) -> None:
        super().__init__()
        self._view = view
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setAccessibleName("Tray with the objective marker")
        self.setToolTip("Drag the marker onto the table")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(44, 28)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, colours = map_palette(), theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent))
            painter.setBrush(QColor(colours.soft))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            painter.setOpacity(0.25 if self._view.hand.marker else 1)
            for mark in draw_marker((self.width() / 2, self.height() / 2), 11, c.objective, c):
                paint_mark(painter, mark)

    def _on_map(self, event: QMouseEvent) -> QPointF:
        return self._view.mapFromGlobal(self.mapToGlobal(event.position()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._view.take_from_tray(self._on_map(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._view.move_to(self._on_map(event), event.modifiers())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._view.release_at(self._on_map(event))


class HandBar(QWidget):
    def __init__(self, view: MapView) -> None:
        super().__init__()
        self._view, self._hand, self._game = view, view.hand, view.game
        self._typing = self._standing_by = False
        self.tray = Tray(view)
        self.hint = widgets.Line("muted")
        self.name = self._field("Name", self._reshape)
        self.name.setMaxLength(LONGEST_NAME)
        self.sizes = [self._field(name, self._reshape) for name in ("Length", "Width")]
        self._by = widgets.label("×", wrap=False)
        self.distances = [
            self._field(f"Distance from a {which} edge", self._move) for which in ("short", "long")
        ]
        self.edges = [self._edge_box("left", "right"), self._edge_box("near", "far")]
        self.confirms: list[QPushButton] = []
        self.nearest = self._button("Nearest legal spot", self._hand.to_nearest_legal, True)
        self.overrule = self._button("Overrule", partial(self._hand.put_down, overrule=True))
        self.overrule.setToolTip("Leave it here. The log will say that you overruled the limit.")
        self.remove = self._button("", self._hand.remove)
        self.present = self._button(
            "Back to the present", partial(self._game.look_back, None), True
        )
        self._fields = widgets.row(
            self.tray, self.name, self.distances[0], self.edges[0], self.distances[1],
            self.edges[1], self.sizes[0], self._by, self.sizes[1], spacing=4,
        )  # fmt: skip
        self._fields.addWidget(self.hint, 1)
        self._buttons = widgets.row(
            None, self.nearest, self.overrule, self.remove, self.present, spacing=4
        )
        self._rows = widgets.row(spacing=4)
        self._rows.addLayout(self._fields, 1)
        self._rows.addLayout(self._buttons)
        self.setLayout(self._rows)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._hand.settled.connect(self.refresh)
        self._hand.moved.connect(self._stand_by)

    def _field(self, name: str, edited: Callable[[], None]) -> QLineEdit:
        field = QLineEdit(maxLength=20)
        field.setAccessibleName(name)
        field.setToolTip(name)
        field.textEdited.connect(lambda: edited())
        return field

    def _edge_box(self, *edges: str) -> QComboBox:
        box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        box.setAccessibleName("The edge that it is measured from")
        for edge in edges:
            box.addItem(edge, edge)
        box.activated.connect(self._move)
        return box

    def _button(self, text: str, run: Callable[[], object], primary: bool = False) -> QPushButton:
        def pressed() -> None:
            self._view.setFocus()  # The button is about to vanish.
            run()

        return widgets.button(text, pressed, primary)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if unread := [f for f in self._number_fields() if self._typed(f) is None]:
                self._game.said.emit("Type a distance such as 12, 12.5 or 12 1/4.")
                unread[0].setFocus()
                unread[0].selectAll()
            else:
                self._view.setFocus()
                self._hand.enter()
        elif event.key() == Qt.Key.Key_Escape:
            self._view.setFocus()
            self._hand.put_back()
        else:
            super().keyPressEvent(event)

    def _number_fields(self) -> list[QLineEdit]:
        return [field for field in (*self.distances, *self.sizes) if not field.isHidden()]

    def _typed(self, field: QLineEdit) -> float | None:
        return readouts.typed_distance(self._game.state, field.text())

    def _move(self) -> None:
        hand, (one, other) = self._hand, map(self._typed, self.distances)
        if one is None or other is None:
            return
        tapes = Tape(self.edges[0].currentData(), one), Tape(self.edges[1].currentData(), other)
        spot = readouts.spot_of(self._game.state, tapes)
        if thing := hand.held or (hand.place and Marker(spot, hand.place)):
            self._show_typed(evolve(thing, at=spot))
            self._view.bring_into_view(spot)

    def _reshape(self) -> None:
        if isinstance(held := self._hand.held, Terrain):
            scale, longest = (
                words.readout_scale(self._game.state),
                self._game.state.scenario.table[0],
            )
            length, width = (
                min(typed / scale, 2 * longest) if field.isModified() and typed else old
                for field, old in zip(self.sizes, held.size, strict=True)
                for typed in [self._typed(field)]
            )
            self._show_typed(evolve(held, name=self.name.text().strip(), size=(length, width)))

    def _show_typed(self, thing: Thing) -> None:
        self._hand.carrying = False
        self._typing = True  # The fields keep what is being typed in them.
        self._hand.change(thing, typed=True)
        self._hand.settled.emit()
        self._typing = False

    def _stand_by(self) -> None:
        """During a drag the tapes on the map give the distances, and the fields rest."""
        if not (self._typing or self._standing_by):
            self._standing_by = True
            self.tray.update()
            for field in self.distances:
                field.clear()

    def refresh(self) -> None:
        self._standing_by = False
        hand, state, held = self._hand, self._game.state, self._hand.held
        placing = hand.place is not None and (held is None or isinstance(held, Marker))
        terrain = isinstance(held, Terrain) and hand.editable
        measured = hand.editable and (placing or hand.read is not None)
        pending = hand.lifted and not isinstance(held, Ruler)
        removal = held.removal(state) if held and hand.editable and not hand.lifted else None
        captions = ["Put it here"] if pending else []
        if hand.place and placing:
            captions = [option.label for option in hand.place.options]
        self._show_confirms([] if pending and hand.objections else captions, pending)
        for shown, parts in (
            (placing, [self.tray]),
            (measured, [*self.distances, *self.edges]),
            (terrain, [self.name, *self.sizes, self._by]),
            (pending and bool(hand.objections), [self.nearest, self.overrule]),
            (removal is not None, [self.remove]),
            (bool(self._game.past), [self.present]),
        ):
            for part in parts:
                if part.isHidden() == shown:
                    part.setVisible(shown)
        if removal:
            self.remove.setText(removal[0])
        if measured and not self._typing:
            self._fill_fields()
        self.hint.setText(self._hint())
        self.tray.update()
        self._arrange()

    def _show_confirms(self, captions: list[str], enabled: bool) -> None:
        while len(self.confirms) < len(captions):
            index = len(self.confirms)
            self.confirms.append(self._button("", partial(self._confirm, index), index == 0))
            self._buttons.insertWidget(index + 1, self.confirms[-1])
            QWidget.setTabOrder([self.sizes[1], *self.confirms][-2], self.confirms[-1])
        for index, button in enumerate(self.confirms):
            button.setVisible(index < len(captions))
            if index < len(captions):
                button.setText(widgets.caption(captions[index]))
                button.setEnabled(enabled)

    def _confirm(self, index: int) -> None:
        held = self._hand.held
        self._hand.put_down(held.prompt.options[index].id if isinstance(held, Marker) else "")

    def _fill_fields(self) -> None:
        state, held, read = self._game.state, self._hand.held, self._hand.read
        for index, (field, box) in enumerate(zip(self.distances, self.edges, strict=True)):
            field.setPlaceholderText(words.readout_unit(state))
            field.setText(readouts.figure(read.tapes[index].distance) if read else "")
            for item in range(box.count()):
                box.setItemText(item, f"from {words.direction(state, box.itemData(item))}")
            if read:
                box.setCurrentIndex(box.findData(read.tapes[index].edge))
        if isinstance(held, Terrain):
            self.name.setPlaceholderText(held.kind.capitalize())
            self.name.setText(held.name)
            for field, side in zip(self.sizes, held.size, strict=True):
                field.setText(readouts.figure(round(side * words.readout_scale(state), 2)))

    def _hint(self) -> str:
        hand, state, held = self._hand, self._game.state, self._hand.held
        if isinstance(held, Ruler):
            return f"{held.title(state)}. Drag to measure; Esc puts it away."
        if isinstance(held, Area) and hand.editable:
            how = "drag out a box" if hand.carrying else "drag its handles for a house rule"
            return f"{shortened(held.title(state), 36)}: {how}."
        if held:
            named = isinstance(held, Marker | Terrain) and hand.editable
            return "" if named else shortened(held.title(state), 36)
        if not hand.editable:
            return "Nothing can be changed here." if self._game.past else ""
        hints = (
            (hand.place, "Drag it onto the map."),
            (hand.choices, "Click the map to choose."),
            (arranging(state), "Drag any objective, line or zone to match your table."),
            (ground_choices(state), "Drag a zone to change ground, or a unit here for a token."),
            (True, "Click anything for its tape distances. Drag a unit here for a token."),
        )
        return next(text for applies, text in hints if applies)

    def _arrange(self) -> None:
        """Two rows if one is too narrow. Only the prompt decides, so no drag shifts the map."""
        em, place = self.fontMetrics().horizontalAdvance("0"), self._hand.place
        for field in *self.distances, *self.sizes:
            field.setFixedWidth(em * 5 + 14)
        self.name.setMaximumWidth(em * 16)
        labels = "".join(option.label for option in place.options) if place else ""
        two = self.width() < 205 + em * (25 + max(27, len(labels)))
        direction = QBoxLayout.Direction
        self._rows.setDirection(direction.TopToBottom if two else direction.LeftToRight)
        row = self.nearest.sizeHint().height()
        self.setFixedHeight(2 * row + 4 if two else row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()
