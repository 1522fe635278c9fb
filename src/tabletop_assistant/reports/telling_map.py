"""The words for what happens to objectives and the map."""

from functools import singledispatch

from tabletop_assistant.reports.told import Told
from tabletop_assistant.rules import events as e
from tabletop_assistant.rules import words
from tabletop_assistant.rules.state import State
from tabletop_assistant.rules.steps.sides import arranging


@singledispatch
def tell_of_map(event: object, state: State) -> Told | None:
    return None


@tell_of_map.register
def _(event: e.ObjectivePlaced, state: State) -> Told:
    name, where = words.objective(state, event.objective), words.spot(state, event.at)
    if event.player is not None:
        who = words.who(state, event.player)
        places = words.verb(state, event.player, "places", "place")
        name = "their objective" if event.objective == state.players[event.player].side else name
        comma = "," * name[-1].isdecimal()
        return Told(f"{who} {places} {name}{comma} {where}.", event.player)
    verb = "scatters to" if event.cause == "scattered" else "is moved to"
    kind = {"moved": "correction", "layout": "map"}.get(event.cause, "")
    return Told(f"{words.sentence(name)} {verb} {where}.", kind=kind)


@tell_of_map.register
def _(event: e.ObjectiveRemoved, state: State) -> Told:
    return Told(f"{words.sentence(words.objective(state, event.objective))} is removed.")


@tell_of_map.register
def _(event: e.ObjectiveTaken, state: State) -> Told:
    name = words.objective(state, event.objective)
    return Told(
        f"{words.sentence(name)} is taken by {words.who(state, event.player)}.", event.player
    )


@tell_of_map.register
def _(event: e.PresenceSet, state: State) -> Told:
    has = "no longer " * (not event.present) + words.verb(state, event.player, "has", "have")
    name = words.objective(state, event.objective)
    return Told(f"{words.side(state, event.player)} {has} troops at {name}.", event.player)


@tell_of_map.register
def _(event: e.FeatureSet, state: State) -> Told:
    feature = event.feature
    name = f"{feature.kind} “{feature.name}”" if feature.name else feature.kind
    verb = "changed" if feature.id in state.features else "added"
    return Told(f"Map: {name} {verb}, {words.spot(state, feature.at)}.", kind="map")


@tell_of_map.register
def _(event: e.FeatureRemoved, state: State) -> Told:
    feature = state.features[event.feature]
    return Told(f"Map: {feature.name or feature.kind} removed.", kind="map")


@tell_of_map.register
def _(event: e.LandmarkMoved, state: State) -> Told:
    verb = "moved" if event.points else "put back"
    return Told(f"Map: {event.landmark} {verb}.", kind="map" if arranging(state) else "correction")


@tell_of_map.register
def _(event: e.ZoneDrawn, state: State) -> Told:
    zone = event.zone
    whose = "the" if zone.player is None else words.possessive(words.side(state, zone.player))
    how = "as the players drew it" if zone.corners else "no longer as the players drew it"
    return Told(f"House rule: {whose} {zone.name} zone is {how}.", zone.player, kind="override")
