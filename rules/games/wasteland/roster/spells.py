"""Spells. They are in another book, so players type their names, and the price of those that are bought."""

from collections.abc import Iterator
from math import ceil

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Offer
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.wasteland import treasury
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Fighter
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.turn import timing
from rules.kit import money, roster

BUYS_SPELLS = "deep-ones"
FIGHTERS_TO_A_CASTER = 6


def _bought_casters(game: Game, seat: int) -> set[int]:
    born_casters = {profile.id for profile in game.book.factions[BUYS_SPELLS].profiles if profile.spells}
    return {
        fighter.key
        for fighter in living(game, seat)
        if fighter.spells_paid is not None or fighter.profile in born_casters
    }


def caster_limit(casters: int, fighters: int) -> str:
    """Why a gang of this size cannot have bought so many casters, or ""."""
    most = ceil(fighters / FIGHTERS_TO_A_CASTER)
    if casters <= most:
        return ""
    return (
        f"Deep Ones buy one caster in six, Leaders included: {words.count(fighters, 'fighter')} allow {most}."
    )


def problems(game: Game, seat: int, *, casters: int = 0, fighters: int = 0) -> list[str]:
    """What the caster limit says of the gang, with this many more casters and fighters."""
    if game.gang(seat).faction != BUYS_SPELLS:
        return []
    limit = caster_limit(len(_bought_casters(game, seat)) + casters, len(living(game, seat)) + fighters)
    return [limit] if limit else []


def _require_magic(game: Game) -> None:
    if not game.setting("magic"):
        raise Refused("This campaign is played without magic.")


class NameSpell(Command, frozen=True):
    """For a profile that comes with a spell of the player's choice."""

    label = "Choose a spell"
    place = "fighter"

    fighter: int
    spell: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        _require_magic(game)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for fighter in living(game, seat):
            if fighter.unnamed_spells:
                yield cls.offer(fixed={"fighter": fighter.key}, fields=(Field("spell", "Spell", "text"),))

    def apply(self, game: Game, seat: int) -> None:
        fighter, spell = roster.find(game, seat, self.fighter, Fighter), words.typed(self.spell, "spell")
        if not fighter.unnamed_spells:
            raise Refused(f"{fighter.name} has no spell left to choose.", field="fighter")
        game.put(replace(fighter, spells=(*fighter.spells, spell), unnamed_spells=fighter.unnamed_spells - 1))
        game.say(f"{fighter.name} knows the spell {spell}.", seat)


class BuySpell(Command, frozen=True):
    label = "Buy a spell"
    place = "fighter"

    fighter: int
    spell: str
    cost: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        _require_magic(game)
        if game.gang(seat).faction != BUYS_SPELLS:
            raise Refused("Only Deep Ones can buy spells.")
        timing.require_draft_or_build_step(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        cost = Field(
            "cost", "Cost", "number", low=0, help="From the core book's spell chart. It shows in the log."
        )
        for fighter in roster.active(game, seat, Fighter):
            yield cls.offer(fixed={"fighter": fighter.key}, fields=(Field("spell", "Spell", "text"), cost))

    def check(self, game: Game, seat: int) -> None:
        fighter = roster.find_active(game, seat, self.fighter, Fighter)
        if self.cost < 0:
            raise Refused("A spell cannot cost less than nothing.", field="cost")
        if fighter.key not in _bought_casters(game, seat) and (broken := problems(game, seat, casters=1)):
            raise Refused(broken[0])
        treasury.afford(game, seat, self.cost, "The spell")
        equipment.require_room(game, seat, self.cost)

    def apply(self, game: Game, seat: int) -> None:
        fighter, spell = roster.find(game, seat, self.fighter, Fighter), words.typed(self.spell, "spell")
        game.put(
            replace(
                fighter, spells=(*fighter.spells, spell), spells_paid=(fighter.spells_paid or 0) + self.cost
            )
        )
        money.pay(game, seat, self.cost, f"{fighter.name} is taught the spell {spell}.")
