"""A gang's page, its fighters' cards, and the standings."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from rules.core import words
from rules.core.display import Card, Note, Portrait, Section, Sheet, Standing, Stat, Tone
from rules.core.records import Item
from rules.core.values import replace
from rules.engine.ruleset import portrait_from_sheet
from rules.game_files.band import Band, Held, Member, band_of
from rules.game_files.book import Book, Game
from rules.game_files.format.document import MISSES, named
from rules.game_files.format.language import spelt
from rules.game_files.procedures import sources
from rules.game_files.records import Fighter
from rules.game_files.roster import belongings, limits
from rules.game_files.scope import Focus, Scope
from rules.game_files.stats import moved
from rules.kit import money


def faction_name(book: Book, id: str) -> str:
    return named(id, book.file.factions[id])


def figure(book: Book, stat: str, value: int | str) -> str:
    entry = book.file.stats[stat]
    if isinstance(value, str):
        return value
    return f"{value:+}".replace("-", "−").removeprefix("" if entry.signed else "+") + entry.suffix


def stats(scope: Scope, member: Member) -> tuple[Stat, ...]:
    book, line = scope.book, []
    for id, label in book.stat_labels.items():
        value, hired = scope.stat(member, id), member.stats.get(id)
        change = value - scope.start_of(member, id)
        gain = -change if book.file.stats[id].better == "lower" else change
        tone: Tone = "good" if gain > 0 else "bad" if gain else ""
        if hired is not None or change:
            line.append(
                Stat(label, figure(book, id, moved(hired, change) if isinstance(hired, str) else value), tone)
            )
    return tuple(line)


def profile_in_short(band: Band, recruit: Member) -> str:
    profile = recruit.profile
    had = sum(each.fighter.models for each in band.living if each.fighter.profile == recruit.fighter.profile)
    count = f"{had} of {profile.most}" if profile.most else f"{had} so far" * bool(had)
    return " · ".join(filter(None, ["Leader" * profile.leads, count, profile.text]))


def described(scope: Scope, held: Held) -> str:
    ware = held.ware
    changes = belongings.changes_in_words(scope.game, ware.entry.changes)
    parts = scope.about(held).text(ware.type.shows), changes * (changes != ware.name), ware.entry.text
    return " · ".join(filter(None, parts))


def _gear(scope: Scope, held: Held) -> Note:
    assert held.item
    return Note(words.times(held.item.name, held.number), described(scope, held), item=held.item.key)


def _abilities(scope: Scope, member: Member) -> Iterator[Section]:
    wares, headed = scope.book.wares, dict[str, list[Note]]()
    alike = Counter((each.id, each.name) for each in member.fighter.modifiers)
    for modifier in member.fighter.modifiers:
        ware, times = wares.get(modifier.id), alike.pop((modifier.id, modifier.name), 0)
        if times and not (ware and ware.type.hidden):
            own = belongings.changes_in_words(scope.game, modifier.changes)
            text = described(scope, Held(ware, times)) if ware else own * (own != modifier.name)
            heading = ware.heading if ware else scope.book.names.get(modifier.id, "Changes")
            times = 1 if ware and ware.type.shows.parts else times  # which can say what several come to
            headed.setdefault(heading, []).append(
                Note(words.times(modifier.name, times), text, modifier.tone)
            )
    in_order = dict.fromkeys([*(scope.book.names[id] for id in scope.book.file.types), *headed])
    return (Section(each, tuple(headed[each]), compared=True) for each in in_order if each in headed)


def _counters(scope: Scope, of: str, held: Mapping[str, int]) -> Iterator[tuple[str, int, str]]:
    """Those that are worth showing, each with what its track has next."""
    on_top = {total.value.source for total in scope.book.file.totals}
    for id, counter in scope.book.file.counters.items():
        if counter.shown and counter.of == of and not (of == "gang" and spelt(id) in on_top):
            track, value = belongings.track_for(scope, id), held.get(id, 0)
            mark = next((mark for mark in track.at if mark > value), None) if track else None
            if value or track:
                yield named(id, counter), value, f"The next mark is at {mark:,}." if mark else ""


def absence(game: Game, member: Member) -> str:
    fighter = member.fighter
    if fighter.status != "active":
        return f"Held by {game.name(fighter.held_by)}" if fighter.held_by else fighter.status.capitalize()
    missing = fighter.counters.get(MISSES)
    return f"Misses {words.count(missing, game.ruleset.words['battle'])}" if missing else member.benched_by


def worth(member: Member) -> int:
    fighter = member.fighter
    return (fighter.cost + fighter.extras) * fighter.models + sum(
        item.paid * item.count for item in member.items
    )


def card(scope: Scope, member: Member) -> Card:
    game, file, fighter = scope.game, scope.book.file, member.fighter
    counters = list(_counters(scope, "fighter", fighter.counters))
    absent, promoted = absence(game, member), fighter.rank != member.profile.rank
    badges = [Note(absent, fighter.fate, "bad")] * bool(absent)
    badges += [Note(f"{value:,} {name}", mark) for name, value, mark in counters if value]
    about = [Note(scope.book.names[fighter.profile], member.profile.text)] * bool(member.profile.text)
    return Card(
        key=fighter.key,
        name=fighter.name,
        title=words.times(fighter.title, fighter.models)
        + f", {scope.book.names.get(fighter.rank, '')}" * promoted,
        value=scope.text(file.worth) if file.worth else money.show(game, worth(member)),
        stats=stats(scope, member),
        leader=member is scope.band.leader,
        absent=absent,
        badges=tuple(badges),
        gear=tuple(_gear(scope, held) for held in member.gear),
        sections=(*_abilities(scope, member), *[Section("Rules", tuple(about))] * bool(about)),
    )


def problems(game: Game, band: Band, holding: tuple[str, ...]) -> list[str]:
    found = limits.problems(game, band, holding)
    if holding == limits.AT_FOUNDING and not band.leader:
        leaders = [band.book.names[id] for id, each in band.book.profiles_of(band.gang.faction) if each.leads]
        if leaders:
            return [f"It needs its leader: {' or '.join(leaders)}.", *found]
    return found if band.living or found else [f"It has no {game.ruleset.words['fighter']} yet."]


def figures(scope: Scope) -> tuple[Stat, ...]:
    gang, (first, *others) = scope.band.gang, scope.book.currencies
    purses = (each for each in others if gang.status != "draft" or gang.funds.get(each.id))
    return (
        Stat(first.name, first.figure(held := gang.funds.get(first.id, 0)), "bad" if held < 0 else ""),
        *(Stat(each.name, each.figure(gang.funds.get(each.id, 0))) for each in purses),
        *(Stat(total.name, scope.in_words(scope.value(total.value))) for total in scope.book.file.totals),
    )


def sheet(game: Game, seat: int) -> Sheet:
    band = band_of(game, seat)
    captors = tuple(game.name(each.fighter.held_by) for each in band.living if each.fighter.held_by)
    return band.kept(game, (Sheet, captors), lambda: _sheet(game, band, captors))


def _cards(scope: Scope) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Of the living, and of the rest."""
    band = scope.band
    ranks = {rank: place for place, rank in enumerate(band.book.file.ranks)}
    living = sorted(band.living, key=lambda each: (each is not band.leader, ranks.get(each.fighter.rank, 0)))
    former = (each for each in band.members.values() if not each.fighter.alive)
    return tuple(card(scope.on(each), each) for each in living), tuple(
        card(scope.on(each), each) for each in former
    )


