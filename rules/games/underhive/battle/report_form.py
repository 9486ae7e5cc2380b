"""The form for a fight's report, filled in with the last one if there is one."""

from collections.abc import Iterator
from itertools import count, islice

from rules.core.offers import Field, Group, Option
from rules.games.underhive.battle import casualties
from rules.games.underhive.book.currencies import CREDITS
from rules.games.underhive.book.schema import EquipmentCard
from rules.games.underhive.game import Game
from rules.games.underhive.records import CARD, Battle, Conduct, Fighter, Item, Report, Showing
from rules.games.underhive.roster import arms, ranks
from rules.games.underhive.roster.holdings import carried, items
from rules.games.uprising import games
from rules.games.uprising.book import arc_of

FATES = {
    "standing": "Standing",
    "wounded": "Wounded",
    "knocked-out": "KO",
    "killed": "Killed",
    "absent": "Absent",
}
DOWN = ("knocked-out", "killed")
CARD_ROWS = 3


def rivals(fight: Battle, seat: int) -> list[int]:
    return [] if fight.allied else [*fight.rivals(seat)]


def takers(game: Game, fight: Battle, seat: int) -> tuple[Option, ...]:
    """Who can loot or carry off one of a gang's fallen."""
    others = (Option(str(rival), game.name(rival)) for rival in rivals(fight, seat))
    return Option("", "Nobody"), *others, Option(str(seat), "Its own gang")


def attackers(game: Game, seats: list[int]) -> Iterator[Option]:
    """Under their gangs' names, if there is more than one."""
    for seat in seats:
        gang = game.name(seat) if seats[1:] else ""
        yield from (Option(each.ref, each.name, heading=gang) for each in ranks.fit(game, seat))


def at_hand(game: Game, seat: int, *kinds: str) -> list[Item]:
    """What a gang can bring to a fight: what its fit models carry, and its vehicles and cards."""
    bearers = {fighter.key for fighter in ranks.fit(game, seat)}
    return [
        item
        for item in items(game, seat)
        if (kind := arms.kind_of(game, item)) in kinds
        and not item.idle
        and (item.holder in bearers or kind in ("vehicle", CARD))
    ]


def lootable(game: Game, fighter: Fighter) -> list[Item]:
    return [] if fighter.hired else [item for item in carried(game, fighter) if not item.idle]


def build(game: Game, fight: Battle) -> tuple[tuple[Field, ...], tuple[Group, ...]]:
    report, groups = fight.report or Report(), []
    for seat in fight.seats:
        groups += [
            _fighter_group(game, fight, fighter, report.members.get(fighter.ref) or Showing())
            for fighter in ranks.fit(game, seat)
        ]
        groups.append(_gang_group(game, fight, report, seat))
    if not fight.allied:
        sides = tuple(Option(str(seat), game.name(seat)) for seat in fight.seats)
        result = (
            Field("winners", "Won by", "many", sides, tuple(map(str, report.winners)), optional=True),
            Field("draw", "It was a draw", "flag", value=report.draw),
        )
        groups.append(Group("Name the winners", "If bailing did not decide it", more=result))
    return (), tuple(groups)


def _fighter_group(game: Game, fight: Battle, fighter: Fighter, showing: Showing) -> Group:
    path, most = f"members.{fighter.ref}", ranks.hits(fighter)
    tough = ranks.hits(fighter, rested=True) > 1
    fates = tuple(Option(fate, label) for fate, label in FATES.items() if not (tough and fate == "wounded"))
    fields = [Field(f"{path}.fate", "Fate", "choice", fates, showing.fate)]
    if tough:
        counts = tuple(Option(str(left), str(left)) for left in range(most, 0, -1))
        fields.append(
            Field(f"{path}.hits", "Hits left", "choice", counts, str(casualties.hits_left(fighter, showing)))
        )
    then = tuple(_downfall_fields(game, fight, fighter, showing))
    return Group(fighter.name, fighter.title, fighter.seat, tuple(fields), then, DOWN if then else ())


def _downfall_fields(game: Game, fight: Battle, fighter: Fighter, showing: Showing) -> Iterator[Field]:
    path, nobody, enemies = f"members.{fighter.ref}", Option("", "Nobody"), rivals(fight, fighter.seat)
    gangs = takers(game, fight, fighter.seat)
    if enemies:  # a closed drop-down would show no heading
        named = (Option(each.value, each.full_label) for each in attackers(game, enemies))
        yield Field(f"{path}.by", "Brought down by", "choice", (nobody, *named), showing.by, optional=True)
    if not fighter.hired:
        yield Field(
            f"{path}.carried_off",
            "Carried off by",
            "choice",
            gangs,
            str(showing.carried_off or ""),
            optional=True,
        )
    for item in lootable(game, fighter):
        looter = str(showing.looted.get(str(item.key), ""))
        yield Field(
            f"{path}.looted.{item.key}", f"{item.name} looted by", "choice", gangs, looter, optional=True
        )


def _ticks(name: str, label: str, choices: list[Item], ticked: tuple[int, ...]) -> list[Field]:
    options = tuple(Option(str(item.key), item.name) for item in choices)
    return [Field(name, label, "many", options, tuple(map(str, ticked)), optional=True)] if options else []


def _gang_group(game: Game, fight: Battle, report: Report, seat: int) -> Group:
    path, conduct = f"gangs.{seat}", report.gangs.get(str(seat)) or Conduct()
    fields = _ticks(f"{path}.used", "Fired or driven", at_hand(game, seat, "heavy", "vehicle"), conduct.used)
    if scenario := arc_of(game).games.get(fight.scenario):
        fields[:0] = games.fields(scenario, seat, len(fight.seats), report.deeds)
    more = _ticks(f"{path}.spent", "Used up", at_hand(game, seat, "grenade", CARD), conduct.spent)
    for vehicle in at_hand(game, seat, "vehicle"):
        label, damage = f"New damage to the {vehicle.name}", conduct.damage.get(str(vehicle.key), 0)
        more.append(
            Field(f"{path}.damage.{vehicle.key}", label, "number", value=damage, low=0, optional=True)
        )
    # Each card keeps its row, so that one from the tracker is never taken for one entered by hand.
    spare = (str(row) for row in count(1) if str(row) not in conduct.cards)
    blank = dict.fromkeys(islice(spare, max(CARD_ROWS - len(conduct.cards), 1)), EquipmentCard())
    for row, card in (*sorted(conduct.cards.items()), *blank.items()):
        value = CREDITS.figure(arms.card_value(card.value, "")) if card.name else ""
        more.append(Field(f"{path}.cards.{row}.name", "Card found", "text", value=card.name, optional=True))
        more.append(
            Field(f"{path}.cards.{row}.value", "Its value in credits", "text", value=value, optional=True)
        )
    more.append(
        Field(f"{path}.left_early", "Left before the end, without bailing", "flag", value=conduct.left_early)
    )
    return Group("The whole gang", "Cards and more", seat, tuple(fields), more=tuple(more))
