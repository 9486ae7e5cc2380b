"""How one gang has fared against each other."""

from collections import Counter

from django.http import Http404

from aftermath.careers.annals import Annals, BattleFought, GangNamed, gang_named
from campaigns.access import Access
from rules.core.records import Battle, Gang
from rules.core.values import Value, replace
from rules.kit import battles


class Rivalry(Value, frozen=True, kw_only=True):
    """From this gang's side. It is drawn between two gangs that both lost to a third. Latest battle first."""

    rival: GangNamed
    won: int
    drawn: int
    lost: int
    victims: int
    felled: int
    battles: list[BattleFought]


class HeadToHead(Value, frozen=True):
    """The rival that it has met most comes first. `others` are the seat's other gangs that have fought."""

    gang: GangNamed
    rivalries: list[Rivalry]
    others: list[GangNamed]


def head_to_head(access: Access, seat: int, key: int = 0) -> HeadToHead:
    """Of the seat's present gang, unless the `key` of an earlier one is given."""
    game, annals = access.game, Annals(access.game)
    if (gang := game.peek(Gang, key, seat) if key else game.peek_gang(seat)) is None:
        raise Http404("That gang is not in this campaign.")
    met: dict[GangNamed, list[Battle]] = {}
    others: dict[int, Gang] = {}
    for battle in reversed(annals.settled):
        if seat in battle.seats and (own := battles.gang_in(game, battle, seat)):
            if own.founded_after != gang.founded_after:  # which all the lists of one league entry share
                others[own.key] = own
                continue
            for rival in annals.rivals(battle, seat):
                met.setdefault(gang_named(rival), []).append(battle)
    ordered = sorted(met.items(), key=lambda pair: -len(pair[1]))
    rivalries = [_rivalry(annals, seat, rival, fought) for rival, fought in ordered]
    return HeadToHead(gang_named(gang), rivalries, [gang_named(each) for each in others.values()])


def _rivalry(annals: Annals, seat: int, rival: GangNamed, fought: list[Battle]) -> Rivalry:
    told = [
        annals.fought(battle, seat)
        if {seat, rival.seat} & {*battle.winners}
        else replace(annals.fought(battle, seat), result="drawn")
        for battle in fought
    ]
    results = Counter(each.result for each in told)
    blows = Counter(
        (culprit.seat, each.who.seat)
        for battle in fought
        for each in annals.appearances(battle)
        for culprit in each.by
    )
    return Rivalry(
        rival=rival,
        won=results["won"],
        drawn=results["drawn"],
        lost=results["lost"],
        victims=blows[seat, rival.seat],
        felled=blows[rival.seat, seat],
        battles=told,
    )
