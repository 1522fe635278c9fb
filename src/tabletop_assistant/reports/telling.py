"""The words for each event."""

from functools import singledispatch
from typing import Final

from attrs import frozen

from tabletop_assistant.reports.rolls import tell_roll
from tabletop_assistant.reports.working import clock_time, headline, score_line, tally
from tabletop_assistant.rules import events as e
from tabletop_assistant.rules import words
from tabletop_assistant.rules.state import State, Unit
from tabletop_assistant.rules.steps.sides import arranging
from tabletop_assistant.rules.verdicts import explain


@frozen
class Told:
    """A sentence; or, with a subject, a heading that it is listed under."""

    text: str
    player: int | None = None
    units: tuple[int, ...] = ()
    subject: Unit | None = None
    kind: str = ""
    team: int | None = None  # The subject's team that it is about.


ASSIGNED: Final = {
    "deployed": "Deployed",
    "aside": "Set aside to deploy later",
    "first_wave": "First wave",
    "reserve": "In reserve",
    "ambush": "Held in ambush",
    "yes": "Outflanking",
}
# By tag and cause. {value} is the tag's value, and {other} the unit that it names.
TAGS: Final = {
    ("order", "ordered"): "{Value} order",
    ("order", "failed"): "Down, after a failed test",
    ("order", "fubar"): "{Value} order, after a FUBAR",
    ("order", "under_fire"): "Down, under fire",
    ("order", "sprung"): "Ambush sprung, now Fire",
    ("order", e.CORRECTION): "Correction, order set to {Value}",
    ("no order", e.CORRECTION): "Correction, order die back in the bag",
    ("keep", "kept"): "Staying on {Value} next turn",
    ("led by", "led"): "Activated by {other}",
    ("carrier", "mounted"): "Aboard {other}",
    ("carrier", "joined"): "Waiting in reserve with {other}",
    ("carrier", "dismounted"): "Dismounted",
    ("flank", "revealed"): "Outflanking by their {value}",
    ("exited", "exited"): "Left the table",
    ("hidden", "sprung"): "Placed from ambush",
    ("hidden", "hid"): "Back in ambush",
    ("arriving", "called"): "Called from reserve",
    ("entered by", "arrived"): "Arrived from reserve by {place}",
}
MOVES: Final = {
    "entered": "Entered the table",
    "must_enter": "Entered with the first wave",
    "carried": "Came on with {other}",
    "lost": "Destroyed",
    "routed": "Routed by pins, and destroyed",
    "broke": "Destroyed by the failed test",
    "wiped_out": "Destroyed to the last team",
    "returned": "Set up afresh at full strength",
}
TEAMS: Final = {
    "lost": "Destroyed",
    e.CORRECTION: "Correction, not destroyed",
    "bailed": "Bailed out",
    "left_behind": "Left off the table, bailed out",
    "followed": "Followed on by {place}",
}
REMARKS: Final = {
    "lacks_units": "Ruling: the {side} force lacks the required units, and deploys what it has.",
    "on_terrain": "The players confirm that {objective} is on a terrain feature.",
    "no_terrain": "Ruling: no legal spot is on a terrain feature, so {objective} need not be.",
    "crowded": "Ruling: no spot was left that keeps every limit, so {objective} may stand nearer "
    "to the others.",
    "sure_reserve": "{side}: every die failed, but with this many one platoon arrives anyway.",
    "combined_arms": "Combined Arms Bombardment ({side}): each platoon is Pinned Down and each "
    "tank Bailed Out, with {about} of each marker.",
    "reminder": "{about}: done.",
}


def _of(state: State, unit: Unit, heading: str, kind: str = "", team: int | None = None) -> Told:
    text = f"{heading} ({words.side(state, unit.player)})"
    return Told(text, unit.player, (unit.id,), unit, kind, team)


def _about(state: State, unit: Unit, heading: str, detail: str, kind: str) -> Told:
    text = f"{heading} ({words.side(state, unit.player)}): {detail}."
    return Told(text, unit.player, (unit.id,), kind=kind)


def _where_deployed(state: State, unit: Unit) -> str:
    """Said only where the side has several zones."""
    zones = [
        zone.name
        for zone in state.scenario.zones
        if zone.purpose == "deployment" and unit.player in state.players_of(zone.side)
    ]
    if len(zones) < 2 or unit.tags.get("zone") not in zones:
        return ""
    return f" {words.zone(state, unit.tags['zone'], unit.player)}"


def _correction(cause: str) -> str:
    return "correction" if cause == e.CORRECTION else ""


