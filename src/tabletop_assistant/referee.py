"""One open game. Every action goes through here: check, decide, commit, apply."""

import random
import time
from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from tabletop_assistant.files import FileProblem
from tabletop_assistant.rules import engine
from tabletop_assistant.rules.actions import Action
from tabletop_assistant.rules.findings import Breach, Finding
from tabletop_assistant.rules.history import START, History, Move
from tabletop_assistant.rules.scoring.standing import standing
from tabletop_assistant.rules.secrets import public
from tabletop_assistant.rules.state import Setup, State, Voice
from tabletop_assistant.rules.throwing import Dice
from tabletop_assistant.storage.game_file import GameFile
from tabletop_assistant.storage.games import Summary

OPENING = 1  # The move that starts every game. Nobody made it, so nobody can undo it.


def fair_dice(faces: int) -> int:
    return random.SystemRandom().randint(1, faces)


class Referee:
    def __init__(
        self, history: History, dice: Dice = fair_dice, clock: Callable[[], float] = time.time
    ) -> None:
        self.history = history
        self.voice = Voice()
        self.file: GameFile | None = None
        self.unsaved: FileProblem | None = None  # Why the game is in memory only, if it is.
        self._dice = dice
        self._clock = clock

    @classmethod
    def start(
        cls, setup: Setup, dice: Dice = fair_dice, clock: Callable[[], float] = time.time
    ) -> "Referee":
        """A new game, in memory until `save_as`."""
        history = History(setup)
        events = tuple(engine.opening_events(history.state()))
        history.add(Move(OPENING, START, events, setup.started))
        return cls(history, dice, clock)

    @classmethod
    def open(cls, path: Path, dice: Dice = fair_dice) -> "Referee":
        file, history = GameFile.open(path)
        referee = cls(history, dice)
        referee.file = file
        return referee

    @property
    def state(self) -> State:
        """What may be shown."""
        return self.state_at(self.history.head)

    def state_at(self, move: int) -> State:
        return evolve(public(self.history.state(move)), voice=self.voice)

    def check(self, action: Action) -> list[Finding]:
        return engine.check(self.state, action)

    def act(self, action: Action, overrule: bool = False) -> list[Finding]:
        """Carries the action out, or returns why not. Overruling lets breaches through."""
        findings = self.check(action)
        breaches = [finding for finding in findings if isinstance(finding, Breach)]
        if findings and not (overrule and len(breaches) == len(findings)):
            return findings
        history, now = self.history, self._clock()
        events = engine.decide(history.state(), action, self._dice, now, breaches)
        history.add(Move(len(history.moves) + 1, history.head, tuple(events), now))
        self._commit()
        return []

    @property
    def can_undo(self) -> bool:
        return self.history.head > OPENING

    @property
    def can_redo(self) -> bool:
        return self.history.redo_target() is not None

    def undo(self) -> None:
        if self.can_undo:
            self.history.head = self.history.moves[self.history.head].parent
            self._commit()

    def redo(self) -> None:
        if (move := self.history.redo_target()) is not None:
            self.history.head = move
            self._commit()

    def restore(self, move: int) -> None:
        """Goes to the end of a line of play that was undone and left."""
        self.history.head = self.history.tip = move
        self._commit()

    def save_as(self, path: Path) -> None:
        """Writes the whole game to a new file, and keeps it there from now on."""
        self.file = GameFile.create(path, self.history, self._summary())
        self.unsaved = None

    def _commit(self) -> None:
        if self.file:
            try:
                self.file.save(self.history, self._summary())
                self.unsaved = None
            except FileProblem as problem:
                self.unsaved = problem

    def _summary(self) -> Summary:
        state = self.history.state()
        first, second = state.players
        score = standing(state)
        return Summary(
            state.scenario.name,
            (first.name, second.name),
            (first.side, second.side),
            state.turn,
            score.points,
            state.result.ending if state.result else "",
            score.winner if state.result else None,
            state.setup.started,
        )
