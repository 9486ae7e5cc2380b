"""An organizer's corrections to a roster, beside those that every game has."""

from collections.abc import Iterator
from typing import Literal

from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Fighter as CommonFighter
from rules.game_files.band import band_of
from rules.game_files.book import Game
from rules.game_files.procedures import running
from rules.game_files.records import Fighter
from rules.game_files.roster import belongings, edits, fighters, limits
from rules.game_files.roster.building import member_of
from rules.kit import gear
from rules.kit.corrections import Correction, FighterCorrection
from rules.kit.mending import BY_AN_ORGANIZER, Mender


def violations(game: Game) -> Iterator[str]:
    for gang in game.gangs():
        band = band_of(game, gang.seat, gang)
        if gang.leader and not (band.leader and band.leader.fighter.alive):
            yield f"{gang.name} is led by nobody living"
        for member in band.living:
            if any(item.count % member.fighter.models for item in member.items):
                yield f"The models of {member.fighter.name} do not all have the same gear"


class FileMender(Mender[Fighter]):
    def remove(self, game: Game, fighter: Fighter, status: Literal["dead", "retired"]) -> None:
        member = band_of(game, fighter.seat).members[fighter.key]
        fighters.remove(game, member, status, BY_AN_ORGANIZER, taker=fighter.seat)
        running.mourn(game, fighter.seat)

    def restore(self, game: Game, fighter: Fighter) -> None:
        seat, before = fighter.seat, band_of(game, fighter.seat)
        super().restore(game, fighter)
        band = band_of(game, seat)
        back, group = band.members[fighter.key], band.members.get(fighter.split_from or 0)
        if not fighter.alive:
            limits.require_room(game, before, back)
        if fighter.departure and fighter.departure.led and band.leader is not back:
            if band.leader:
                game.say(f"{band.leader.fighter.name} keeps whatever came with leading.", seat)
            edits.make_leader(game, back)
        if group and fighters.could_join(band, back, group):
            for item in gear.carried(game, back.fighter):
                game.delete(item)
            game.delete(back.fighter)
            fighters.resize(game, group, group.fighter.models + 1)
            game.say(f"It rejoins {group.fighter.name}.", seat)
        elif group:
            game.say(f"It stays apart from {group.fighter.name}, who are no longer like it.", seat)


class AddFighter(Correction, frozen=True, kw_only=True):
    label = "Add to the roster"
    explanation = "Nothing is paid or rolled."

    profile: str
    name: str = ""
    models: int = 1
    rank: str = ""

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(fields=edits.fighter_fields(game, seat))

    def correct(self, game: Game, seat: int) -> None:
        edits.add_fighter(game, seat, self.profile, self.name, self.models, self.rank)


class AddThing(Correction, frozen=True, kw_only=True):
    label = "Add gear, an ability or a holding"
    explanation = "Nothing is paid."

    thing: str
    fighter: int | None = None
    count: int = 1

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if fields := edits.thing_fields(game, seat):
            yield cls.offer(fields=fields)

    def correct(self, game: Game, seat: int) -> None:
        edits.add_thing(game, seat, self.fighter, self.thing, self.count)


class RemoveHolding(Correction, frozen=True, kw_only=True):
    label = "Remove a holding"
    explanation = "Nothing is refunded."

    holding: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if options := tuple(Option(ware.id, ware.name) for ware, _, _ in band_of(game, seat).holdings):
            yield cls.offer(fields=(Field("holding", "Which?", "choice", options),))

    def correct(self, game: Game, seat: int) -> None:
        if self.holding not in game.gang(seat).holdings:
            raise Refused("It has no such holding.", field="holding")
        belongings.take(game, seat, None, self.holding, 1)


class CorrectCounter(Correction, frozen=True, kw_only=True):
    label = "Set a counter"
    explanation = "Only that figure changes, so a mark that it passes earns nothing."

    counter: str
    fighter: int | None = None
    value: int = 0

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        yield cls.offer(fields=edits.counter_fields(game, seat))

    def correct(self, game: Game, seat: int) -> None:
        edits.set_counter(game, seat, self.fighter, self.counter, self.value)


class CorrectStat(FighterCorrection, frozen=True, kw_only=True):
    label = "Change a stat"
    explanation = "It is listed with the wounds and advances, and can be taken off again."

    stat: str
    change: int

    @classmethod
    def fields_for(cls, game: Game, fighter: CommonFighter) -> tuple[Field, ...] | None:
        return (tuple(edits.stat_fields(game)) or None) if fighter.status == "active" else None

    def correct(self, game: Game, seat: int) -> None:
        edits.change_stat(game, member_of(game, seat, self.fighter), self.stat, self.change)


class MakeLeader(FighterCorrection, frozen=True):
    label = "Make the leader"
    explanation = "Only who leads changes."

    @classmethod
    def fields_for(cls, game: Game, fighter: CommonFighter) -> tuple[Field, ...] | None:
        leads = game.gang(fighter.seat).leader == fighter.key
        return () if fighter.status == "active" and fighter.models == 1 and not leads else None

    def correct(self, game: Game, seat: int) -> None:
        edits.make_leader(game, member_of(game, seat, self.fighter))
