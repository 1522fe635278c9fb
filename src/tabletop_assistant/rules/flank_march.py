"""Further table edges that open to a side's reserves as the game goes on."""

from collections.abc import Iterator
from typing import ClassVar

from tabletop_assistant.rules import ground, words
from tabletop_assistant.rules.entries import entry_by
from tabletop_assistant.rules.frozen import frozen
from tabletop_assistant.rules.prompts import START_OF_TURN, Item, Remind
from tabletop_assistant.rules.rule import Entry, Rule
from tabletop_assistant.rules.scenario import EDGES, PlaceName, Side, Turn
from tabletop_assistant.rules.state import State


@frozen
class FlankMarch(Rule):
    tag: ClassVar = "flank march"
    side: Side
    edges: tuple[PlaceName, ...] = ()  # Empty: the two that meet the side's own.
    from_turn: Turn = Turn(3)

    def describe(self, state: State) -> str:
        named = words.listed((words.place(state, edge) for edge in self.edges), "or")
        return (
            f"From turn {self.from_turn}, reserves of {words.role(self.side)} may also enter by "
            f"{named if self.edges else 'either flank edge'}."
        )

    def in_turn(self, state: State) -> Iterator[Item]:
        concerned = state.active in (None, *state.players_of(self.side))
        if state.turn == self.from_turn and concerned:
            yield Remind(
                key=f"{self.tag} {state.scenario.special.index(self)}",
                label="Flank march",
                text=self.describe(state),
                rank=START_OF_TURN,
            )

    def entries(self, state: State) -> Iterator[Entry]:
        for player in state.players_of(self.side) if state.turn >= self.from_turn else ():
            own = state.players[player].edge or "near"
            flanks = [f"{edge} edge" for edge in EDGES if edge not in (own, ground.opposite(own))]
            for name in self.edges or flanks:
                yield from entry_by(state, player, name)
