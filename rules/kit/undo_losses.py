"""What each gang would lose by an undo, in words, from any ruleset's cards."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from rules.core import words
from rules.core.records import Battle, Fighter, Gang
from rules.core.values import Value
from rules.engine.game import Game
from rules.kit import battles, gear, roster

MOST_NAMED = 6


class Loss(Value, frozen=True):
    """Seat 0 is the campaign as a whole."""

    seat: int
    what: tuple[str, ...]


def losses(now: Game, then: Game, scopes: Collection[str]) -> list[Loss]:
    """Between the state as it is and as it would be, for the gangs in these scopes."""
    found = [Loss(0, tuple(_campaign(now, then)))]
    for gang in (gang for gang in now.gangs() if gang.scope in scopes):
        found.append(Loss(gang.seat, tuple(_gang(now, then, gang)) or ("Nothing that shows on its sheet.",)))
    return [loss for loss in found if loss.what]


def _campaign(now: Game, then: Game) -> Iterator[str]:
    turn = now.ruleset.words["turn"]
    if now.turn != then.turn:
        yield f"It goes back to {turn} {then.turn}." if then.turn else "It goes back to before the start."
    elif now.state.phase != then.state.phase:
        yield f"It goes back to an earlier part of {turn} {then.turn}."
    if (now.state.settings, now.state.house_rules) != (then.state.settings, then.state.house_rules):
        yield "Its settings and house rules go back to what they were."


def _gang(now: Game, then: Game, gang: Gang) -> Iterator[str]:
    seat, earlier = gang.seat, then.peek_gang(gang.seat)
    if earlier is None or _is_another(now, earlier, gang):
        yield f"The whole {now.ruleset.words['gang']}, with its {_size(now, seat)}."
        if earlier and earlier.status != "retired":
            yield f"{earlier.name} is back in its place, with {_size(then, seat)}."
            yield from _battles(now, then, seat)
        return
    if gang.status == "retired" and earlier.status != "retired":
        yield "It is back in the campaign."
    if earlier.name != gang.name:
        yield f"It is called {earlier.name} again."
    if (presence := then.seat(seat).presence) != now.seat(seat).presence:
        yield f"Its player is {'out' if presence == 'left' else presence} again."
    yield from _battles(now, then, seat)
    has, had = (_belongings(game, seat) for game in (now, then))
    for verb, things in (("Loses", has - had), ("Gets back", had - has)):
        if things:
            yield f"{verb} {_some(words.times(*thing) for thing in things.items())}."
    yield from _cards(now, then, seat)


def _is_another(game: Game, earlier: Gang, gang: Gang) -> bool:
    """A league gives the same gang a new roster for each round."""
    next_roster = "league" in game.ruleset.features and earlier.status != "retired"
    return earlier.key != gang.key and not next_roster


def _size(game: Game, seat: int) -> str:
    return words.count(len(roster.living(game, seat, Fighter)), game.ruleset.words["fighter"])


def _battles(now: Game, then: Game, seat: int) -> Iterator[str]:
    gone, reopened = [], []
    for battle in (battle for battle in now.everything(Battle) if seat in battle.seats):
        if (earlier := then.peek(Battle, battle.key, battle.key)) is None:
            gone.append(battles.title(now, battle))
        elif (earlier.status, earlier.outcome) != (battle.status, battle.outcome):
            reopened.append(f"{battles.title(now, battle)} goes back to {_STANDING[earlier.status]}.")
    if gone:
        yield f"Wipes out {_some(gone)}."
    yield from reopened


_STANDING = {
    "open": "being unplayed",
    "reported": "an unconfirmed report",
    "disputed": "being disputed",
    "settled": "its earlier result",
    "called-off": "being called off",
}


def _belongings(game: Game, seat: int) -> Counter[str]:
    things = Counter(game.ruleset.holdings(game, seat).values())
    things.update(fighter.name for fighter in roster.living(game, seat, Fighter))
    for item in gear.items(game, seat):
        things[item.name] += item.count
    return things


def _cards(now: Game, then: Game, seat: int) -> Iterator[str]:
    has, had = (game.ruleset.portrait(game, seat, ()) for game in (now, then))
    figures = {figure.label: figure.value for figure in had.figures}
    for figure in has.figures:
        if figures.get(figure.label, figure.value) != figure.value:
            yield f"{figure.label}: {figure.value} → {figures[figure.label]}."
    names = {fighter.key: fighter.name for fighter in now.scan(Fighter, seat)}
    earlier, changed = {likeness.key: likeness for likeness in had.fighters}, []
    for likeness in has.fighters:
        if (before := earlier.get(likeness.key, likeness)) != likeness:
            facts = [f"no {mark.name}" for mark in likeness.marks if mark not in before.marks]
            facts += [f"{mark.name} again" for mark in before.marks if mark not in likeness.marks]
            facts += [f"{stat.label} {stat.value}" for stat in before.stats if stat not in likeness.stats]
            changed.append(f"{names[likeness.key]} has {_some(facts)}.")
    yield from changed[:MOST_NAMED]
    altered = sum(
        then.peek(Fighter, each.key, seat) not in (None, each) for each in roster.living(now, seat, Fighter)
    )
    if (others := altered - len(changed[:MOST_NAMED])) > 0:
        whose = words.count(others, f"{'other ' * bool(changed)}{now.ruleset.words['fighter']}")
        yield f"The progress of {whose} is wound back."


def _some(names: Iterable[str]) -> str:
    listed = list(names)
    more = [f"{len(listed) - MOST_NAMED:,} more"] if len(listed) > MOST_NAMED else []
    return words.listing([*listed[:MOST_NAMED], *more])
