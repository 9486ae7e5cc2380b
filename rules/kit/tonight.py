"""A club night: pairing those who have turned up, and giving each battle a table."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial
from itertools import combinations, count, islice
from typing import NamedTuple

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Offer, refusal
from rules.core.records import Battle, Teams
from rules.core.values import Value, replace
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.engine.trial import copy_of
from rules.kit import battles, matches, pairing, ratings, schedule, unplayed
from rules.kit.matches import Matches


class NewTable(Value, frozen=True):
    number: int
    teams: Teams


class Plan(NamedTuple):
    tables: list[NewTable]
    waiting: dict[int, str]  # those who are there and get none, with why
    first: list[str]  # what has to be done to the round, in the log's words
    numbers_others: bool  # whether battles that are set already would get tables


def lacking_a_side(game: Game, here: Collection[int]) -> list[Battle]:
    """The battles of this round that have not begun, and cannot be played tonight."""
    waiting = (battle for battle in battles.current(game) if unplayed.not_begun(game, battle))
    return [battle for battle in waiting if any(s.seat not in here and not s.stand_in for s in battle.sides)]


def call_off_for_the_absent(game: Game, here: Collection[int]) -> None:
    for battle in lacking_a_side(game, here):
        absent = [game.name(seat) for seat in battle.seats if seat not in here]
        unplayed.call_off(game, battle, f"{words.listing(absent)} did not come")


def _make_way(game: Game, here: Collection[int]) -> None:
    rules = game.ruleset.part(Matches)
    if not schedule.is_open(game):
        rules.make_way(game, here)
    rules.require_time(game)


def _free_tables(game: Game) -> Iterator[int]:
    with game.glancing():
        taken = {battle.table for battle in battles.unsettled(game)}
    return (number for number in count(1) if number not in taken)


def _without_a_table(game: Game, here: Collection[int]) -> list[Battle]:
    with game.glancing():
        waiting = [battle for battle in battles.current(game) if battle.status == "open" and not battle.table]
    return [battle for battle in waiting if not set(battle.seats).isdisjoint(here)]


class _Costs:
    """Of one gang's meeting another: past meetings weigh most, then a shared camp, then a gap in ratings."""

    def __init__(self, game: Game, fought: Sequence[Battle]) -> None:
        self.camp = cache(partial(game.ruleset.part(Matches).camp, game))
        self.elo = ratings.elo(ratings.counted(game))
        self.met = Counter(pair for battle in fought for pair in ratings.rival_pairs(battle))

    def of(self, one: int, other: int) -> int:
        alike = bool(self.camp(one)) and self.camp(one) == self.camp(other)
        gap = round(self.elo[one] - self.elo[other])
        return pairing.tiers(self.met[frozenset((one, other))] ** 2, alike, gap**2)


def _paired(
    game: Game, seats: Sequence[int], fought: Sequence[Battle], cost: Callable[[int, int], int]
) -> tuple[list[Teams], list[int]]:
    """Also gives anyone who is left over."""
    rules = game.ruleset.part(Matches)
    tonight = Counter(seat for battle in fought if battle.turn == game.turn for seat in battle.seats)
    in_all = Counter(seat for battle in fought for seat in battle.seats)
    costs = {(one, other): cost(one, other) for one, other in combinations(seats, 2)}
    # Whoever has played most sits out, or makes the three.
    costs |= {(seat, pairing.BYE): -pairing.tiers(tonight[seat], in_all[seat], 0, 0, 0) for seat in seats}
    pairs = pairing.cheapest(list(seats), costs)
    tables: list[tuple[int, ...]] = [pair for pair in pairs if pairing.BYE not in pair]
    odd = [pair[0] for pair in pairs if pairing.BYE in pair]
    if odd and tables and rules.most_teams > 2:
        joined = min(tables, key=lambda pair: sum(cost(odd[0], seat) for seat in pair))
        tables[tables.index(joined)] = (*joined, odd.pop())
    return [tuple((seat,) for seat in table) for table in tables], odd


def plan(game: Game, here: Collection[int]) -> Plan:
    """What to suggest. It raises `Refused` if nothing can be started now."""
    trial = copy_of(game)
    _make_way(trial, here)
    fought = [battle for battle in trial.everything(Battle) if battle.status != "called-off"]
    hindered = {seat: why for seat, why in matches.hindrances(trial).items() if seat in here}
    free = [seat for seat, why in hindered.items() if not why]
    this_round = {seat for battle in fought if battle.turn == game.turn for seat in battle.seats}
    finished = [] if schedule.is_open(game) else [seat for seat in free if seat in this_round]
    cost = _Costs(trial, fought).of
    tables, odd = _paired(trial, [seat for seat in free if seat not in finished], fought, cost)
    if odd and finished:
        tables.append(((odd[0],), (min(finished, key=partial(cost, odd.pop())),)))
    waiting = {seat: why for seat, why in hindered.items() if why and not battles.current(trial, seat)}
    for seat in odd:
        waiting[seat] = f"{game.name(seat)} is suggested again as soon as somebody else is free."
        if not schedule.is_open(game):
            game.ruleset.part(Matches).left_over(trial, seat)
            waiting[seat] = (
                f"{game.name(seat)} is suggested again if somebody is free before the round closes."
            )
    others = len(_without_a_table(trial, here))
    numbered = map(NewTable, islice(_free_tables(trial), others, None), tables)
    return Plan(list(numbered), waiting, [line.text for line in trial.lines], bool(others))


class StartTonight(Command, frozen=True):
    """`here` has the seats of all who have come, and `tables` the teams of each new battle.

    In a campaign that has rounds, the others are taken out of this one.
    """

    label = "Start tonight's battles"
    place = "tonight"
    who = "organizer"

    here: tuple[int, ...] = ()
    tables: tuple[Teams, ...] = ()

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        """Its arguments come from who has checked in, which is no part of the game."""
        return iter(())

    def check(self, game: Game, seat: int) -> None:
        for present in self.here:
            game.seat(present)
        if not {seat for teams in self.tables for team in teams for seat in team} <= set(self.here):
            raise Refused("Everyone at a table has to be here.", field="tables")

    def apply(self, game: Game, seat: int) -> None:
        _make_way(game, self.here)
        for teams in self.tables:
            matches.require_teams(game, teams, "tables")
            matches.start(game, teams, declinable=schedule.is_open(game))
        for number, battle in zip(_free_tables(game), _without_a_table(game, self.here), strict=False):
            game.put(replace(battle, table=number))
            game.say(f"Table {number} is for {words.listing(map(game.name, battle.seats))}.")
        for left in () if schedule.is_open(game) else self.here:
            if not refusal(matches.require_free, game, left):
                game.ruleset.part(Matches).left_over(game, left)
        if not game.lines:
            raise Refused("There is nothing to start.", code="stale")
