"""Ranking by results, for a club in which some play more than others."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from statistics import fmean
from typing import NamedTuple

from rules.core.display import Rating, Standing
from rules.core.records import Battle
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.ruleset import OfGame

WIN, DRAW = 3, 1
PAST_THE_CAP = "None: these players have had as many battles as count."
FIRST_RATING, MOST_CHANGE, SPREAD = 1500, 32, 400


class Scores(NamedTuple):
    """By seat: the points of each battle that counts, and any that come from no battle."""

    battles: Mapping[int, list[int]]
    extra: Mapping[int, int] = {}


class Scoring(NamedTuple):
    """A part of a ruleset that has points of its own for a result."""

    scores: OfGame[Scores]


def rival_pairs(battle: Battle) -> Iterator[frozenset[int]]:
    for one, other in combinations(battle.parties, 2):
        yield from map(frozenset, product(one, other))


def counted(game: Game) -> list[Battle]:
    """The settled battles, but for those in which every pair of rivals has had its share."""
    most, met, found = game.number("battles-a-pair"), Counter[frozenset[int]](), []
    for battle in game.everything(Battle):
        if battle.status == "settled" and not battle.allied:
            pairs = list(rival_pairs(battle)) if most else []
            if not most or any(met[pair] < most for pair in pairs):
                found.append(battle)
            met.update(pairs)
    return found


def is_past_the_cap(game: Game, battle: Battle) -> bool:
    if (
        battle.allied
        or "battles-a-pair" not in game.ruleset.switches
        or not (most := game.number("battles-a-pair"))
    ):
        return False
    earlier = (each for each in game.everything(Battle) if each.key < battle.key and each.status == "settled")
    met = Counter(pair for each in earlier if not each.allied for pair in rival_pairs(each))
    return all(met[pair] >= most for pair in rival_pairs(battle))


def elo(battles: Iterable[Battle]) -> defaultdict[int, float]:
    """With more than two sides, each is held against every other, for a share of the stake."""
    ratings = defaultdict[int, float](lambda: FIRST_RATING)
    for battle in battles:
        strength = {party: fmean(ratings[seat] for seat in party) for party in battle.parties}
        for one, other in combinations(battle.parties, 2):
            expected = 1 / (1 + 10 ** ((strength[other] - strength[one]) / SPREAD))
            score = (1 + (one[0] in battle.winners) - (other[0] in battle.winners)) / 2
            change = MOST_CHANGE * (score - expected) / (len(battle.parties) - 1)
            for party, sign in ((one, 1), (other, -1)):
                for seat in party:
                    ratings[seat] += sign * change
    return ratings


def _scores(game: Game) -> Scores:
    if game.ruleset.has(Scoring):
        return game.ruleset.part(Scoring).scores(game)
    points = defaultdict(list)
    for battle in counted(game):
        decided = 0 < len(battle.winners) < len(battle.seats)  # if everyone has won, nobody has
        for seat in battle.seats:
            points[seat].append(WIN * (seat in battle.winners) if decided else DRAW)
    return Scores(points)


def rated(game: Game, rows: list[Standing]) -> list[Standing]:
    """With the rating that the organizer has picked, if any."""
    ranking = game.setting("ranking") if "ranking" in game.ruleset.switches else "total"
    if ranking == "total":
        return rows
    if ranking == "elo":
        ratings = {seat: round(rating) for seat, rating in elo(counted(game)).items()}
        return [replace(row, rating=Rating("Elo", ratings.get(row.seat))) for row in rows]
    scores, best = _scores(game), game.number("best-battles")

    def rating(seat: int) -> Rating:
        points, extra = sorted(scores.battles.get(seat, ()), reverse=True), scores.extra.get(seat, 0)
        if ranking == "best":
            return Rating(f"Best {best}", sum(points[:best]) + extra)
        return Rating("Average", round((sum(points) + extra) / max(len(points), 1), 2), 2)

    return [replace(row, rating=rating(row.seat)) for row in rows]
