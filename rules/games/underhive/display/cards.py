"""Members, gangs, the territory board and the standings, as pages show them."""

from collections.abc import Collection, Iterator

from rules.core import words
from rules.core.display import Board, Card, Likeness, Note, Portrait, Section, Sheet, Standing, Stat, Tile
from rules.core.offers import refusal
from rules.core.values import replace
from rules.games.underhive.book.currencies import CREDITS, EXPERIENCE, FAME, ONE, POINTS, quarters
from rules.games.underhive.book.schema import LEADER
from rules.games.underhive.display import profiles
from rules.games.underhive.game import Game
from rules.games.underhive.records import Block, Fighter, Gang, Item, Score
from rules.games.underhive.roster import arms, building, ranks, shop, skills
from rules.games.underhive.roster.holdings import carried, fame_value, items, leader, members, type_of
from rules.games.underhive.turn import bidding, territories
from rules.kit import gear, money, roster

BOARD_COLUMNS = 3


def item_note(game: Game, item: Item) -> Note:
    if (entry := arms.entry_of(game, item)) is None:
        return Note(gear.label(item), f"An equipment card, worth {CREDITS.show(item.value)}.", item=item.key)
    state = (
        "Unpaid: it sits out the next fight."
        if item.idle
        else f"{item.damage} damage."
        if item.damage
        else ""
    )
    return Note(
        gear.label(item),
        profiles.sentences(state, profiles.gear_text(entry)),
        "bad" if state else "",
        item.key,
    )


def _looks(item: Item) -> Item:
    return replace(item, key=0, serial="", paid=0, count=1, issued_to=None)


def _stats(game: Game, fighter: Fighter, carried: list[Item]) -> tuple[Stat, ...]:
    rank, hits = game.book.ranks.get(fighter.profile), ranks.hits(fighter)
    laden = rank and any(arms.kind_of(game, item) == "heavy" for item in carried) and rank.laden_move
    return (
        Stat("Armor", str(fighter.stats["armor"])),
        Stat("Hits", str(hits), "bad" if hits < int(fighter.stats["hits"]) else ""),
        Stat("Move", f"{fighter.stats['move']} ({laden})" if laden else str(fighter.stats["move"])),
    )


def _badges(game: Game, fighter: Fighter) -> Iterator[Note]:
    if not fighter.alive:
        yield Note("Dead" if fighter.status == "dead" else "Gone", fighter.fate, "bad")
        return
    if fighter.held_by:
        yield Note(f"Captive of {game.name(fighter.held_by)}", tone="bad")
    if fighter.hired:
        yield Note("Hired gun")
    for name in dict.fromkeys(modifier.name for modifier in fighter.modifiers):
        yield Note(name, tone="bad")


def _promotion(fighter: Fighter) -> tuple[Note, ...]:
    return (Note(f"Promoted to {fighter.title}", tone="good"),) if fighter.promoted else ()


def _likeness(game: Game, fighter: Fighter) -> Likeness:
    """The same as that of its card, without making the card."""
    badges = [Note(badge.name, "", badge.tone) for badge in _badges(game, fighter)]
    return Likeness(
        fighter.key, _stats(game, fighter, carried(game, fighter)), (*badges, *_promotion(fighter))
    )


def _absence(game: Game, fighter: Fighter) -> str:
    if fighter.held_by:
        return f"Captive of {game.name(fighter.held_by)}"
    return next((each.name for each in fighter.modifiers if each.id == ranks.RESTING), "")


def card(game: Game, fighter: Fighter, carried: list[Item]) -> Card:
    gun = game.book.hired_guns[fighter.profile] if fighter.hired else None
    weapons = [*([gun.weapons] if gun else []), *(item.name for item in carried)]
    record = [Note(f"{words.count(fighter.kills, 'kill')} in {words.count(fighter.fights, 'fight')}")]
    sections = (
        Section("Dice", profiles.hired_gun_dice(game.book, gun) if gun else (profiles.BASE_MELEE,)),
        Section(
            "Wounds",
            tuple(Note(each.name, f"{each.text} ({each.source})", each.tone) for each in fighter.modifiers),
        ),
        Section("Brings along", (Note(profiles.hired_gun_text(gun), fighter.notes),) if gun else ()),
        Section("Rank", _promotion(fighter), True),
        Section("Record", tuple(record)),
    )
    return Card(
        key=fighter.key,
        name=fighter.name,
        title=" · ".join(filter(None, [fighter.title, ", ".join(weapons)])),
        value=(CREDITS if fighter.hired else FAME).show(fighter.cost),
        stats=_stats(game, fighter, carried),
        leader=fighter.profile == LEADER and fighter.alive,
        absent=_absence(game, fighter),
        badges=tuple(_badges(game, fighter)),
        gear=tuple(item_note(game, item) for item in carried),
        sections=tuple(section for section in sections if section.notes),
    )


def _out_points(game: Game, gang: Gang) -> tuple[Score, ...]:
    """What the gang left with, or else what it would leave with after an average bid."""
    return gang.scores or bidding.scores(game, gang.seat, bidding.average_price(game))


