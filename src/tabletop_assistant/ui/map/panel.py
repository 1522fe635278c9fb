"""The map with its tools."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QGuiApplication, QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QFileDialog, QFrame, QMenu, QToolBar, QToolButton

from tabletop_assistant.drawing.map import draw_map
from tabletop_assistant.drawing.marks import Drawing
from tabletop_assistant.drawing.projection import Projection
from tabletop_assistant.drawing.terrain import draw_feature
from tabletop_assistant.files import FileProblem, write_atomically
from tabletop_assistant.printing.painter import paint
from tabletop_assistant.rules import words
from tabletop_assistant.rules.readouts import put_it_here
from tabletop_assistant.rules.state import TERRAIN, Feature
from tabletop_assistant.storage import settings
from tabletop_assistant.ui import widgets
from tabletop_assistant.ui.map.bar import HandBar
from tabletop_assistant.ui.map.canvas import map_palette
from tabletop_assistant.ui.map.layout_row import LayoutRow
from tabletop_assistant.ui.map.stretches import Area
from tabletop_assistant.ui.map.things import USUAL_INCHES, Terrain
from tabletop_assistant.ui.map.view import MapView
from tabletop_assistant.ui.open_game import OpenGame


class MapPanel(QFrame):
    def __init__(self, game: OpenGame) -> None:
        super().__init__()
        self.game = game
        self.view = MapView(game)
        self.view.shows["grid"] = settings.recall("map_grid", True)
        self.bar = HandBar(self.view)
        self.layout_row = LayoutRow(game)
        self.tools: dict[str, QAction] = {}
        self.tool_row = QToolBar()
        self._add_tools()
        column = widgets.column(
            self.tool_row, self.view, self.bar, self.layout_row, margin=5, spacing=2
        )
        column.setStretchFactor(self.view, 1)
        self.setProperty("role", "card")
        self.setLayout(column)
        self.setFocusProxy(self.view)
        self.view.hand.settled.connect(self._follow_hand)
        game.focus_changed.connect(self._follow_game)
        self._follow_game()

    def sizeHint(self) -> QSize:
        return QSize(640, 470)

    def _add_tools(self) -> None:
        view = self.view
        self.tool_row.setStyleSheet(
            "QToolBar { border: none; padding: 0; spacing: 2px; background: transparent; }"
            "QToolButton:!hover:!checked:!focus { background: none; border-color: transparent; }"
            "QToolButton { padding: 1px 4px; }"
            "QToolBarExtension { padding: 0; }"
        )
        self._tool("Terrain", "Add a wood, a building or other terrain", self.offer_terrain)
        self._tool("Zone", "Draw a zone, as a house rule", self.offer_zone)
        self.tool_row.addSeparator()
        self._tool("Ruler", "Measure between two spots", view.toggle_ruler, checkable=True)
        for name, tip in (
            ("rings", "Range rings round what is picked, or round the pointer"),
            ("distances", "Show where to put everything on the real table"),
            ("grid", "A line every 6 in, or every 10 cm"),
        ):
            self._tool(name.capitalize(), tip, partial(self.toggle, name), checkable=True)
        self.tool_row.addSeparator()
        self._tool("Rotate", "Turn the map to match where the laptop stands", self.turn)
        self._tool("Unit", "Read distances in inches or in centimetres", self.switch_unit)
        self.tool_row.addSeparator()
        self._tool("Zoom out", "Zoom out", partial(view.zoom_by, 0.8)).setText("−")
        self._tool("Zoom in", "Zoom in", partial(view.zoom_by, 1.25)).setText("+")
        self._tool("Fit", "Show the whole table", view.fit)

    def _tool(
        self, name: str, tip: str, run: Callable[[], object], checkable: bool = False
    ) -> QAction:
        self.tools[name] = action = QAction(name, self, toolTip=tip, checkable=checkable)
        action.triggered.connect(lambda: run())
        self.tool_row.addAction(action)
        self.button(name).setAccessibleName(name)
        return action

    def button(self, name: str) -> QToolButton:
        button = self.tool_row.widgetForAction(self.tools[name])
        assert isinstance(button, QToolButton)
        return button

    def _follow_game(self) -> None:
        self.view.follow_game()
        self.layout_row.refresh()
        self.tools["Unit"].setText(words.readout_unit(self.game.state))
        for name in "Terrain", "Zone":
            self.tools[name].setEnabled(self.view.hand.editable)

    def _follow_hand(self) -> None:
        hand, state = self.view.hand, self.game.state
        for name, shown in (*self.view.shows.items(), ("ruler", self.view.measuring)):
            self.tools[name.capitalize()].setChecked(shown)
        told = [hand.held.title(state)] if hand.held else []
        told += [put_it_here(state, hand.read)] if hand.read else []
        self.view.setAccessibleDescription(". ".join([*told, *hand.objections]))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.update()
        super().changeEvent(event)

    def place_token(self, unit_id: int) -> None:
        """Picks up the unit's token, for the arrow keys and Enter, or for a click."""
        if token := self.view.token_for(unit_id):
            self.view.carry(token)

    def toggle(self, name: str) -> None:
        self.view.shows[name] = not self.view.shows[name]
        if name == "grid":
            settings.remember("map_grid", self.view.shows[name])
        self.view.hand.settled.emit()

    def turn(self) -> None:
        self.game.set_voice(facing=self.game.state.voice.facing + 1)

    def switch_unit(self) -> None:
        self.game.set_voice(unit="cm" if words.readout_unit(self.game.state) == "in" else "in")

    def add_terrain(self, kind: str) -> None:
        self.view.carry(Terrain.new(self.game.state, kind, self.view.middle_spot))

    def add_zone(self, player: int | None) -> None:
        self.view.carry(Area.new(self.game.state, player, self.view.middle_spot))

    def offer_terrain(self) -> None:
        menu = self._menu()
        for kind in TERRAIN:
            menu.addAction(_icon(kind), kind.capitalize(), partial(self.add_terrain, kind))
        self._drop_down(menu, "Terrain")

    def offer_zone(self) -> None:
        menu = self._menu()
        for player in 0, 1:
            name = widgets.caption(words.who(self.game.state, player))
            menu.addAction(f"For {name}", partial(self.add_zone, player))
        menu.addAction("For neither side", partial(self.add_zone, None))
        self._drop_down(menu, "Zone")

    def _menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        return menu

    def _drop_down(self, menu: QMenu, tool: str) -> None:
        menu.setEnabled(self.view.hand.editable)
        menu.popup(self.button(tool).mapToGlobal(self.button(tool).rect().bottomLeft()))
        menu.setActiveAction(menu.actions()[0])

    def picture(self) -> QImage:
        """The whole table, sharp enough to print."""
        drawing = draw_map(self.game.state, map_palette(), zones=self.view.hand.lit_zones)
        return _image(drawing, 3, QColor(map_palette().page))

    def copy(self) -> None:
        QGuiApplication.clipboard().setImage(self.picture())
        self.game.said.emit("The map is on the clipboard.")

    def save_png(self) -> None:
        suggested = str(Path.home() / f"{self.game.state.scenario.id}.png")
        name, _ = QFileDialog.getSaveFileName(self, "Save map", suggested, "PNG picture (*.png)")
        if name:
            buffer = QBuffer()
            self.picture().save(buffer, "PNG")  # type: ignore[call-overload]
            try:
                write_atomically(Path(name), bytes(buffer.data().data()))
                self.game.said.emit(f"Saved the map as {name}.")
            except FileProblem as problem:
                self.game.said.emit(str(problem))


def _image(drawing: Drawing, scale: int, ground: QColor) -> QImage:
    size = round(drawing.width * scale), round(drawing.height * scale)
    image = QImage(*size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(ground)
    with QPainter(image) as painter:
        paint(painter, drawing, QRectF(image.rect()))
    return image


def _icon(kind: str) -> QIcon:
    length, width = USUAL_INCHES[kind]
    feature = Feature(0, kind, (0, 0), (26, max(9, 26 * width / length)))
    marks = draw_feature(feature, Projection((0, 0), 0, 1, (14, 14)), map_palette())
    return QIcon(QPixmap.fromImage(_image(Drawing(28, 28, marks), 2, QColor(0, 0, 0, 0))))
