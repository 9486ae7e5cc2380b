"""Entering a campaign that was begun on paper."""

from collections.abc import Iterator
from typing import Any

from rules.core.offers import Field, Offer, refusal
from rules.core.prompts import Reply
from rules.core.records import Gang
from rules.core.values import replace
from rules.engine.inputs import Step, Steps
from rules.game_files import rounds
from rules.game_files.band import band_of
from rules.game_files.book import Game
from rules.game_files.format.document import named
from rules.game_files.roster import building, edits, fighters
from rules.game_files.roster.building import member_of
from rules.kit import matches, schedule, takeover


class EnterGang(takeover.EnterGang, frozen=True):
    @classmethod
    def own_fields(cls, game: Game) -> tuple[Field, ...]:
        return (building.faction_field(game),)

    def founding(self, game: Game) -> dict[str, Any]:
        return {**building.kind_of(game, self.faction), "battles": self.won + self.drawn + self.lost}


class EnterFighter(takeover.GangCommand, frozen=True):
    """A counter that is left out starts as its profile has it."""

    label = "Enter a fighter"

    profile: str
    name: str = ""
    models: int = 1
    rank: str = ""
    counters: dict[str, int] = {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        counters = (
            takeover.count_field(f"counters.{id}", named(id, each), edits.MOST, None)
            for id, each in game.book.counters.items()
            if each.of == "fighter" and each.shown
        )
        label = f"Enter a {game.ruleset.words['fighter']}"
        yield cls.offer(label=label, fields=(*edits.fighter_fields(game, seat), *counters))

    def apply(self, game: Game, seat: int) -> None:
        fighter = edits.add_fighter(game, seat, self.profile, self.name, self.models, self.rank)
        game.put(replace(fighter, joined=-bool(game.gang(seat).battles)))  # so it is no new recruit
        for id, value in sorted(self.counters.items()):
            if value != fighter.counters.get(id, 0):
                edits.set_counter(game, seat, fighter.key, id, value)


class EnterThing(takeover.GangCommand, frozen=True):
    label = "Enter gear, an ability or a holding"

    thing: str
    fighter: int | None = None
    count: int = 1

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if fields := edits.thing_fields(game, seat):
            yield cls.offer(fields=fields)

    def apply(self, game: Game, seat: int) -> None:
        edits.add_thing(game, seat, self.fighter, self.thing, self.count)


class EnterCounter(takeover.GangCommand, frozen=True):
    label = "Set a counter"

    counter: str
    fighter: int | None = None
    value: int = 0

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(fields=edits.counter_fields(game, seat))

    def apply(self, game: Game, seat: int) -> None:
        edits.set_counter(game, seat, self.fighter, self.counter, self.value)


class EnterLeader(takeover.GangCommand, frozen=True):
    label = "Make the leader"
    place = "paper-fighter"

    fighter: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        band = band_of(game, seat)
        singles = (each for each in band.active if each.fighter.models == 1 and not band.leader)
        return (cls.offer(fixed={"fighter": each.fighter.key}) for each in singles)

    def apply(self, game: Game, seat: int) -> None:
        edits.make_leader(game, member_of(game, seat, self.fighter))


class EnterPrisoner(takeover.EnterPrisoner, frozen=True):
    def apply(self, game: Game, seat: int) -> None:
        fighters.capture(game, member_of(game, seat, self.fighter), self.captor)


class SetUpFromPaper(Step, frozen=True):
    first: int
    second: int

    def resolve(self, game: Game, reply: Reply) -> Steps:
        teams = (self.first,), (self.second,)
        if why := refusal(matches.require_teams, game, teams, ""):
            game.say(f"{takeover.BattleEntry.versus(game, (self.first, self.second))} is not set up. {why}")
        else:
            matches.start(game, teams, declinable=schedule.is_open(game))
        return None


class EnterBattle(takeover.BattleEntry, frozen=True):
    label = "Enter an unplayed battle"

    first: int
    second: int

    @property
    def sides(self) -> tuple[int, ...]:
        return self.first, self.second

    @classmethod
    def own_fields(cls, game: Game) -> tuple[Field, ...]:
        gangs = takeover.gang_options(game)
        return Field("first", "Who plays?", "choice", gangs), Field("second", "Whom?", "choice", gangs)

    def apply(self, game: Game, seat: int) -> None:
        self.set_up_later(game, SetUpFromPaper(self.first, self.second))


class TakeUpPlay(takeover.TakeUpPlay, frozen=True):
    @classmethod
    def problems(cls, game: Game, gang: Gang) -> Iterator[str]:
        band = band_of(game, gang.seat)
        if not band.living:
            yield f"has no {game.ruleset.words['fighter']}"
        elif not band.leader and any(each.leads for _, each in band.book.profiles_of(gang.faction)):
            yield "has no leader"

    def open_next(self, game: Game) -> None:
        rounds.open_round(game)