def tell(state: State, event: e.Event, undone: bool = False) -> Told | None:
    """The event as told in the state just before it, or None for bookkeeping."""
    if getattr(event, "cause", None) == e.QUIET and not isinstance(event, e.TurnBegan):
        return None
    if undone and isinstance(event, e.TagSet) and event.cause == "revealed":
        return _of(state, state.units[event.unit or 0], "Outflanking side revealed")
    return _tell(event, state)


@singledispatch
def _tell(event: object, state: State) -> Told | None:
    return None


@_tell.register
def _(event: e.Rolled, state: State) -> Told:
    return Told(tell_roll(state, event), event.player, (event.unit,) if event.unit else ())


@_tell.register
def _(event: e.PlayerSet, state: State) -> Told:
    who, to = words.who(state, event.player), event.to
    other = state.players[1 - event.player].name
    rest = next((side for side in state.scenario.sides if side != to.side), "")
    takes = words.verb(state, event.player, "takes", "take")
    text = {
        "side": f"{who} chooses to be {words.role(to.side)}; {other} is {words.role(rest)}.",
        "quarter": f"{who} {takes} the {words.direction(state, to.quarter)} quarter.",
        "edge": f"{who} {takes} the {words.direction(state, to.edge)} table edge.",
    }
    return Told(
        text.get(event.cause, f"{state.players[event.player].name} is now called {to.name}."),
        event.player,
    )


@_tell.register
def _(event: e.TagSet, state: State) -> Told | None:
    if event.unit is None:
        player = int(event.value)
        how = "Drawn from the bag" if event.cause == "drawn" else "Out of the real bag"
        return Told(f"{how}: {words.possessive(words.side(state, player))} die.", player)
    unit = state.units[event.unit]
    if event.cause == "assigned":
        where = _where_deployed(state, unit) if event.value == "deployed" else ""
        return _of(state, unit, ASSIGNED[event.value] + where)
    other = state.units.get(int(event.value)) if event.value.isdecimal() else None
    tag = "no order" if (event.tag, event.value) == ("order", "") else event.tag
    heading = TAGS[tag, event.cause].format(
        value=event.value,
        Value=event.value.capitalize(),
        other=other and other.name,
        place=tag == "entered by" and words.place(state, event.value),
    )
    return _of(state, unit, heading, kind=_correction(event.cause))


@_tell.register
def _(event: e.SecretSet, state: State) -> Told | None:
    unit = state.units[event.unit]
    return _of(state, unit, "Outflanking side entered in secret") if event.value else None


@_tell.register
def _(event: e.MarkerSet, state: State) -> Told | None:
    if event.unit is None:
        _, player, name = event.marker.split(" ", 2)
        return Told(f"{words.side(state, int(player))}, {name}: {event.count}.", int(player))
    unit = state.units[event.unit]
    if event.count == unit.marker(event.marker):
        return None
    noun = {"pins": "Pins", "pinned": "Pinned Down markers"}.get(event.marker, event.marker)
    change = f"{noun} go from {unit.marker(event.marker)} to {event.count}"
    plain = {("pinned", 1): "Pinned Down", ("rallied", 0): "Rallied"}
    return _of(state, unit, plain.get((event.cause, event.count), change))


@_tell.register
def _(event: e.UnitAdded, state: State) -> Told:
    profile, side = event.profile, words.side(state, event.player)
    text = f"Added ({side}): {profile.name}, {profile.quality} {profile.kind}."
    return Told(text, event.player, (event.unit,), kind="correction")


@_tell.register
def _(event: e.UnitEdited, state: State) -> Told:
    unit, to = state.units[event.unit], event.profile
    name = "" if to.name == unit.name else f"{to.name}, "
    teams = f", {words.counted(to.teams, 'team')}" * (to.teams != unit.profile.teams)
    change = f"{unit.name} is now {name}{to.quality} {to.kind}{teams}"
    return _about(state, unit, "Changed", change, "correction")


@_tell.register
def _(event: e.UnitRemoved, state: State) -> Told:
    return _of(state, state.units[event.unit], "Removed from the army", kind="correction")


@_tell.register
def _(event: e.UnitMoved, state: State) -> Told | None:
    unit, where = state.units[event.unit], event.status.replace("_", " the ")
    if event.cause == e.CORRECTION:
        undoes = event.times_destroyed < unit.times_destroyed
        heading = f"Correction, {'a loss taken back and ' * undoes}{where}"
        return _of(state, unit, heading, kind="correction")
    if event.cause == "wiped_out" and len(unit.teams) == 1:
        return None  # The loss of its one team has said it.
    carrier = state.units.get(unit.carrier or 0)
    heading = MOVES.get(event.cause, f"Reported {where}").format(other=carrier and carrier.name)
    return _of(state, unit, heading)


