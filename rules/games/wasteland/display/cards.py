"""Fighters, gangs, the map and the standings, as pages show them."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from rules.core import words
from rules.core.display import (
    Board,
    Card,
    Likeness,
    Note,
    Portrait,
    Section,
    Sheet,
    Standing,
    Stat,
    Tile,
    Tone,
)
from rules.core.records import Item, Modifier
from rules.games.wasteland import records, treasury
from rules.games.wasteland.book.schema import STAT_NAMES
from rules.games.wasteland.display import affairs
from rules.games.wasteland.display.profiles import CARD_STATS, gear_text, stat_text
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas, orders, sites
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.records import Block, Fighter, Seat
from rules.games.wasteland.roster import equipment, recruiting, stats
from rules.games.wasteland.roster.presence import available, living, retainer
from rules.games.wasteland.trade import mercenaries
from rules.games.wasteland.turn import income
from rules.kit import gear, money, roster


def _tone(stat: str, now: int, hired: int) -> Tone:
    return "" if now == hired else "good" if stats.better(stat, now, hired) else "bad"


@lru_cache(maxsize=4096)
def _stat(stat: str, printed: int | str, change: int, starred: bool, armour: int, attacks: int) -> Stat:
    hired = stats.level_of(printed)
    now = stats.changed(stat, hired, change)
    text = stat_text(stat, stats.written(stat, now), armour, attacks)
    return Stat(STAT_NAMES[stat], text + "★" * starred, _tone(stat, now, hired))


def _stats(game: Game, fighter: Fighter) -> tuple[Stat, ...]:
    printed, changes = fighter.stats, stats.changes(fighter)
    shown = [
        _stat(
            stat,
            printed.get(stat, 0),
            changes.get(stat, 0),
            stat in fighter.stars,
            fighter.armour,
            fighter.attacks,
        )
        for stat in CARD_STATS
    ]
    return (*shown, Stat("Move", f"{stats.move(game, fighter)}″", _tone("move", changes.get("move", 0), 0)))


def _modifier_note(modifier: Modifier) -> Note:
    until = f"Until the end of turn {modifier.last_turn}." if modifier.last_turn else ""
    return Note(
        modifier.name, " ".join(filter(None, [modifier.text, until, f"({modifier.source})"])), modifier.tone
    )


def item_note(game: Game, item: Item) -> Note:
    entry = game.book.gear[item.gear]
    replaces = f"Melee DMG {entry.melee_damage}, in place of the fighter's own." if entry.melee_damage else ""
    shoddy = isinstance(item, records.Item) and item.shoddy
    fault = "Each time it is used, 5–6 on a d6 blows up the weapon." if shoddy else ""
    insured = isinstance(item, records.Item) and item.guarantee
    guarantee = "Guaranteed: up to 30 back if its buyer dies carrying it." if insured else ""
    text = " ".join(filter(None, [gear_text(entry), replaces, fault, guarantee]))
    return Note(gear.label(item) + " (shoddy)" * shoddy, text, "bad" if shoddy else "", item=item.key)


def _badges(game: Game, fighter: Fighter) -> Iterator[Note]:
    if not fighter.alive:
        yield Note(fighter.status.capitalize(), fighter.fate, "bad")
        return
    if fighter.held_by:
        yield Note(f"Prisoner of {game.name(fighter.held_by)}", tone="bad")
    if fighter.level:
        yield Note(f"Level {fighter.level}", tone="good")
    for name, tone in dict.fromkeys((each.name, each.tone) for each in fighter.modifiers if each.text):
        yield Note(name, tone=tone)


def _absence(game: Game, fighter: Fighter) -> str:
    if fighter.held_by:
        return f"Prisoner of {game.name(fighter.held_by)}"
    if away := next((each.name for each in fighter.modifiers if each.id in game.book.absences), ""):
        return away
    unpaid = fighter.alive and retainer(game, fighter) and fighter not in available(game, fighter.seat)
    return "The treasury cannot cover the retainer" if unpaid else ""


def _abilities(game: Game, fighter: Fighter) -> list[Note]:
    skills = game.book.skills
    return [
        *[Note(f"{skills[each.id].name} {each.level}+", skills[each.id].text) for each in fighter.skills],
        *[Note(spell, "Spell") for spell in fighter.spells],
        *[Note("A spell to choose")] * fighter.unnamed_spells,
    ]


def _likeness(game: Game, fighter: Fighter) -> Likeness:
    """The same as that of its card, without making the card."""
    marks = [
        *[Note(badge.name, "", badge.tone) for badge in _badges(game, fighter)],
        *[Note(each.name, "", each.tone) for each in fighter.modifiers if each.id != "advance"],
        *[Note(each.name, "", each.tone) for each in fighter.modifiers if each.id == "advance"],
        *[Note(ability.name) for ability in _abilities(game, fighter)],
    ]
    return Likeness(fighter.key, _stats(game, fighter), tuple(marks))


def card(game: Game, fighter: Fighter, carried: list[Item], leader: Fighter | None) -> Card:
    record = (
        Note(f"Level {fighter.level}", f"Advancement threshold {fighter.threshold}."),
        Note(f"{words.count(fighter.kills, 'kill')} in {words.count(fighter.battles, 'battle')}"),
    )
    hired = fighter.alive and mercenaries.TAG in fighter.tags
    sections = (
        Section(
            "Wounds and conditions",
            tuple(_modifier_note(each) for each in fighter.modifiers if each.id != "advance"),
            True,
        ),
        Section(
            "Advances",
            tuple(_modifier_note(each) for each in fighter.modifiers if each.id == "advance"),
            True,
        ),
        Section("Skills and spells", tuple(_abilities(game, fighter)), True),
        Section("Special rules", tuple(map(Note, fighter.traits))),
        Section("Contract", (Note("Mercenary", mercenaries.terms(game, fighter)),) if hired else ()),
        Section("Record", record),
    )
    return Card(
        key=fighter.key,
        name=fighter.name,
        title=fighter.title,
        value=game.ruleset.currency().figure(equipment.fighter_value(game, fighter, carried)),
        stats=_stats(game, fighter),
        leader=fighter is leader,
        absent=_absence(game, fighter),
        badges=tuple(_badges(game, fighter)),
        gear=tuple(item_note(game, item) for item in carried),
        sections=tuple(section for section in sections if section.notes),
    )


def _figures(game: Game, seat: int) -> tuple[Stat, ...]:
    alive, figure = living(game, seat), game.ruleset.currency().figure
    purse = "To spend" if game.gang(seat).status == "draft" else "Treasury"
    return (
        Stat(purse, figure(money.balance(game, seat))),
        Stat("Gang value", figure(equipment.gang_value(game, seat))),
        Stat("Fighters", str(len(alive))),
        Stat("Levels", str(sum(fighter.level for fighter in alive))),
    )


def portrait(game: Game, seat: int, gone: Collection[int]) -> Portrait:
    leader = recruiting.leader(game, seat)
    fighters = sorted(roster.living_and(game, seat, Fighter, gone), key=lambda fighter: fighter is not leader)
    return Portrait(_figures(game, seat), tuple(_likeness(game, fighter) for fighter in fighters))


def sheet(game: Game, seat: int) -> Sheet:
    cells = tuple(
        Note(held.name, f"{held.title} of {game.name(held.seat)}") for held in prisoners.held_by(game, seat)
    )
    gang, carried, leader = game.gang(seat), gear.by_holder(game, seat), recruiting.leader(game, seat)
    fighters = sorted(roster.everyone(game, seat, Fighter), key=lambda fighter: fighter is not leader)
    alive = [fighter for fighter in fighters if fighter.alive]
    purse, *figures = _figures(game, seat)  # a portrait has only these, since its summary is public
    return Sheet(
        faction=game.book.factions[gang.faction].name,
        figures=(purse, *treasury.secret_figures(game, seat), *figures),
        cards=tuple(card(game, fighter, carried[fighter.key], leader) for fighter in alive),
        former=tuple(card(game, fighter, [], leader) for fighter in fighters if not fighter.alive),
        stores=tuple(item_note(game, gear.as_one(pool)) for pool in equipment.stores(game, seat)),
        problems=tuple(recruiting.problems(game, seat)) if gang.status == "draft" else (),
        sections=tuple(
            section
            for section in (Section("Prisoners", cells), *affairs.sections(game, seat))
            if section.notes
        ),
    )


def _block_notes(game: Game, block: Block, visitor: int | None) -> Iterator[Note]:
    book = game.book
    if block.site:
        yield Note(book.sites[block.site].name, book.sites[block.site].text)
    yield from sites.notes(block)
    if block.infestation:
        yield Note(
            f"Infested: {book.monsters[block.infestation].name}",
            "More monsters come to battles here and next door.",
            "bad",
        )
    if block.base != "stronghold":
        yield Note(
            "Wandering monsters", f"On a {book.block_types[block.type].monster_threshold}+ before a battle."
        )
    if block.owner and game.turn and not income.pays(block, game.turn):
        yield Note("No income this turn", "It was built or fought over this turn.", "bad")
    if visitor:
        yield Note(f"Entered by {game.name(visitor)}", "It may build an Outpost here this turn.")


def board(game: Game) -> Board | None:
    if not (side := game.state.map_size):
        return None
    book, visitors = game.book, {seat.entered: seat.key for seat in game.scan(Seat)}
    tiles = []
    for key in areas.squares(game):
        column, row = areas.position(key)
        if (block := game.peek(Block, key)) is None:
            tiles.append(Tile(key=key, column=column, row=row))
            continue
        tiles.append(
            Tile(
                key=key,
                column=column,
                row=row,
                name=book.block_types[block.type].name,
                terrain=block.type,
                site=book.sites[block.site].name if block.site else "",
                income=block.income,
                owner=block.owner,
                visitor=visitors.get(key),
                base=block.base,
                subway=block.subway,
                notes=tuple(_block_notes(game, block, visitors.get(key))),
            )
        )
    return Board(side, side, tuple(tiles))


def reminders(game: Game, seat: int) -> Iterator[Note]:
    if order := game.seat(seat).order:
        yield Note(
            f"Your order: {orders.wording(game, order)}", "It is secret, and you can change it on the map."
        )
    yield from affairs.opportunities(game, seat)
    for fighter in roster.active(game, seat, Fighter):
        for modifier in fighter.modifiers:
            if modifier.id == "gangrene":
                yield Note(
                    f"{fighter.name} has gangrene",
                    f"Treat it by the end of turn {modifier.last_turn}.",
                    "bad",
                )


def standings(game: Game) -> list[Standing]:
    game.fetch(Fighter)
    game.fetch(Item)
    return [
        Standing(
            seat=gang.seat,
            figures=(
                len(held := areas.holdings(game, gang.seat)),
                sum(block.income for block in held),
                equipment.gang_value(game, gang.seat),
                sum(fighter.level for fighter in roster.living(game, gang.seat, Fighter)),
            ),
            record=f"{gang.won}–{gang.drawn}–{gang.lost}",
            broke_up=gang.status == "retired",
        )
        for gang in game.gangs()
    ]


def holdings(game: Game, seat: int) -> dict[str, str]:
    return {held.key: f"the {held.base.capitalize()} at {held.key}" for held in areas.holdings(game, seat)}
