"""The live map's picture: the game beneath, and over it what is in the hand."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from tabletop_assistant.drawing import measures, pieces
from tabletop_assistant.drawing.map import map_marks, shown_of
from tabletop_assistant.drawing.marks import Disc, Mark, Style, Text, line
from tabletop_assistant.drawing.palettes import Palette
from tabletop_assistant.drawing.projection import Projection
from tabletop_assistant.drawing.zones import shade, shade_legal
from tabletop_assistant.printing.painter import covered, paint_mark
from tabletop_assistant.rules import ground
from tabletop_assistant.rules.curves import Point
from tabletop_assistant.rules.limits import ON_THE_TABLE, Bound, legal_area
from tabletop_assistant.rules.outlines import outline
from tabletop_assistant.rules.prompts import Option
from tabletop_assistant.rules.readouts import readout
from tabletop_assistant.rules.shapes import Line, Shape
from tabletop_assistant.rules.state import State
from tabletop_assistant.rules.validators import Fault, faults
from tabletop_assistant.ui.map.bubble import Bubble
from tabletop_assistant.ui.map.canvas import Canvas, map_palette
from tabletop_assistant.ui.map.hand import Hand
from tabletop_assistant.ui.map.stretches import Area, middle
from tabletop_assistant.ui.map.things import Marker, PlacedObjective, Terrain, Thing, Token
from tabletop_assistant.ui.open_game import OpenGame


def heart(shape: Shape) -> Point:
    spots = shape.points if isinstance(shape, Line) else [p for r in outline(shape) for p in r]
    return middle(spots or [(0, 0)])


class Picture(Canvas):
    def __init__(self, game: OpenGame) -> None:
        super().__init__(game)
        self.hand = Hand(game, self)
        self.shows = {"grid": True, "rings": False, "distances": False}
        self.hovered: Option | None = None
        self.pointer: Point | None = None
        self.faults: list[Fault] = []
        self._legal = QRectF()  # Round the shaded area, which no verdict should hide.
        self._markers: list[QRectF] = []  # Nor should it hide these.
        self._drawn: tuple[object, ...] = ()
        self._shown: tuple[State | None, object] = None, None
        self._bare = False  # The last picture had nothing over its backdrop.
        self._lifted: tuple[Thing, State, State] | None = None
        self.hand.moved.connect(self.update)
        self.hand.settled.connect(self._update_if_changed)

    def _update_if_changed(self) -> None:
        bare = self._bare and not (self.hand.held or self.game.past)
        if not (bare and self.isVisible()) or self.renew_backdrop(self.projection):
            self.update()

    def _state_beneath(self) -> State:
        state, held = self.game.state, self.hand.held
        if not (held and self.hand.lifted):
            return state
        old = self._lifted
        still = old and old[1] is state and old[0].key == held.key
        if not (old and still and (old[0] is held or not held.moves_ground(state))):
            old = self._lifted = held, state, held.behind(state)
        return old[2]

    def _shaded(self) -> tuple[Bound, ...]:
        hand = self.hand
        if (
            hand.lifted
            and hand.held is not hand.marker
            and any(b.breach.limit not in (None, ON_THE_TABLE) for b in hand.bounds)
        ):
            return hand.bounds
        return hand.place.bounds if hand.place else ()

    def backdrop_marks(self, view: Projection) -> Iterable[Mark] | None:
        hand, state, bounds, c = self.hand, self._state_beneath(), self._shaded(), map_palette()
        # In play the table is the truth, so old faults keep quiet unless their like is in hand.
        checks = not state.turn or isinstance(hand.held, Area | PlacedObjective)
        screen = view, c, self.size(), self.devicePixelRatioF()
        shown = *self.shows.values(), self.shows["distances"] and self._held_key()
        if self._shown[0] is not state:
            self._shown = state, shown_of(state)
        drawn = self._shown[1], bounds, hand.lit_zones, hand.choices, screen, checks, shown
        if drawn == self._drawn:
            return None
        self._drawn = drawn
        self.faults = faults(state, hand.place.bounds if hand.place else ()) if checks else []
        if isinstance(hand.held, PlacedObjective) and hand.lifted:
            self.faults = [fault for fault in self.faults if fault.objective != hand.held.id]
        self._legal = covered(shade_legal(legal_area(bounds), view, c)) if bounds else QRectF()
        spots = (view(objective.at) for objective in state.objectives.values())
        self._markers = [QRectF(x - 9, y - 9, 18, 18) for x, y in spots]
        alarm = Style(c.warning, c.warning, 2, opacity=0.35)
        shaded = [shade(fault.ground, view, alarm) for fault in self.faults if fault.ground]
        return [
            *map_marks(
                state,
                view,
                c,
                bounds,
                hand.lit_zones,
                self.shows["grid"],
                (*shaded, *self._choices(view, c)),
            ),
            *(self._distances(state, view, c) if self.shows["distances"] else ()),
        ]

    def _choices(self, view: Projection, c: Palette) -> Iterator[Mark]:
        for option in self.hand.choices:
            if option.shape:
                yield _ground(option.shape, view, Style(stroke=c.muted))
            if option.shape and not isinstance(option.shape, Line):  # Edges have their own labels.
                at = view(heart(option.shape))
                yield Text(at, option.label, view.text * 1.3, c.ink, True, plate=c.plate)

    def _held_key(self) -> object:
        return self.hand.held and self.hand.held.key

    def _distances(self, state: State, view: Projection, c: Palette) -> Iterator[Mark]:
        for thing in self.hand.things:
            if thing.measured and thing.key not in (Marker, self._held_key()):
                read = readout(state, thing.at, thing.bounds(self.game.state))
                yield measures.distances(state, read, view, c)
        for landmark in state.scenario.landmarks:
            if landmark.kind != "edge":
                for spot in ground.landmark_points(state, landmark):
                    yield measures.distances(state, readout(state, spot), view, c)

    def paint_over(self, painter: QPainter, view: Projection) -> None:
        c, hand = map_palette(), self.hand
        moving = list(self._moving(view, c))
        self._bare = not (moving or self.game.past)
        for mark in moving:
            paint_mark(painter, mark)
        if self.faults:
            told = [fault.text for fault in self.faults[:3]]
            more = [f"And {len(self.faults) - 3} more."] * (len(self.faults) > 3)
            Bubble("\n".join(told + more), self).paint(painter, c.warning, c.plate)
        if hand.held and (hand.objections or (hand.lifted and hand.bounds)):
            bubble = Bubble("\n".join(hand.objections) or "Legal", self, bold=True)
            labels = [covered(mark) for mark in moving if isinstance(mark, Text)]
            legal = self._legal if hand.objections else QRectF()
            bubble.beside(view(hand.held.at), labels + self._markers, legal)
            bubble.paint(painter, c.warning if hand.objections else c.legal, c.plate)
        if self.game.past:
            self._mark_as_past(painter, c)
        elif self.hasFocus():
            edge = self.palette().highlight()
            painter.fillRect(0, self.height() - 2, self.width(), 2, edge)

    def _moving(self, view: Projection, c: Palette) -> Iterator[Mark]:
        hand, state, held = self.hand, self.game.state, self.hand.held
        if self.hovered and self.hovered.shape:
            yield _ground(self.hovered.shape, view, Style(c.legal, c.legal, 1.5, opacity=0.2))
        if self.shows["rings"] and (centre := held.at if held and held.measured else self.pointer):
            from_rim = (
                isinstance(held, Marker | PlacedObjective) and state.scenario.measure == "edge"
            )
            yield from measures.rings(state, centre, state.scenario.marker / 2 * from_rim, view, c)
        if hand.marker and held is not hand.marker:
            yield from hand.marker.marks(state, view, c, True)
        if held is None:
            return
        if isinstance(held, Terrain):
            yield from held.marks(state, view, c, hand.lifted)
        if hand.read:
            yield from measures.tapes(
                state, held.at, hand.read, view, c, (self.width(), self.height())
            )
        if isinstance(held, Marker | PlacedObjective | Token):
            colour = c.warning if hand.objections else c.legal if hand.lifted else c.ink
            radius = view.text if isinstance(held, Token) else pieces.marker_radius(state, view) + 5
            yield Disc(
                view(held.at), radius, Style(colour, colour, opacity=0.4 if hand.lifted else 0.15)
            )
        if not isinstance(held, Terrain):
            yield from held.marks(state, view, c, hand.lifted)
        if hand.editable and not hand.carrying:
            for index, spot in enumerate(held.handles(state)):
                chosen = index == hand.handle
                style = Style(c.objective if chosen else c.plate, c.ink, 1.2)
                yield Disc(view(spot), 6 if chosen else 3.8, style)

    def _mark_as_past(self, painter: QPainter, c: Palette) -> None:
        veil = QColor(c.objective)
        veil.setAlphaF(0.12)
        painter.setBrush(veil)
        painter.setPen(QPen(QColor(c.objective), 8))
        painter.drawRect(self.rect())
        turn = self.game.state.turn
        when = f"Looking back at {f'turn {turn}' if turn else 'the set-up'}"
        size = self.projection.text * 1.5
        at = self.width() / 2, size * 0.9
        paint_mark(painter, Text(at, when, size, c.pip, True, plate=c.objective))


def _ground(shape: Shape, view: Projection, style: Style) -> Mark:
    if isinstance(shape, Line):
        return line(view.run(shape.points), Style("", style.stroke, style.width * 3))
    return shade(shape, view, style)
