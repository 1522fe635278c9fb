"""The live map under the mouse: presses, drags and drops."""

import math
from collections.abc import Callable
from typing import Final

from attrs import define
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QToolTip

from tabletop_assistant.rules.actions import Answer
from tabletop_assistant.rules.curves import Point
from tabletop_assistant.rules.limits import nearest_legal
from tabletop_assistant.rules.prompts import Option
from tabletop_assistant.rules.readouts import put_it_here, readout
from tabletop_assistant.rules.shapes import distance
from tabletop_assistant.rules.state import ON_TABLE
from tabletop_assistant.ui.map import keys
from tabletop_assistant.ui.map.picture import Picture, heart
from tabletop_assistant.ui.map.stretches import Area, Ruler, middle
from tabletop_assistant.ui.map.things import REACH, Marker, Terrain, Thing, Token
from tabletop_assistant.ui.open_game import UNIT_MIME, OpenGame
from tabletop_assistant.ui.widgets import tooltip

_SLOP: Final = 4  # Pixels that a click may wander.
_Cursor: Final = Qt.CursorShape


@define
class _Press:
    start: QPointF
    drag: Callable[[Point], Thing] | None = None  # The thing as dragged to a spot. None pans.
    click: Callable[[], object] | None = None
    whole: bool = True  # The thing moves, rather than one of its handles.
    under_way: bool = False


