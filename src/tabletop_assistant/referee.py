"""One open game. Every action goes through here: check, decide, commit, apply."""

import os
import random
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tabletop_assistant.files import FileProblem
from tabletop_assistant.rules import engine
from tabletop_assistant.rules.actions import Action
from tabletop_assistant.rules.findings import Breach, Finding
from tabletop_assistant.rules.frozen import evolve
from tabletop_assistant.rules.history import START, History, Move
from tabletop_assistant.rules.scoring.standing import standing
from tabletop_assistant.rules.secrets import public
from tabletop_assistant.rules.state import Setup, State, Voice
from tabletop_assistant.rules.throwing import Dice
from tabletop_assistant.storage import games
from tabletop_assistant.storage.database import Damaged
from tabletop_assistant.storage.game_file import GameFile, Superseded
from tabletop_assistant.storage.games import Summary
from tabletop_assistant.storage.salvage import salvage

OPENING = 1  # The move that starts every game. Nobody made it, so nobody can undo it.


def fair_dice(faces: int) -> int:
    return random.SystemRandom().randint(1, faces)


def _summary(state: State) -> Summary:
    first, second = state.players
    score = state.result.score if state.result else standing(state)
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


def _what_is_missing(lost: int | None, turn: int) -> str:
    reached = f"It goes as far as {f'turn {turn}' if turn else 'the set-up'}"
    if lost is None:
        return f"{reached}; whatever came later is missing."
    if lost == 0:
        return "Every action was recovered."
    return f"{reached}; the last {'action is' if lost == 1 else f'{lost} actions are'} missing."


