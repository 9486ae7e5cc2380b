"""Raids and Assaults that events grant: next turn only, and at any distance."""

from collections.abc import Iterator

from rules.core.values import replace
from rules.games.wasteland.book.trade_schema import LeadKind
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas
from rules.games.wasteland.records import Block, Lead, Order
from rules.kit import seats


def wording(game: Game, lead: Lead) -> str:
    if not lead.turn:
        return "An Assault on the next Outpost that a rival builds"
    if lead.scenario == "raid":
        return f"A Raid on the income of {game.name(lead.rival)} in turn {lead.turn}"
    return f"An Assault on {lead.block or 'any rival base'} in turn {lead.turn}"


def give(game: Game, seat: int, lead: Lead) -> None:
    game.change_gang(seat, leads=(*game.gang(seat).leads, lead))
    game.say(
        f"{game.name(seat)} has a lead. {wording(game, lead)} can be ordered on the map.", seat, tone="good"
    )


def hear(game: Game, seat: int, kind: LeadKind, source: str) -> None:
    if kind == "any-base":
        give(game, seat, Lead("assault", source, game.turn + 1))
    elif kind == "next-outpost":
        give(
            game,
            seat,
            Lead("assault", source, too_early=tuple(block.key for block in _new_outposts(game, seat))),
        )
    elif rivals := [place.key for place in seats.in_play(game) if place.key != seat]:
        give(game, seat, Lead("raid", source, game.turn + 1, rival=game.pick(rivals)))


def _new_outposts(game: Game, seat: int) -> list[Block]:
    return [
        block
        for block in game.scan(Block)
        if block.built_turn == game.turn and block.base == "outpost" and block.owner not in (None, seat)
    ]


def orders(game: Game, seat: int, turn: int) -> Iterator[Order]:
    for lead in game.gang(seat).leads:
        if lead.turn != turn:
            continue
        if lead.scenario == "assault":
            for block in game.scan(Block):
                if block.owner not in (None, seat) and lead.block in ("", block.key):
                    yield Order("assault", block.key)
        elif home := areas.stronghold(game, lead.rival):
            yield Order("raid", home.key)


def close_turn(game: Game, seat: int) -> None:
    """This turn's leads go cold, and one that waits for an Outpost may have found it."""
    leads = game.gang(seat).leads
    game.change_gang(seat, leads=tuple(lead for lead in leads if lead.turn > game.turn))
    for lead in (lead for lead in leads if not lead.turn):
        if built := [block.key for block in _new_outposts(game, seat) if block.key not in lead.too_early]:
            give(game, seat, Lead("assault", lead.source, game.turn + 1, block=built[0]))
        else:
            game.change_gang(seat, leads=(*game.gang(seat).leads, replace(lead, too_early=())))
