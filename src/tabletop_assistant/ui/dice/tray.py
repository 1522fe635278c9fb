"""The bag, the last roll, and a free roll for shooting."""

from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QSizePolicy, QSpinBox

from tabletop_assistant.rules import agenda
from tabletop_assistant.rules.actions import FreeRoll
from tabletop_assistant.rules.deeds.game import MOST_DICE
from tabletop_assistant.ui.dice.faces import BagDice, DiceFaces, bag_in_words
from tabletop_assistant.ui.labels import Line, Paragraph
from tabletop_assistant.ui.open_game import OpenGame
from tabletop_assistant.ui.widgets import button, column, named, row, stands_on_card


class DiceTray(QFrame):
    rolled = Signal()

    def __init__(self, game: OpenGame) -> None:
        super().__init__()
        self.setAccessibleName("Dice")
        self.setProperty("role", "card")
        self.game = game
        self.bag_words, self.roll_words = Line(), Paragraph(least_height=38)
        self.bag, self.faces = BagDice(16), DiceFaces(40)
        self.bag.setFixedHeight(18)
        for part in self.bag_words, self.bag:
            stands_on_card(part)
        self.count = named(QSpinBox(minimum=1, maximum=MOST_DICE, value=6), "How many dice")
        self.target = named(QComboBox(), "The roll needed")
        self.target.addItems([f"{face}+" for face in range(1, 7)])
        self.target.setCurrentIndex(3)
        self.typed = named(QLineEdit(placeholderText="or yours: 4 2 6"), "Your own dice")
        digits = QRegularExpression(f"[1-6 ,]{{0,{2 * MOST_DICE}}}")
        self.typed.setValidator(QRegularExpressionValidator(digits, self))
        self.typed.returnPressed.connect(self.roll)
        self.count.lineEdit().returnPressed.connect(self.roll)
        self.roll_button = button("Roll", self.roll)
        self.roll_button.setToolTip("Roll these dice and count the successes")
        free = row(self.count, self.target, self.typed, self.roll_button, spacing=3)
        last = row(self.faces, self.roll_words)
        last.setStretch(1, 1)
        parts = self.bag_words, self.bag, last, free
        self.setLayout(column(*parts, margin=8, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        game.changed.connect(self._redraw)
        self._redraw()

    def take_focus(self) -> None:
        self.count.setFocus()
        self.count.selectAll()

    def roll(self) -> None:
        typed = tuple(int(digit) for digit in self.typed.text() if digit.isdecimal())
        count, target = len(typed) or self.count.value(), self.target.currentIndex() + 1
        if self.game.act(FreeRoll(count, target, typed or None, agenda.whose_go(self.game.state))):
            self.typed.clear()
            self.rolled.emit()

    def _redraw(self) -> None:
        state, last = self.game.state, self.game.last_roll
        in_bag = bag_in_words(state)
        self.bag_words.setText(in_bag)
        self.bag.show_bag(state)
        for part in self.bag_words, self.bag:
            part.setVisible(bool(in_bag))
        self.roll_words.setText(last.words or "For shooting, roll any dice here:")
        # A big batch is shown in the forces list, each die against its unit.
        dice = [] if len(last.dice) > 12 and last.rolls[0].unit else last.dice
        self.faces.show_dice(dice)
        self.faces.setFixedSize(min(190, 38 * len(dice)), 38 if len(dice) <= 20 else 76)
