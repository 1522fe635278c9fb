"""The card that always says whose move it is and what is owed."""

from typing import Any, Final

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from tabletop_assistant.reports import working
from tabletop_assistant.rules import agenda, words
from tabletop_assistant.rules.actions import Answer
from tabletop_assistant.rules.prompts import (
    Choose,
    Command,
    Confirm,
    Pick,
    Place,
    Prompt,
    Remind,
    Roll,
    Tally,
)
from tabletop_assistant.ui.keys import RESERVE_KEY
from tabletop_assistant.ui.log import paper
from tabletop_assistant.ui.now import forms
from tabletop_assistant.ui.now.roll_form import RollForm
from tabletop_assistant.ui.now.tiles import Face, Tiles
from tabletop_assistant.ui.open_game import OpenGame
from tabletop_assistant.ui.widgets import button, column, label, scrolling, show_text

FORMS: Final[dict[type[Prompt], Any]] = {
    Confirm: forms.ConfirmForm,
    Choose: forms.ChooseForm,
    Pick: forms.PickForm,
    Command: forms.CommandForm,
    Tally: forms.TallyForm,
    Roll: RollForm,
}
ON_THE_MAP: Final = "Drag the marker from the tray onto the shaded ground, then confirm."


class NowCard(QFrame):
    def __init__(self, game: OpenGame) -> None:
        super().__init__()
        self.setAccessibleName("Now")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setProperty("role", "card")
        self.game = game
        self.form: forms.Form[Any] | None = None
        self._forms: dict[type[Prompt], forms.Form[Any]] = {}
        self._caption = label(role="caption")
        self.headline = label(role="heading")
        self.rule = label(role="muted")
        self.back = button("", lambda: game.look_back(None))
        self.print = button(
            "Print the turn log", lambda: paper.preview_log(self, game), primary=True
        )
        self._form_slot = column()
        self._also = label("ALSO", "caption")
        self.others = Tiles(1.9)
        self.others.pressed.connect(self._open_other)
        self.notes = label(role="muted")
        inside = QWidget()
        inside.setLayout(
            column(
                *(self._caption, self.headline, self.rule, self._form_slot, self.back, self.print),
                *(self._also, self.others, self.notes, None),
                margin=8,
            )
        )
        self._area = scrolling(inside)
        self.setLayout(column(self._area, margin=2))
        game.focus_changed.connect(self._redraw)
        game.unit_chosen.connect(self._unit_chosen)
        self._redraw()

    def press_key(self, key: str) -> bool:
        return self.others.press_key(key) or bool(self.form and self.form.press_key(key))

    def _unit_chosen(self, unit: int) -> None:
        if self.form:
            self.form.choose_unit(unit)

    def _open_other(self, key: str) -> None:
        prompt = next(prompt for prompt in self.game.owed if prompt.key == key)
        if isinstance(prompt, Confirm) and not prompt.text:
            self.game.act(Answer(key))  # Its label says all that there is to say.
        else:
            self.game.open_prompt(prompt)

    def _redraw(self) -> None:
        game, prompt = self.game, self.game.focus
        headline, rule = self._words(prompt)
        if headline != self.headline.text():
            self._area.verticalScrollBar().setValue(0)
        show_text(self._caption, self._stage())
        show_text(self.headline, headline)
        show_text(self.rule, rule)
        self._show_form(prompt)
        self.back.setText("Back to the present" if game.past else "Never mind")
        self.back.setVisible(bool(game.past) or game.focus_unit is not None)
        self.print.setVisible(bool(game.state.result) and not game.past)
        others = [p for p in game.owed if p is not prompt and not isinstance(p, Remind)]
        self.others.show_faces(
            [
                Face(p.key, p.label, RESERVE_KEY * (p.key == "reserve down"), "due" * p.required)
                for p in others
            ],
            columns=1,
        )
        self._also.setVisible(bool(others))
        show_text(self.notes, self._notes())

    def _stage(self) -> str:
        state = self.game.state
        if self.game.past or state.result:
            return "THE PAST" if self.game.past else "RESULT"
        if state.turn:
            return "NOW"
        return f"SET-UP, STEP {agenda.step_index(state) + 1} OF {len(state.scenario.setup)}"

    def _words(self, prompt: Prompt | None) -> tuple[str, str]:
        state = self.game.state
        if self.game.past:
            when = f"turn {state.turn}" if state.turn else "the set-up"
            return f"Looking back at {when}.", "Nothing changes while you look."
        if state.result:
            score = state.result.score
            lines = [f"{working.ENDINGS[state.result.ending]}.", *working.working(state, score)]
            return f"{working.verdict(state, score)}.", "\n".join(lines)
        if prompt is None:
            who = "" if state.active is None else f"{words.who(state, state.active)}: "
            return words.sentence(f"{who}play on."), "Press End turn when it is over."
        rule = f"{prompt.rule} {ON_THE_MAP}" if isinstance(prompt, Place) else prompt.rule
        return prompt.text or prompt.label, rule

    def _notes(self) -> str:
        """The steps to come, or this turn's reminders."""
        state = self.game.state
        if not state.turn and not state.result:
            ahead = state.scenario.setup[agenda.step_index(state) + 1 :]
            titles = [step.title(state) for step in ahead[:3]] or ["Turn 1"]
            return f"Next: {' › '.join(titles)}"
        return "\n".join(f"• {p.text}" for p in self.game.owed if isinstance(p, Remind))

    def _show_form(self, prompt: Prompt | None) -> None:
        kind = type(prompt)
        if prompt and kind in FORMS and kind not in self._forms:
            self._forms[type(prompt)] = FORMS[type(prompt)](self.game)
            self._form_slot.addWidget(self._forms[type(prompt)])
        form = self._forms.get(type(prompt)) if prompt else None
        if self.form and self.form is not form:
            self.form.hide()
        self.form = form
        if form:
            form.show_prompt(prompt)
            form.show()
