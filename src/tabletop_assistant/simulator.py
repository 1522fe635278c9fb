"""Plays whole games by random legal choices, through the referee as the window does."""

from collections.abc import Iterator
from random import Random
from typing import Final

from attrs import evolve

from tabletop_assistant.referee import Referee
from tabletop_assistant.rules import actions as a
from tabletop_assistant.rules import agenda
from tabletop_assistant.rules.curves import Point
from tabletop_assistant.rules.limits import nearest_legal, verdict
from tabletop_assistant.rules.prompts import (
    Choose,
    Command,
    Option,
    Pick,
    Place,
    Prompt,
    Remind,
    Tally,
)
from tabletop_assistant.rules.state import DESTROYED, ON_TABLE, Setup, State, Unit

LAST_TURN: Final = 99  # A game with no limit is called for time here.


class Stuck(Exception):
    """The scenario asks for something that has no legal answer."""


class RandomPlayers:
    def __init__(self, referee: Referee, chance: Random) -> None:
        self.referee = referee
        self.chance = chance
        # Games differ in who is winning and how bloodily, so that every ending turns up.
        self.danger = [chance.choice((0.0, 0.05, 0.15, 0.35)) for _ in (0, 1)]
        self.push = [chance.uniform(0.1, 0.9) for _ in (0, 1)]

    def play(self) -> None:
        while not self.referee.state.result:
            self.step()

    def step(self) -> None:
        """Plays a turn, or answers one prompt outside a turn."""
        if not agenda.in_play(self.referee.state):
            prompts = agenda.owed(self.referee.state)
            self.answer(self.chance.choice(prompts) if self.chance.random() < 0.2 else prompts[0])
            return
        for _ in range(self.chance.choice((0, 12, 200))):
            if not self._answer_something():
                break
        for action in self._fighting():
            self._act_in_turn(action)
        for _ in range(4):
            self._answer_something()
        self._act_in_turn(a.EndTurn() if self.referee.state.turn < LAST_TURN else a.EndGame())

    def _act_in_turn(self, action: a.Action) -> None:
        if agenda.in_play(self.referee.state):
            self.referee.act(action)

    def _answer_something(self) -> bool:
        state = self.referee.state
        prompts = [p for p in agenda.owed(state) if not isinstance(p, Remind)]
        # Ending the turn, or the game on ground taken since it began, is left for later.
        prompts = [p for p in prompts if p.required or p.label not in ("Keep orders", "Victory")]
        if not prompts or not agenda.in_play(state):
            return False
        self.answer(prompts[0] if self.chance.random() < 0.8 else self.chance.choice(prompts))
        return True

    def _fighting(self) -> Iterator[a.Action]:
        state = self.referee.state
        for unit in state.units.values():
            if self.referee.state.units[unit.id].status == ON_TABLE and "hidden" not in unit.tags:
                yield from self._fire_at(state, unit)
        state = self.referee.state
        for objective in state.objectives.values():
            for player in (0, 1):
                kinds = state.scenario.control.kinds
                able = any(
                    unit.status == ON_TABLE and (not kinds or unit.kind in kinds)
                    for unit in state.force(player)
                )
                present = player in objective.present
                if self.chance.random() < 0.4 or not able:
                    there = able and self.chance.random() < self.push[player]
                    if there != present:
                        yield a.SetPresence(objective.id, player, there)

    def _fire_at(self, state: State, unit: Unit) -> Iterator[a.Action]:
        roll = self.chance.random
        if roll() < self.danger[unit.player]:
            living = [i for i, team in enumerate(unit.teams) if not (team.destroyed or team.behind)]
            if len(living) > 1 and roll() < 0.4:
                yield a.SetTeam(unit.id, self.chance.choice(living), True, 0)
            else:
                yield a.SetStatus(unit.id, DESTROYED)
        elif roll() < 0.1 and state.active is None:
            yield a.SetMarker(unit.id, "pins", unit.marker("pins") + 1)
        elif roll() < 0.1 and agenda.in_play(self.referee.state):
            offers = agenda.offers(self.referee.state, self.referee.state.units[unit.id])
            if offers := [offer for offer in offers if offer.key not in ("set order", "unlose")]:
                self.answer(self.chance.choice(offers), unit.id)

    def answer(self, prompt: Prompt, offer_of: int | None = None) -> None:
        for attempt in range(30):
            answer = self._answer(prompt, a.Answer(prompt.key, offer_of), attempt)
            if not self.referee.act(answer):
                return
        if prompt.required:
            raise Stuck(f"there is no legal answer to “{prompt.text or prompt.label}”")

    def _legal(self, options: tuple[Option, ...]) -> str:
        return self.chance.choice([o for o in options if not o.breaches] or options).id

    def _answer(self, prompt: Prompt, blank: a.Answer, attempt: int) -> a.Answer:
        match prompt:
            case Choose() if not prompt.blind:
                return evolve(blank, choice=self._legal(prompt.options))
            case Command():
                unit = self.chance.choice(list(prompt.options))
                return evolve(blank, units=(unit,), choice=self._legal(prompt.options[unit]))
            case Pick():
                return evolve(blank, units=self._pick(prompt, attempt))
            case Tally():
                return evolve(blank, number=min(prompt.most, self.chance.randint(0, 4)))
            case Place():
                return evolve(blank, at=self._spot(prompt))
        return blank

    def _pick(self, pick: Pick, attempt: int) -> tuple[int, ...]:
        # What is asked at the end has already been played, so the record is the answer.
        if attempt > 20 or ("ending" in self.referee.state.tags and pick.label != "In the zone"):
            return pick.suggested
        most = len(pick.units) if pick.most is None else pick.most
        count = max(self.chance.randint(pick.least, most) for _ in range(1 + (not pick.least)))
        if pick.least and self.chance.random() < 0.7:
            count = pick.least
        return tuple(sorted(self.chance.sample(pick.units, count)))

    def _spot(self, place: Place) -> Point | None:
        length, width = self.referee.state.scenario.table
        for _ in range(200):
            spot = self.chance.uniform(0, length), self.chance.uniform(0, width)
            if not verdict(place.bounds, spot):
                return spot
        return nearest_legal(place.bounds, spot)


def play(setup: Setup, seed: str) -> Referee:
    """One whole game. The same seed gives the same game."""
    chance = Random(seed)
    referee = Referee.start(setup, lambda faces: chance.randint(1, faces), lambda: setup.started)
    RandomPlayers(referee, chance).play()
    return referee
