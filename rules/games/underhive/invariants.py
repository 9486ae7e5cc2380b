"""What no sequence of commands or corrections may bring about."""

from collections.abc import Iterator

from rules.core.offers import refusal
from rules.core.records import gang_scope
from rules.games.underhive.book.currencies import POINTS
from rules.games.underhive.game import Game
from rules.games.underhive.records import Block, Fighter, Gang
from rules.games.underhive.roster import arms, ranks, skills
from rules.games.underhive.roster.holdings import carried, hirelings, leader, type_of
from rules.games.underhive.turn import territories
from rules.kit import money, roster


def violations(game: Game) -> Iterator[str]:
    for block in game.scan(Block):
        gang = game.peek_gang(block.owner or 0)
        if gang is None or gang.status == "retired":
            yield f"{block.key} is held by no gang"
    for gang in game.gangs():
        if gang.status != "retired":
            yield from (f"{gang.name} {problem}" for problem in _problems(game, gang))


def _problems(game: Game, gang: Gang) -> Iterator[str]:
    book, seat = game.book, gang.seat
    for rank in book.ranks.values():
        most = rank.most if type_of(game, seat).fields(rank) else 0
        if most is not None and ranks.strength(game, seat)[rank.id] > most:
            yield f"has too many {rank.plural}"
    types = [block.type for block in territories.held(game, seat)]
    if types != [territories.OUTSIDER] if type_of(game, seat).outsider else territories.OUTSIDER in types:
        yield "holds the wrong kind of territory"
    known = [skills.standing(game, seat, skill.kind) for skill in gang.skills]
    coming = [skills.standing(game, seat, kind) for kind in skills.paid_for(game, seat)]
    if any(each.count("secondary") > each.count("primary") for each in (known, known + coming)):
        yield "has more secondary skills than primary"
    hired = hirelings(game, seat)
    if any(len(hired) > book.hired_guns[each.profile].together for each in hired):
        yield "has too many hired guns"
    if len({each.profile for each in hired}) > 1:
        yield "has two kinds of hired gun"
    if gang.leader != (chief.key if (chief := leader(game, seat)) else None):
        yield "is not led by its Leader"
    if gang.status != "draft" and money.balance(game, seat, POINTS.id):
        yield "still has starting points"
    for fighter in roster.living(game, seat, Fighter):
        if ranks.hits(fighter) < 1:
            yield f"has {fighter.name} alive on no hits"
        if fighter.status == "active" and (fighter.belongings or fighter.departure):
            yield f"has {fighter.name} at home, with a loss still on record"
        if fighter.held_by and not game.busy(gang_scope(fighter.held_by)):
            yield f"has {fighter.name} forgotten in captivity"
        for item in carried(game, fighter):
            if not (entry := arms.entry_of(game, item)) or refusal(
                arms.require_carrier, game, fighter, entry
            ):
                yield f"has {fighter.name} carrying a forbidden {item.name}"
