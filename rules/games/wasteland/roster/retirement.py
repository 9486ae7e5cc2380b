"""Retiring a fighter by choice, and a gang by its experience."""

from collections.abc import Iterator

from rules.core.errors import Refused
from rules.core.offers import Field, Offer, Option
from rules.core.records import Item
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import areas, bases
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.records import Fighter, Visit
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.trade import mercenaries
from rules.games.wasteland.turn import timing
from rules.kit import departures, gear, roster, seats

LEVELS_TO_RETIRE = 100


def total_levels(game: Game, seat: int) -> int:
    return sum(fighter.level for fighter in living(game, seat))


def retire_if_legendary(game: Game, seat: int) -> None:
    if (levels := total_levels(game, seat)) >= LEVELS_TO_RETIRE:
        seats.retire_gang(
            game, seat, f"With {levels} levels among its fighters, {game.name(seat)} retires into legend."
        )


def withdraw(game: Game, seat: int) -> None:
    for block in areas.holdings(game, seat):
        bases.abandon(game, block)
    for prisoner in prisoners.held_by(game, seat):
        prisoners.release(game, prisoner, "finds the cell unguarded")
    for fighter in mercenaries.on_staff(game, seat):
        mercenaries.release(game, fighter, "free to find other work")
    for fighter in living(game, seat):
        if fighter.status == "captive":
            roster.remove(game, fighter, "retired", "left in a cell when the gang broke up")
    for visit in game.of(Visit, seat):
        game.delete(visit)
    game.put(replace(game.seat(seat), order=None, ordered=False, entered=""))


class RetireFighter(Command, frozen=True):
    """A fighter who leaves is given a weapon, its own or one from the stores, if there is any."""

    label = "Retire"
    place = "fighter"

    fighter: int
    weapon: int | None = None

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)

    @staticmethod
    def weapons(game: Game, fighter: Fighter) -> list[Item]:
        candidates = gear.carried(game, fighter) + gear.stored(game, fighter.seat)
        return [item for item in candidates if game.book.gear[item.gear].kind in ("gun", "melee")]

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in roster.active(game, seat, Fighter):
            if mercenaries.TAG in fighter.tags:
                continue
            options = tuple(Option(str(item.key), item.name) for item in cls.weapons(game, fighter))
            yield cls.offer(
                detail="The rest of its gear goes to the stores.",
                warning=f"Retire {fighter.name} from the campaign?",
                fixed={"fighter": fighter.key},
                fields=(Field("weapon", "Leaves with", "choice", options, options[0].value),)
                if options
                else (),
            )

    def check(self, game: Game, seat: int) -> None:
        if mercenaries.TAG in roster.find_active(game, seat, self.fighter, Fighter).tags:
            raise Refused("A mercenary does not retire, and can only be let go.", field="fighter")

    def apply(self, game: Game, seat: int) -> None:
        fighter = roster.find_active(game, seat, self.fighter, Fighter)
        weapons = {item.key: item for item in self.weapons(game, fighter)}
        weapon = weapons.get(self.weapon or 0)
        if weapons and weapon is None:
            raise Refused(
                "A fighter who retires takes a weapon: its own, or one from the stores.", field="weapon"
            )
        if weapon and not weapon.fixed:
            gear.use_up(game, weapon)
            departures.note_gear(game, fighter, replace(weapon, count=1), lost=True)
        roster.remove(game, fighter, "retired", f"retired, with one {weapon.name}" if weapon else "retired")