def _sheet(game: Game, band: Band, captors: tuple[str, ...]) -> Sheet:
    scope, gang = Scope(game, Focus(band)), band.gang
    living, former = band.kept(game, (Card, captors), lambda: _cards(scope), by_expressions=True)
    headed: dict[str, list[Note]] = {}
    for held in band.holdings:
        if not held.ware.type.hidden:
            note = Note(words.times(held.ware.name, held.number), described(scope, held))
            headed.setdefault(held.ware.heading, []).append(note)
    if counted := [
        Note(f"{name}: {value:,}", mark) for name, value, mark in _counters(scope, "gang", gang.counters)
    ]:
        headed["Counts"] = counted
    holding = {"draft": (*limits.AT_FOUNDING,), "retired": ()}.get(gang.status, limits.IN_PLAY)
    return Sheet(
        faction=gang.style or faction_name(band.book, gang.faction),
        figures=figures(scope),
        cards=living,
        former=former,
        stores=tuple(_gear(scope, held) for held in band.held if held.item),
        problems=tuple(problems(game, band, holding)) if holding else (),
        sections=tuple(Section(heading, tuple(notes)) for heading, notes in headed.items()),
    )


def portrait(game: Game, seat: int, gone: Collection[int]) -> Portrait:
    """A card names a bettered ability as before, so its likeness adds what it has come to."""
    plain, scope = portrait_from_sheet(game, seat, gone), Scope.of(game, seat)
    bettered = {each.fighter.key: tuple(_bettered(scope.on(each), each)) for each in scope.band.living}
    fighters = (replace(each, marks=(*each.marks, *bettered.get(each.key, ()))) for each in plain.fighters)
    return Portrait(plain.figures, tuple(fighters))


def _bettered(scope: Scope, member: Member) -> Iterator[Note]:
    for id, times in Counter(each.id for each in member.fighter.modifiers).items():
        ware = scope.book.wares.get(id)
        if ware and times > 1 and ware.type.shows.parts and not ware.type.hidden:
            shown = scope.about(Held(ware, times)).text(ware.type.shows)
            yield Note(f"{ware.name}: {shown}", tone=ware.type.tone)


def holdings(game: Game, seat: int) -> dict[str, str]:
    return {
        held.ware.id: held.ware.name for held in band_of(game, seat).holdings if not held.ware.type.hidden
    }


def reminders(game: Game, seat: int) -> Iterator[Note]:
    for member in sources.captives(game, seat):
        yield Note(f"You hold {member.fighter.name}", f"Of {game.name(member.fighter.seat)}.")
    if game.gang(seat).status == "active":
        for why in limits.problems(game, band_of(game, seat), limits.FOR_A_BATTLE):
            yield Note(f"Before your next {game.ruleset.words['battle']}", why, "bad")


def standings(game: Game) -> list[Standing]:
    game.fetch(Fighter)
    game.fetch(Item)
    return [
        _standing(game, band_of(game, each.seat, each)) for each in game.gangs() if each.status != "draft"
    ]


def _standing(game: Game, band: Band) -> Standing:
    def work() -> Standing:
        scope, gang = Scope(game, Focus(band)), band.gang
        ranked = tuple(scope.number(column.value) for column in band.book.file.ranking)
        record = f"{gang.won}–{gang.drawn}–{gang.lost}"
        return Standing(seat=gang.seat, figures=ranked, record=record, broke_up=gang.status == "retired")

    return band.kept(game, Standing, work, by_expressions=True)