def _sections(game: Game, gang: Gang) -> Iterator[Section]:
    book, seat, kind = game.book, gang.seat, type_of(game, gang.seat)
    held = (book.territories[block.type] for block in territories.held(game, seat))
    yield Section("Territories", tuple(Note(entry.name, entry.text) for entry in held))
    yield Section(
        "Skills",
        tuple(
            Note(
                skill.name,
                f"{book.skill_classes[skill.kind].name}, {skills.standing(game, seat, skill.kind)}.",
            )
            for skill in gang.skills
        ),
    )
    yield Section(
        kind.name,
        (Note("Skill classes", f"{profiles.skill_classes(book, kind)}."), *profiles.traits(book, kind)),
    )
    if gang.out or gang.status == "active":
        lines = _out_points(game, gang)
        notes = [Note(f"{line.name}: +{line.points}", f"{line.basis}.") for line in lines]
        if not gang.out and (barred := refusal(bidding.require_qualified, game, seat)):
            notes.append(Note("Not yet", barred))
        total = words.count(bidding.total(lines), "Out Point")
        yield Section(f"Out with {total}" if gang.out else f"If you left now: {total}", tuple(notes))


def _figures(game: Game, gang: Gang) -> tuple[Stat, ...]:
    seat = gang.seat
    value = Stat("Members' Fame", FAME.figure(fame_value(game, seat)))
    if gang.status == "draft":
        left = Stat("Points left", POINTS.figure(money.balance(game, seat, POINTS.id)))
        return left, value, Stat("Weapons", CREDITS.figure(arms.guns_value(game, seat)))
    purses = (CREDITS, FAME, EXPERIENCE)
    return *(Stat(each.name, each.figure(money.balance(game, seat, each.id))) for each in purses), value


def portrait(game: Game, seat: int, gone: Collection[int]) -> Portrait:
    fighters = sorted(roster.living_and(game, seat, Fighter, gone), key=ranks.precedence)
    return Portrait(_figures(game, game.gang(seat)), tuple(_likeness(game, each) for each in fighters))


def sheet(game: Game, seat: int) -> Sheet:
    gang = game.gang(seat)
    fighters = sorted(roster.everyone(game, seat, Fighter), key=ranks.precedence)
    stash = (item for item in items(game, seat) if item.holder is None)
    return Sheet(
        faction=type_of(game, seat).name,
        figures=_figures(game, gang),
        cards=tuple(card(game, fighter, carried(game, fighter)) for fighter in fighters if fighter.alive),
        former=tuple(card(game, fighter, []) for fighter in fighters if not fighter.alive),
        stores=tuple(item_note(game, gear.as_one(pool)) for pool in gear.pooled(stash, _looks)),
        problems=tuple(building.problems(game, seat)) if gang.status == "draft" else (),
        sections=tuple(section for section in _sections(game, gang) if section.notes),
    )


def board(game: Game) -> Board:
    """What is held, and then what is on the list."""
    book, income = game.book, quarters(game.book.figures.territory_income) // ONE
    places = [
        (block.key, block.type, block.owner)
        for block in sorted(game.scan(Block), key=lambda each: each.owner or 0)
    ]
    places += [
        (territories.next_key(game, territory), territory, None) for territory in territories.free(game)
    ]
    tiles = tuple(
        Tile(
            key=key,
            column=index % BOARD_COLUMNS,
            row=index // BOARD_COLUMNS,
            name=book.territories[territory].name,
            terrain=territory,
            income=income,
            owner=owner,
            notes=(Note("", book.territories[territory].text),),
        )
        for index, (key, territory, owner) in enumerate(places)
    )
    return Board(BOARD_COLUMNS, tiles[-1].row + 1, tiles)


def reminders(game: Game, seat: int) -> Iterator[Note]:
    if not game.peek_gang(seat):
        return
    gang = game.gang(seat)
    if gang.status != "active":
        return
    if not members(game, seat):
        yield Note("Nobody is left", "You can disband on the gang page, and start again.", "bad")
    elif not leader(game, seat):
        yield Note("The gang has no Leader", "It must take one as soon as it can afford to.", "bad")
    for member in members(game, seat):
        for modifier in member.modifiers:
            if modifier.one_battle:
                yield Note(f"{member.name}: {modifier.name}", modifier.text, "bad")
    for item in items(game, seat):
        if item.idle:
            yield Note(f"{item.name}: upkeep unpaid", "It sits out the next fight.", "bad")
    if (
        gang.fought_round == game.turn
        and not game.busy(gang.scope)
        and (sales := shop.sales_left(game, seat))
    ):
        yield Note(f"You may sell {words.count(sales, 'weapon')}", "Equipment cards can be sold freely.")


def standings(game: Game) -> list[Standing]:
    game.fetch(Fighter)
    game.fetch(Item)
    return [
        Standing(
            seat=gang.seat,
            figures=(
                bidding.total(gang.scores),
                bidding.total(_out_points(game, gang)) if gang.out or gang.status != "retired" else 0,
                fame_value(game, gang.seat) // ONE,
                len(territories.held(game, gang.seat)),
                len(gang.skills),
            ),
            record=f"{gang.won}–{gang.drawn}–{gang.lost}",
            finished=bool(gang.out),
            broke_up=gang.status == "retired" and not gang.out,
        )
        for gang in game.gangs()
    ]


def holdings(game: Game, seat: int) -> dict[str, str]:
    return {held.key: f"the {territories.name(game, held)}" for held in territories.held(game, seat)}
