"""Giving and taking things, and moving counters, each with its line in the log."""

from bisect import bisect_right
from collections.abc import Mapping

from rules.core import words
from rules.core.offers import refusal
from rules.core.records import Item, Modifier
from rules.core.values import replace
from rules.game_files.band import Member, band_of
from rules.game_files.book import Game
from rules.game_files.format.catalogue import Ware
from rules.game_files.format.document import Track, named
from rules.game_files.format.language import LARGEST
from rules.game_files.roster import fighters, limits
from rules.game_files.scope import Scope
from rules.kit import gear, roster

MOST_OF_A_THING = 999
MOST_MODIFIERS = MOST_HOLDINGS = 300


def require_carriable(game: Game, member: Member, *items: Item) -> None:
    band, after = band_of(game, member.fighter.seat), member.changed(items=[*member.items, *items])
    limits.require_allowed(game, band, band.having(after), after)


def can_have(scope: Scope, ware: Ware) -> bool:
    """Whether an ability or a holding would be new, or may be repeated, and any thing's `needs` holds."""
    holder = scope.focus.member if ware.shelf == "abilities" else scope.band
    if holder is None or (ware.shelf != "gear" and ware.id in holder.marks and not ware.entry.repeats):
        return False
    return scope.about(ware).holds(ware.entry.needs)


def store(game: Game, seat: int, ware: Ware, count: int, paid: int) -> None:
    gear.give(game, seat, gear=ware.id, name=ware.name, count=count, paid=paid, priced=ware.price)


def give(
    game: Game, seat: int, member: Member | None, ware: Ware, times: int = 1, paid: int = 0, note: str = ""
) -> None:
    """Gear goes to the fighter if there is one who can carry it, and otherwise to the stores."""
    times, stores = min(times, MOST_OF_A_THING), game.ruleset.words["stores"]
    what = words.times(ware.name, times)
    if ware.shelf == "holdings":
        game.change_gang(seat, holdings=(*game.gang(seat).holdings, *[ware.id] * times)[:MOST_HOLDINGS])
        told = f"{game.name(seat)} gains {what}."
    elif ware.shelf == "abilities":
        assert member
        fighter, modifier = member.fighter, fighters.modifier_of(ware, note)
        for _ in range(min(times, MOST_MODIFIERS - len(fighter.modifiers))):
            fighter = roster.modify(game, fighter, modifier)
        told = f"{fighter.name}: {words.times(modifier.name, times)}."
    else:
        item = member and fighters.item_of(ware, member.fighter, paid=paid)
        item = item and replace(item, count=item.count * times)
        if member and item and not refusal(require_carriable, game, member, item):
            gear.place(game, item)
            told = f"{member.fighter.name} takes {what}."
        else:
            store(game, seat, ware, times, paid)
            told = f"{what} for the {stores} of {game.name(seat)}."
    if not ware.type.hidden:
        advance = ware.shelf == "abilities" and ware.type.tone == "good"
        game.say(told, seat, tone=ware.type.tone, event="fighter-advanced" if advance else "")


def changes_in_words(game: Game, changes: Mapping[str, int]) -> str:
    labels = game.book.stat_labels
    return ", ".join(f"{labels.get(id, id)} {change:+}" for id, change in changes.items()).replace("-", "−")


def modify(game: Game, member: Member, name: str, changes: dict[str, int], type_id: str = "") -> None:
    file, figures = game.book.file, changes_in_words(game, changes)
    gains = (change * (-1 if file.stats[id].better == "lower" else 1) for id, change in changes.items())
    tone = file.types[type_id].tone if type_id else "" if not changes else "good" if sum(gains) > 0 else "bad"
    source = game.book.names[type_id] if type_id else "Change"
    modifier = Modifier(id=type_id, name=name or figures, source=source, tone=tone, changes=changes)
    if len(member.fighter.modifiers) < MOST_MODIFIERS:
        roster.modify(game, member.fighter, modifier)
        told = ", ".join(dict.fromkeys(filter(None, [name, figures])))
        game.say(f"{member.fighter.name}: {told}.", member.fighter.seat, tone=tone)


