"""A fighter's activity for the turn, as a record that collects the story of what happened."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.prompts import Reply
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland.book import schema
from rules.games.wasteland.game import FighterStep, Game
from rules.games.wasteland.post_game import wounds
from rules.games.wasteland.records import Fighter, Visit
from rules.games.wasteland.roster.presence import is_present, present
from rules.games.wasteland.turn import timing
from rules.kit import roster

ARMORY, BLACK_MARKET, BAZAAR = "armory", "black-market", "bazaar"
HAPPY_PLACE, GRUB_PUB, LAB = "happy-place", "grub-pub", "leanores-lab"
SITES = (ARMORY, BLACK_MARKET, BAZAAR, HAPPY_PLACE, GRUB_PUB, LAB)
MACHINES, HYBRIDS_ONLY = "machines", "deep-ones"
BANS = {"banned-from-town": SITES, "bad-rep": (BLACK_MARKET,), "banned-from-lab": (LAB,)}


def require_welcome(game: Game, fighter: Fighter, site: str) -> None:
    faction = game.gang(fighter.seat).faction
    if faction == MACHINES:
        raise Refused("Machines cannot enter the Trade Center.")
    if faction == HYBRIDS_ONLY and not {"hybrid", "mercenary"} & set(fighter.tags):
        raise Refused("Of the Deep Ones, only Hybrids go to town.")
    for ban, sites in BANS.items():
        if site in sites and fighter.has(ban):
            raise Refused(f"{fighter.name} cannot go there: {game.book.statuses[ban].name.lower()}.")


def require_guard(game: Game, seat: int, leaving: set[int]) -> None:
    gone = leaving | {visit.fighter for visit in game.of(Visit, seat) if visit.site}
    if all(fighter.key in gone for fighter in present(game, seat)):
        raise Refused("At least one fighter has to stay out of town, to guard the Stronghold.")


def begin(game: Game, fighter: Fighter, activity: str, name: str, **fields: Any) -> Visit:
    key = game.next_key(fighter.seat)
    return game.put(
        Visit(seat=fighter.seat, key=key, fighter=fighter.key, activity=activity, name=name, **fields)
    )


def go_to_town(game: Game, fighter: Fighter, site: str, **fields: Any) -> Visit:
    return begin(game, fighter, site, game.book.shops[site].name, site=site, **fields)


def find(game: Game, seat: int, key: int) -> Visit:
    if (visit := game.get(Visit, key, seat)) is None:
        raise Refused("That visit is not one of this turn's.", field="visit", code="stale")
    return visit


def change(game: Game, seat: int, key: int, **fields: Any) -> Visit:
    return game.put(replace(find(game, seat, key), **fields))


def mark(game: Game, seat: int, key: int, deed: str) -> None:
    change(game, seat, key, done=tuple(dict.fromkeys([*find(game, seat, key).done, deed])))


def visitor(game: Game, visit: Visit) -> Fighter:
    return roster.find(game, visit.seat, visit.fighter, Fighter)


def is_open(game: Game, visit: Visit) -> bool:
    fighter = game.get(Fighter, visit.fighter, visit.seat)
    return bool(visit.site and not visit.over and fighter and is_present(game, fighter))


@contextmanager
def telling(game: Game, seat: int, key: int) -> Iterator[None]:
    """Whatever is logged meanwhile also joins the visit's story."""
    first = len(game.lines)
    yield
    change(game, seat, key, story=(*find(game, seat, key).story, *game.lines[first:]))


class VisitStep(FighterStep, frozen=True):
    visit: int

    def moot(self, game: Game) -> bool:
        return super().moot(game) or game.get(Visit, self.visit, self.seat) is None

    def outing(self, game: Game) -> Visit:
        return find(game, self.seat, self.visit)

    def resolve(self, game: Game, reply: Reply) -> Steps:
        with telling(game, self.seat, self.visit):
            return self.act(game, reply)

    def act(self, game: Game, reply: Reply) -> Steps:
        raise NotImplementedError


class Arrival(VisitStep, frozen=True):
    """The first thing to happen at a site, dropped if the fighter has been turned back on the road."""

    def moot(self, game: Game) -> bool:
        return super().moot(game) or not is_open(game, self.outing(game))


class WoundInTown(wounds.RollWound, frozen=True, kw_only=True):
    """`spared` rerolls whatever would take the fighter from the gang."""

    visit: int
    spared: bool = False

    def resolve(self, game: Game, reply: Reply) -> Steps:
        with telling(game, self.seat, self.visit):
            return super().resolve(game, reply)

    def suffer(self, game: Game, row: schema.WoundRow) -> list[Step]:
        if self.spared and any(isinstance(each, schema.Dies | schema.Captured) for each in row.effects):
            game.say(f"{row.name} is too much for a brawl, and is rolled again.", self.seat)
            return [self]
        return super().suffer(game, row)


class VisitCommand(Command, frozen=True):
    """Something that a fighter does at one of `sites`, offered once for each such visit."""

    place = "town"
    sites: ClassVar[tuple[str, ...]]

    visit: int

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for visit in game.of(Visit, seat):
            if visit.site in cls.sites and is_open(game, visit):
                for offer in cls.offers_at(game, visit):
                    yield replace(offer, fixed={"visit": visit.key, **offer.fixed})

    @classmethod
    def offers_at(cls, game: Game, visit: Visit) -> Iterator[Offer]:
        raise NotImplementedError

    def check(self, game: Game, seat: int) -> None:
        visit = find(game, seat, self.visit)
        if visit.site not in self.sites:
            raise Refused(f"“{self.label}” cannot be done there.", field="visit")
        if not is_open(game, visit):
            raise Refused("That visit is over.", field="visit")
        self.check_at(game, visit)

    def apply(self, game: Game, seat: int) -> None:
        with telling(game, seat, self.visit):
            self.apply_at(game, find(game, seat, self.visit))

    def check_at(self, game: Game, visit: Visit) -> None:
        raise NotImplementedError

    def apply_at(self, game: Game, visit: Visit) -> None:
        raise NotImplementedError