class Referee:
    def __init__(
        self, history: History, dice: Dice = fair_dice, clock: Callable[[], float] = time.time
    ) -> None:
        self.history = history
        self.voice = Voice()
        self.file: GameFile | None = None
        self.unsaved: FileProblem | None = None  # Why the game is in memory only, if it is.
        self.notice = ""  # News of the game's file that the players have yet to read.
        self._dice = dice
        self._clock = clock
        self._transaction = ExitStack()  # Holds a save while the disk is at work on it.
        self._overlapping = False

    @classmethod
    def start(
        cls, setup: Setup, dice: Dice = fair_dice, clock: Callable[[], float] = time.time
    ) -> "Referee":
        """A new game, in memory until `save_as`."""
        history = History(setup)
        events = tuple(engine.opening_events(history.state()))
        history.add(Move(OPENING, START, events, round(setup.started, 3)))
        return cls(history, dice, clock)

    @classmethod
    def begin(cls, setup: Setup, dice: Dice = fair_dice) -> "Referee":
        """A new game, saved in the games folder. If it cannot be, `unsaved` says why."""
        referee = cls.start(setup, dice)
        referee.try_saving()
        return referee

    @classmethod
    def open(cls, path: Path, dice: Dice = fair_dice) -> "Referee":
        """Writes nothing until something is done in the game."""
        file, history = GameFile.open(path)
        referee = cls(history, dice)
        referee.file = file
        return referee

    @classmethod
    def open_or_recover(cls, path: Path) -> "Referee":
        """Opens a game to play on. A damaged one opens as a copy, and `notice` says so."""
        try:
            referee = cls.open(path)
        except Damaged:
            history, lost = salvage(path)
            referee = cls(history) if history.moves else cls.start(history.setup)
            referee._save_in_folder(f"{path.stem}-recovered")
            referee.notice = (
                f"{path.name} is damaged or cut off, so this is a copy of what could be read. "
                f"{_what_is_missing(lost, referee.state.turn)} The original is untouched."
            )
        else:
            games.keep_listed(path)
        return referee

    @property
    def state(self) -> State:
        """What may be shown."""
        return self.state_at(self.history.head)

    def state_at(self, move: int) -> State:
        state = public(self.history.state(move))
        return state if state.voice == self.voice else evolve(state, voice=self.voice)

    def check(self, action: Action) -> list[Finding]:
        return engine.check(self.state, action)

    def act(self, action: Action, overrule: bool = False) -> list[Finding]:
        """Carries the action out, or returns why not. Overruling lets breaches through."""
        findings = self.check(action)
        breaches = [finding for finding in findings if isinstance(finding, Breach)]
        if findings and not (overrule and len(breaches) == len(findings)):
            return findings
        history, now = self.history, round(self._clock(), 3)  # As exact as the file keeps it.
        events = tuple(engine.decide(history.state(), action, self._dice, now, breaches))
        move = Move(len(history.moves) + 1, history.head, events, now)
        # Every rule runs before anything changes, so a fault in one leaves the game as it was.
        after = history.outcome(move)
        summary = _summary(after) if self._is_kept else None
        history.add(move, after)
        if summary:
            self._commit(summary)
        return []

    @property
    def can_undo(self) -> bool:
        return self.history.head > OPENING

    @property
    def can_redo(self) -> bool:
        return self.history.redo_target() is not None

    def undo(self) -> None:
        if self.can_undo:
            self._go_to(self.history.moves[self.history.head].parent, self.history.tip)

    def redo(self) -> None:
        if (move := self.history.redo_target()) is not None:
            self._go_to(move, self.history.tip)

    def restore(self, move: int) -> None:
        """Goes to the end of a line of play that was undone and left."""
        self._go_to(move, move)

    def _go_to(self, head: int, tip: int) -> None:
        summary = _summary(self.history.state(head))
        self.history.head, self.history.tip = head, tip
        if self._is_kept:
            self._commit(summary)

    def save_as(self, path: Path) -> None:
        """Writes the whole game to that file, replacing any, and keeps it there from now on."""
        self.file = GameFile.create(path, self.history, _summary(self.history.state()))
        self.unsaved = None

    def let_go(self) -> None:
        """Closes the game's file, so that its disk can be ejected, until the next action."""
        if self.file:
            self.file.close()

    def try_saving(self) -> None:
        """Saves what is unsaved, making the file anew if it is gone. See `unsaved` afterwards."""
        if self.file and not os.path.lexists(self.file.path):
            self._save_in_folder(self.file.path.stem, self.file.path.parent)
        else:
            self._commit(_summary(self.history.state()))

    @contextmanager
    def overlapping(self) -> Iterator[None]:
        """Lets the block go on while the disk is at work. Its actions are saved when it ends."""
        outer, self._overlapping = self._overlapping, True
        try:
            yield
        finally:
            self._overlapping = outer
            self._finish_saving()

    @property
    def _is_kept(self) -> bool:
        return bool(self.file or self.unsaved)

    def _commit(self, summary: Summary) -> None:
        self._finish_saving()
        if self.file is None:
            self._save_in_folder(games.title(self.history.setup.scenario.id))
            return
        with self._coping():
            self._transaction.enter_context(self._saving(self.file, summary))
        if not self._overlapping:
            self._finish_saving()

    @contextmanager
    def _saving(self, file: GameFile, summary: Summary) -> Iterator[None]:
        try:
            with file.saving(self.history, summary):
                yield
        except Exception:
            self.unsaved = FileProblem(file.path, "the program failed to save it.")
            raise
        self.unsaved = None

    def _finish_saving(self) -> None:
        with self._coping():
            self._transaction.close()

    @contextmanager
    def _coping(self) -> Iterator[None]:
        """If the file fails, the game goes on in a copy or in memory."""
        try:
            yield
        except Superseded as problem:
            old = Path(problem.file)
            self._save_in_folder(f"{old.stem}-copy")
            if self.file and not self.unsaved:
                self.notice = (
                    f"{old.name}: {problem.cause} "
                    f"This game goes on in a file of its own, {self.file.path.name}."
                )
        except FileProblem as problem:
            self.unsaved = problem

    def _save_in_folder(self, stem: str, folder: Path | None = None) -> None:
        """Under a name that no other file has."""
        summary = _summary(self.history.state())
        try:
            paths = games.free_paths(stem, folder)
            self.file = GameFile.create(next(paths), self.history, summary, others=paths)
            self.unsaved = None
            games.keep_listed(self.file.path)
        except FileProblem as problem:
            self.unsaved = problem