def take(game: Game, seat: int, member: Member | None, what: str | Item, most: int, to_seat: int = 0) -> None:
    """One stack, or whatever has a tag: from a fighter, so many for each model, or else from the gang."""
    held = (member or band_of(game, seat)).held
    stacks = (
        [item for ware, _, item in held if item and what in ware.marks] if isinstance(what, str) else [what]
    )
    names = _take_gear(game, stacks, most * (member.fighter.models if member else 1), to_seat)
    if isinstance(what, str) and not to_seat:
        names += (
            _take_abilities(game, member, what, most) if member else _take_holdings(game, seat, what, most)
        )
    if names:
        who, stores = member.fighter.name if member else game.name(seat), game.ruleset.words["stores"]
        where = f" to the {stores} of {game.name(to_seat)}" * bool(to_seat)
        game.say(f"{who} {'gives' if to_seat else 'loses'} {words.listing(names)}{where}.", seat)


def _take_abilities(game: Game, member: Member, tag: str, most: int) -> list[str]:
    """The latest first. Gives the names of those that are not hidden."""
    wares = game.book.wares
    alike = [
        each
        for each in reversed(member.fighter.modifiers)
        if tag in (wares[each.id].marks if each.id in wares else [each.id])
    ][: max(most, 0)]
    roster.unmodify(game, member.fighter, alike.__contains__)
    return [each.name for each in alike if not (each.id in wares and wares[each.id].type.hidden)]


def _take_holdings(game: Game, seat: int, tag: str, most: int) -> list[str]:
    kept, taken = [], list[Ware]()
    for ware in map(game.book.wares.__getitem__, game.gang(seat).holdings):
        if tag in ware.marks and len(taken) < most:
            taken.append(ware)
        else:
            kept.append(ware.id)
    if taken:
        game.change_gang(seat, holdings=tuple(kept))
    return [ware.name for ware in taken if not ware.type.hidden]


def _take_gear(game: Game, items: list[Item], most: int, to_seat: int = 0) -> list[str]:
    """It is lost, unless it goes to the stores of a seat."""
    names = []
    for item in items:
        if not item.fixed and (taken := min(most, item.count)) > 0:
            most -= taken
            names.append(words.times(item.name, taken))
            if to_seat:
                gear.hand_over(game, item, to_seat, taken)
            else:
                gear.use_up(game, item, taken)
    return names


def track_for(scope: Scope, counter: str) -> Track | None:
    return next((track for track in scope.book.counters[counter].tracks if scope.holds(track.test)), None)


def counters_of(scope: Scope, counter: str) -> Mapping[str, int] | None:
    """Those among which it is kept, or None for a fighter's counter with no living fighter in hand."""
    if scope.book.counters[counter].of == "gang":
        return scope.band.gang.counters
    return member.fighter.counters if (member := scope.focus.member) and member.fighter.alive else None


def set_counter(scope: Scope, id: str, wanted: int, *, earning: bool = True) -> None:
    """Without `earning` it is only set right: no track stops it, and no mark that it passes counts."""
    game, counter, member, held = (
        scope.game,
        scope.book.counters[id],
        scope.focus.member,
        counters_of(scope, id),
    )
    if held is None:
        return
    before, after = held.get(id, 0), max(0, min(wanted, LARGEST))
    earned = {}
    if earning and counter.tracks and after > before:
        marks = track.at if (track := track_for(scope, id)) else ()
        after = max(before, min(after, marks[-1] if marks else 0))
        if counter.earns:
            reached = bisect_right(marks, after) - bisect_right(marks, before)
            earned[counter.earns] = held.get(counter.earns, 0) + reached
    if after == before:
        return
    counters = {key: figure for key, figure in {**held, id: after, **earned}.items() if figure}
    if counter.of == "gang" or member is None:
        seat, who = scope.band.gang.seat, scope.band.gang.name
        game.change_gang(seat, counters=counters)
    else:
        seat, who = member.fighter.seat, member.fighter.name
        game.put(replace(member.fighter, counters=counters))
    if counter.shown or not earning:
        game.say(f"{who}: {named(id, counter)} {before:,} → {after:,}.", seat)