class MapView(Picture):
    def __init__(self, game: OpenGame) -> None:
        super().__init__(game)
        self._press: _Press | None = None
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Map")

    def follow_game(self) -> None:
        self._press = self.hovered = None
        if self.hand.follow_game():
            self.setFocus()

    @property
    def measuring(self) -> bool:
        return isinstance(self.hand.held, Ruler)

    @property
    def middle_spot(self) -> Point:
        return self.spot_at(self.rect().toRectF().center())

    def carry(self, thing: Thing) -> None:
        """A new thing follows the pointer or the arrow keys until it is put down."""
        if self.hand.editable:
            self.hand.switch_to(thing, carrying=True)
            self.setFocus()

    def toggle_ruler(self) -> None:
        (x, y), (u, v) = (
            self.middle_spot,
            self.projection.way((self.game.state.scenario.inches(6), 0)),
        )
        ends = (x - u, y - v), (x + u, y + v)
        self.hand.switch_to(None if self.measuring else Ruler(middle(ends), ends))
        self.setFocus()

    def token_for(self, unit_id: int) -> Token | None:
        """The unit's token where it lies or might lie. Says why, if it can have none."""
        state = self.game.state
        if not self.hand.editable or not (unit := state.units.get(unit_id)):
            return None
        if unit.status != ON_TABLE:
            first = "Confirm its deployment first." if not state.turn else "So it has no token."
            self.game.said.emit(f"{unit.name} is not on the table. {first}")
            return None
        bounds = Token(self.middle_spot, unit_id).bounds(state)
        spot = unit.token or nearest_legal(bounds, self.middle_spot) or self.middle_spot
        return Token(spot, unit_id)

    def take_from_tray(self, position: QPointF) -> None:
        """Begins a drag that starts outside the map."""
        hand, state = self.hand, self.game.state
        if place := hand.place:
            hand.switch_to(None)
            self._press = _Press(
                position, lambda to: Marker(to, place).moved(state, to), hand.enter
            )
            if hand.marker:
                self._press.click = None
            self.setFocus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position, spot = event.position(), self.spot_at(event.position())
        if self._press is None:
            self._press = press = _Press(position)
            if event.button() == Qt.MouseButton.LeftButton:
                self._grab(press, spot)
                self._press = press  # Grabbing may have put something down, which ends any press.

    def _grab(self, press: _Press, spot: Point) -> None:
        hand, state, held = self.hand, self.game.state, self.hand.held
        reach = _SLOP / self.projection.scale
        if held and hand.carrying:
            hand.change(held.moved(state, spot))
            press.click = lambda: self._let_go(press)
            press.drag = lambda to: (
                held.spanning(state, spot, to) if isinstance(held, Area) else held.moved(state, to)
            )
        elif held and (handle := self._handle_at(spot)) is not None:
            press.drag, press.whole = lambda to: held.pulled(state, handle, to), False
        elif isinstance(held, Area) and (side := held.side_at(spot, reach)) is not None:
            press.drag = lambda to: held.with_corner(state, side, to)
        elif isinstance(held, Ruler):
            under = hand.thing_under(spot, self.projection)
            start = (
                under.at if under and under.measured and not isinstance(under, Terrain) else spot
            )
            press.drag = lambda to: held.through((start, to))
        else:
            self._grab_thing(press, spot, hand.thing_under(spot, self.projection))

    def _grab_thing(self, press: _Press, spot: Point, thing: Thing | None) -> None:
        hand, option = self.hand, self._option_at(spot)
        was_held = bool(thing and hand.held and thing.key == hand.held.key)
        if hand.place and not isinstance(thing, Marker):
            press.click = lambda: self._set_marker(spot)
            if thing is None or isinstance(thing, Area):
                hand.switch_to(None)
                hand.set_out(spot)
                thing, was_held = hand.marker, True
        elif option and self.game.focus:
            answer = Answer(self.game.focus.key, self.game.focus_unit, choice=option.id)
            press.click = lambda: self.game.act(answer)
        elif isinstance(thing, Token):
            unit = thing.unit
            press.click = lambda: self.game.unit_chosen.emit(unit)
        if isinstance(thing, Area) and not self._drags(thing, was_held):
            press.click = press.click or (lambda: hand.switch_to(None if was_held else thing))
            return
        if not was_held:
            hand.switch_to(thing)
        if (held := hand.held) and thing and hand.editable:
            state = self.game.state
            by_pointer = isinstance(held, Area) and held.choices(state)
            u, v = (0, 0) if by_pointer else (held.at[0] - spot[0], held.at[1] - spot[1])
            press.drag = lambda to: held.moved(state, (to[0] + u, to[1] + v))

    def _drags(self, zone: Area, was_held: bool) -> bool:
        """Zones cover so much that, zoomed in, a drag pans unless the zone was clicked first."""
        state = self.game.state
        movable = self.hand.editable and bool(zone.choices(state) or zone.slides(state))
        return movable and (was_held or self.zoom == 1)

    def _set_marker(self, spot: Point) -> None:
        self.hand.set_out(spot)
        self.hand.snap()
        self.hand.release()

    def _handle_at(self, spot: Point) -> int | None:
        held, scale = self.hand.held, self.projection.scale
        if not held or not (self.hand.editable or self.measuring):
            return None
        gaps = [math.dist(spot, handle) * scale for handle in held.handles(self.game.state)]
        # On a tiny piece the handles must not take the whole of it.
        reach = min(REACH * 0.75, math.dist(spot, held.at) * scale)
        return gaps.index(min(gaps)) if gaps and min(gaps) <= reach else None

    def _option_at(self, spot: Point) -> Option | None:
        reach = REACH / self.projection.scale
        near = [
            (max(0, gap), math.dist(spot, heart(option.shape)), index)
            for index, option in enumerate(self.hand.choices)
            if option.shape and (gap := distance(option.shape, spot)) <= reach
        ]
        return self.hand.choices[min(near)[2]] if near else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.move_to(event.position(), event.modifiers())

    def move_to(self, position: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        press, hand, spot = self._press, self.hand, self.spot_at(position)
        if press is None:
            self._hover(spot)
        elif press.under_way or (position - press.start).manhattanLength() > _SLOP:
            if not press.under_way:
                press.under_way = True
                self.setCursor(_Cursor.ClosedHandCursor)
            if press.drag is None:
                self.pan(position - press.start)
                press.start = position
                return
            thing = press.drag(spot)
            if modifiers & Qt.KeyboardModifier.ShiftModifier and hand.bounds:
                thing = thing.moved(self.game.state, hand.keep_legal(thing.at))
            hand.change(thing)

    def _hover(self, spot: Point) -> None:
        hand, self.pointer = self.hand, spot
        if hand.held and hand.carrying:
            hand.change(hand.held.moved(self.game.state, spot))
        option, thing = self._option_at(spot), hand.thing_under(spot, self.projection)
        if option != self.hovered or self.shows["rings"]:
            self.hovered = option
            self.update()
        if self._handle_at(spot) is not None:
            self.setCursor(_Cursor.SizeAllCursor)
        elif self.measuring or hand.carrying or (hand.place and not isinstance(thing, Marker)):
            self.setCursor(_Cursor.CrossCursor)
        elif option:
            self.setCursor(_Cursor.PointingHandCursor)
        elif thing and hand.editable and (not isinstance(thing, Area) or self._drags(thing, False)):
            self.setCursor(_Cursor.OpenHandCursor)
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.release_at(event.position())

    def release_at(self, position: QPointF) -> None:
        press, self._press = self._press, None
        self.unsetCursor()
        if press and not press.under_way:
            if press.click:
                press.click()
        elif press and press.drag:
            if self.rect().contains(position.toPoint()) or not isinstance(self.hand.held, Marker):
                self._let_go(press)
            else:
                self.hand.put_back()

    def _let_go(self, press: _Press) -> None:
        if press.whole:
            self.hand.snap()
        self.hand.release()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        held, handle = self.hand.held, self._handle_at(self.spot_at(event.position()))
        if isinstance(held, Area) and handle is not None:
            self.hand.change(held.without_corner(handle))
            self.hand.release()
        elif held:  # With nothing held, the first click may have answered a prompt.
            self.mousePressEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered = self.pointer = None
        self.update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if token := self.token_for(_unit_in(event.mimeData())):
            self.hand.switch_to(token, carrying=True)
            event.acceptProposedAction()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._hover(self.spot_at(event.position()))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.hand.hold(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._hover(self.spot_at(event.position()))
        event.acceptProposedAction()
        self.setFocus()
        self._let_go(_Press(event.position()))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and (run := keys.meaning(self, event)):
            # Accepting the override keeps the window's own plain keys away while the map has focus.
            if event.type() == QEvent.Type.KeyPress:
                self._press = None
                run()
            event.accept()
            return True
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tooltip(self._tip(event.pos().toPointF())), self)
            return True
        return super().event(event)

    def _tip(self, position: QPointF) -> str:
        state, thing = (
            self.game.state,
            self.hand.thing_under(self.spot_at(position), self.projection),
        )
        if not (thing and thing.measured) or self.hand.lifted:
            return ""
        read = readout(state, thing.at, thing.bounds(state))
        return f"{thing.title(state)}\n{put_it_here(state, read)}"


def _unit_in(data: QMimeData) -> int:
    """0, which no unit has, for anything but a unit."""
    digits = bytes(data.data(UNIT_MIME).data())
    return int(digits) if digits.isdigit() and len(digits) < 10 else 0
