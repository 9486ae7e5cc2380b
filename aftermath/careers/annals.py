"""A campaign's settled battles, by fighter. They are read from a censored game, and not from the ledger."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from rules.core.appearances import Appearance, Who
from rules.core.records import Battle, Fighter, Gang
from rules.core.values import Value
from rules.engine.game import Game
from rules.kit import battles

Result = Literal["won", "drawn", "lost"]

_DATED = re.compile(r"[^:]* ([0-9]{1,9}): (.*)", re.DOTALL)  # as `roster.remove` writes a fate


class GangNamed(Value, frozen=True):
    """One gang, and not whichever its seat has now."""

    seat: int
    key: int
    name: str
    colours: int
    emblem: int


class FighterNamed(Value, frozen=True):
    seat: int
    key: int
    name: str
    title: str
    status: str
    gang: GangNamed


class BattleFought(Value, frozen=True):
    """As it went for one side."""

    key: int
    turn: int
    name: str
    outcome: str
    result: Result
    against: list[GangNamed]


class Outing(NamedTuple):
    battle: Battle
    appearance: Appearance
    victims: list[Who]  # one for each model


class End(NamedTuple):
    """`fall` is the battle that led to it, if one did."""

    turn: int
    fate: str
    fall: Outing | None


class Annals:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._successors: dict[int, Mapping[int, int]] = {}
        game.fetch(Fighter)

    @cached_property
    def settled(self) -> list[Battle]:
        """Oldest first."""
        found = (battle for battle in self.game.everything(Battle) if battle.status == "settled")
        return sorted(found, key=lambda battle: (battle.turn, battle.reported_at, battle.key))

    @cached_property
    def outings(self) -> dict[Who, list[Outing]]:
        """Each fighter's, oldest first."""
        found = defaultdict(list)
        for battle in self.settled:
            there = self.appearances(battle)
            victims = defaultdict(list)
            for each in there:
                for culprit in each.by:
                    victims[culprit].append(each.who)
            for each in there:
                found[self.latest(each.who)].append(Outing(battle, each, victims.get(each.who, [])))
        return dict(found)

    def appearances(self, battle: Battle) -> list[Appearance]:
        """Nobody fought a forfeit, whatever was reported before it."""
        return [] if battle.forfeited else [*self.game.ruleset.appearances(self.game, battle)]

    def latest(self, who: Who) -> Who:
        """The record that carries a fighter's career now, where each round's list is a copy."""
        if (known := self._successors.get(who.seat)) is None:
            known = self._successors[who.seat] = self.game.ruleset.successors(self.game, who.seat)
        return Who(who.seat, known[who.key]) if who.key in known else who

    def fighter(self, who: Who) -> Fighter | None:
        return self.game.peek(Fighter, who.key, who.seat)

    def everyone(self) -> dict[Who, Fighter]:
        """Those that the viewer may see, each once."""
        found = {Who(each.seat, each.key): each for each in self.game.everything(Fighter)}
        return {who: each for who, each in found.items() if self.latest(who) == who}

    def named(self, fighter: Fighter) -> FighterNamed:
        gang = self.game.peek(Gang, fighter.gang, fighter.seat)
        banner = gang_named(gang) if gang else GangNamed(fighter.seat, fighter.gang, "", 0, 0)
        return FighterNamed(fighter.seat, fighter.key, fighter.name, fighter.title, fighter.status, banner)

    def counted(self, whom: list[Who]) -> list[tuple[FighterNamed, int]]:
        """Without any that has been struck off, or is a secret."""
        return [
            (self.named(found), times) for who, times in Counter(whom).items() if (found := self.fighter(who))
        ]

    def rivals(self, battle: Battle, seat: int) -> list[Gang]:
        seats = () if battle.allied else battle.rivals(seat)
        return [gang for each in seats if (gang := battles.gang_in(self.game, battle, each))]

    def fought(self, battle: Battle, seat: int) -> BattleFought:
        against = [gang_named(gang) for gang in self.rivals(battle, seat)]
        result = battles.result_for(battle, seat)
        return BattleFought(battle.key, battle.turn, battle.name, battle.outcome, result, against)

    def end(self, fighter: Fighter) -> End:
        dated = _DATED.fullmatch(fighter.fate)
        turn, fate = (int(dated[1]), dated[2]) if dated else (0, fighter.fate)
        last = self.outings.get(Who(fighter.seat, fighter.key), [])[-1:]
        if not last and fighter.came_from:
            last = self.outings.get(Who(fighter.seat, fighter.came_from), [])
        falls = [each for each in last if each.appearance.fell and each.battle.turn == turn]
        # Of a group that lost models twice in a turn, nothing says in which battle this one fell.
        return End(turn, fate, falls[0] if len(falls) == 1 else None)


def gang_named(gang: Gang) -> GangNamed:
    return GangNamed(gang.seat, gang.key, gang.name, *gang.heraldry)
