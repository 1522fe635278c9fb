"""Dice as they lie, and the order dice still in the bag."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tabletop_assistant.reports.working import in_side_order
from tabletop_assistant.rules import words
from tabletop_assistant.rules.army import BOLT_ACTION
from tabletop_assistant.rules.state import State
from tabletop_assistant.rules.systems.bolt_action import bag
from tabletop_assistant.ui import marks, theme


def bag_in_words(state: State) -> str:
    """Empty where there is no bag."""
    if state.scenario.system != BOLT_ACTION or not state.turn or state.result:
        return ""
    counts = bag.contents(state)
    if not any(counts):
        return "The bag is empty"
    return "Bag: " + ", ".join(
        f"{words.side(state, player)} {counts[player]} ({counts[player] / sum(counts):.0%})"
        for player in in_side_order(state)
    )


class _Laid(QWidget):
    """Squares in rows, as large as fit."""

    def __init__(self, largest: int, centred: bool = False) -> None:
        super().__init__()
        self._largest, self._centred = largest, centred
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def places(self, count: int) -> list[QRectF]:
        width, height = self.width(), self.height()
        fits = (min(width / math.ceil(count / rows), height / rows) for rows in range(1, 9))
        step = min(self._largest, max(fits)) if count else 1
        across = max(1, int(width / step + 1e-6))
        top = (height - step * math.ceil(count / across)) / 2
        left = (width - step * min(count, across)) / 2 * self._centred
        size = int(step * 0.9)
        return [
            QRectF(int(left + i % across * step), int(top + i // across * step), size, size)
            for i in range(count)
        ]


class DiceFaces(_Laid):
    dice: Sequence[tuple[int, bool]] = ()

    def show_dice(self, dice: list[tuple[int, bool]]) -> None:
        if dice != self.dice:
            self.dice = dice
            self.setAccessibleName(f"Dice: {' '.join(str(face) for face, _ in dice)}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for rect, (face, failed) in zip(self.places(len(self.dice)), self.dice, strict=True):
                marks.die_face(painter, rect, face, failed)


class BagDice(_Laid):
    owners: Sequence[int] = ()

    def show_bag(self, state: State) -> None:
        counts = bag.contents(state) if bag_in_words(state) else (0, 0)
        owners = [player for player in in_side_order(state) for _ in range(counts[player])]
        if owners != self.owners:
            self.owners = owners
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        owners = self.owners
        with QPainter(self) as painter:
            for rect, player in zip(self.places(len(owners)), owners, strict=True):
                marks.plate(painter, rect, theme.player_colour(player), None, rect.width() / 5)
                mark = marks.square(rect.center(), rect.width() * 0.45)
                marks.side_mark(painter, mark, player, QColor(theme.colours().card))