@_tell.register
def _(event: e.TeamSet, state: State) -> Told | None:
    unit, team = state.units[event.unit], event.to
    if team == unit.teams[event.team]:
        return None
    if event.cause in TEAMS:
        edge = words.place(state, unit.tags.get("entered by", "table edge"))
        heading = TEAMS[event.cause].format(place=edge)
    elif event.cause == "remounted" and not team.bailed:
        heading = "Remounted"
    else:
        heading = f"Bailed Out markers go from {unit.teams[event.team].bailed} to {team.bailed}"
    return _of(state, unit, heading, _correction(event.cause), event.team)


@_tell.register
def _(event: e.TokenSet, state: State) -> Told:
    unit = state.units[event.unit]
    where = words.spot(state, event.at) if event.at else "taken off the map"
    return _about(state, unit, "Token", f"{unit.name}, {where}", "map")


@_tell.register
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


@_tell.register
def _(event: e.ObjectiveRemoved, state: State) -> Told:
    return Told(f"{words.sentence(words.objective(state, event.objective))} is removed.")


@_tell.register
def _(event: e.ObjectiveTaken, state: State) -> Told:
    name = words.objective(state, event.objective)
    return Told(
        f"{words.sentence(name)} is taken by {words.who(state, event.player)}.", event.player
    )


@_tell.register
def _(event: e.PresenceSet, state: State) -> Told:
    has = "no longer " * (not event.present) + words.verb(state, event.player, "has", "have")
    name = words.objective(state, event.objective)
    return Told(f"{words.side(state, event.player)} {has} troops at {name}.", event.player)


@_tell.register
def _(event: e.FeatureSet, state: State) -> Told:
    feature = event.feature
    name = f"{feature.kind} “{feature.name}”" if feature.name else feature.kind
    verb = "changed" if feature.id in state.features else "added"
    return Told(f"Map: {name} {verb}, {words.spot(state, feature.at)}.", kind="map")


@_tell.register
def _(event: e.FeatureRemoved, state: State) -> Told:
    feature = state.features[event.feature]
    return Told(f"Map: {feature.name or feature.kind} removed.", kind="map")


@_tell.register
def _(event: e.LandmarkMoved, state: State) -> Told:
    verb = "moved" if event.points else "put back"
    return Told(f"Map: {event.landmark} {verb}.", kind="map" if arranging(state) else "correction")


@_tell.register
def _(event: e.ZoneDrawn, state: State) -> Told:
    zone = event.zone
    whose = "the" if zone.player is None else words.possessive(words.side(state, zone.player))
    how = "as the players drew it" if zone.corners else "no longer as the players drew it"
    return Told(f"House rule: {whose} {zone.name} zone is {how}.", zone.player, kind="override")


@_tell.register
def _(event: e.PointsScored, state: State) -> Told:
    return Told(score_line(state, event.line), event.line.player)


@_tell.register
def _(event: e.TurnBegan, state: State) -> Told:
    whose = "" if event.player is None else f" ({words.side(state, event.player)})"
    if event.cause:
        return Told(f"Correction: it is turn {event.turn}{whose}.", event.player, kind="correction")
    return Told(f"Turn {event.turn} begins{whose}.", event.player, kind="turn")


@_tell.register
def _(event: e.TurnEnded, state: State) -> Told:
    whose = "" if state.active is None else f" ({words.side(state, state.active)})"
    text = f"Turn {state.turn} ends{whose}. As it stands: {tally(state, event.points)}."
    return Told(text, state.active, kind="turn")


@_tell.register
def _(event: e.GameEnded, state: State) -> Told:
    return Told(headline(state, event.result), event.result.score.winner, kind="result")


@_tell.register
def _(event: e.ClockSet, state: State) -> Told:
    spent = event.clock.spent
    each = ", ".join(f"{words.side(state, p)} {clock_time(spent[p])}" for p in (0, 1))
    return Told(f"Clock {event.cause} at {clock_time(sum(spent))} ({each}).")


@_tell.register
def _(event: e.Noted, state: State) -> Told:
    return Told(f"Note: {event.text}", kind="note")


@_tell.register
def _(event: e.Remarked, state: State) -> Told:
    side = "" if event.player is None else words.side(state, event.player)
    objective = words.objective(state, event.about)
    text = REMARKS[event.remark].format(side=side, about=event.about, objective=objective)
    return Told(text, event.player, kind="ruling" if text.startswith("Ruling") else "")


@_tell.register
def _(event: e.Overruled, state: State) -> Told:
    reasons = " ".join(explain(state, breach) for breach in event.breaches)
    return Told(f"The players overrule the referee: {reasons}", kind="override")
