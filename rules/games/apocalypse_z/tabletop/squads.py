"""The units on the table: their models, reserves and ambushes, and the horde pool that refills them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rules.core import words
from rules.core.display import Note, Stat
from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.games.apocalypse_z import cards
from rules.games.apocalypse_z.book import Book
from rules.games.apocalypse_z.game import Game
from rules.games.apocalypse_z.records import Battle, Unit
from rules.games.apocalypse_z.schema import Camp, Scenario
from rules.games.apocalypse_z.tabletop.rolls import Attempt
from rules.kit.league.game import lines
from rules.kit.tabletop.controls import Control, Row
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import MOST, Tracker

TABLE, RESERVE, AMBUSH, LEFT = "table", "reserve", "ambush", "left"
PLACES = {TABLE: "On the table", RESERVE: "In reserve", AMBUSH: "In ambush", LEFT: "Left the table"}
HORDE, MILITIA = "zombie-horde", "militia-squad"
NEVER_RETURN = ("zombie-overlord", "zombie-abomination", "zombie-beast", "zombie-super-soldier")
FIXED_FORCES = {
    "zombies": (HORDE, ("Zombies 1", "Zombies 2")),
    "humans": (MILITIA, ("Militia with rifles", "Militia with shotguns")),
}
FIXED_SIZE = 6
LAST_AMBUSH_TURN = 3
HORDE_RETURNS_ON, RESERVES_ARRIVE_ON = 4, 6


@dataclass(frozen=True)
class Squad:
    """A unit from a list, or one that the scenario or the horde pool supplies, whose `unit` is 0."""

    key: str
    seat: int
    name: str
    profile: str
    models: int
    unit: int = 0
    hits: int = 1
    stats: tuple[Stat, ...] = ()
    ambushes: bool = False
    starts: str = TABLE


def _listed(game: Game, unit: Unit, number: int) -> Squad:
    card, hits = cards.card(game, unit), unit.stats.get("hits")
    traits = (note.name for section in card.sections for note in section.notes)
    return Squad(
        key=f"{unit.seat}-{unit.key}",
        seat=unit.seat,
        name=unit.name,
        profile=unit.profile,
        models=unit.models,
        unit=number,
        hits=hits if isinstance(hits, int) else 1,
        stats=card.stats,
        ambushes="ambush" in map(str.lower, traits),
    )


class Squads:
    def __init__(self, tracker: Tracker[Battle], scenario: Scenario) -> None:
        self.tracker = tracker
        self.book: Book = tracker.game.book
        self.scenario = scenario
        self.battle = tracker.battle
        self.all = {squad.key: squad for camp in ("humans", "zombies") for squad in self._mustered(camp)}
        self.hiding: dict[str, tuple[str, int]] = {}  # where, and the turn in which that was noted
        self.sprung = 0  # the zombies' ambushes
        self.called: dict[str, int] = {}  # the last turn in which a reserve was rolled for
        self.returned: Counter[int] = Counter()  # units, by turn
        self.failed: Counter[int] = Counter()  # models, by turn

    def _mustered(self, camp: Camp) -> Iterator[Squad]:
        game, seat = self.tracker.game, self.battle.playing(camp)
        if self.scenario.fixed:
            profile, names = FIXED_FORCES[camp]
            for number, name in enumerate(names, 1):
                yield Squad(f"{seat}-{number}", seat, name, profile, FIXED_SIZE, stats=self._stats(profile))
        else:
            for player in self.battle.team_of(seat):
                for unit in lines(game, player, self.battle.list_of(player), Unit):
                    yield _listed(game, unit, self.battle.unit_number(unit))

    def _stats(self, profile_id: str) -> tuple[Stat, ...]:
        profile = self.book.profiles[profile_id]
        return profile.stat_line(profile.models[0]).shown()

    # How things stand

    def of(self, seat: int) -> dict[str, Squad]:
        return {key: squad for key, squad in self.all.items() if squad.seat == seat}

    def of_team(self, seat: int) -> list[Squad]:
        return [squad for squad in self.all.values() if squad.seat in self.battle.team_of(seat)]

    def is_zombie(self, squad: Squad) -> bool:
        return squad.seat in self.battle.team_of(self.battle.playing("zombies"))

    def place(self, squad: Squad) -> str:
        return self.tracker.values.get(f"{squad.key}.place", squad.starts)

    def expired(self, squad: Squad) -> bool:
        return self.place(squad) == AMBUSH and self.tracker.turn > LAST_AMBUSH_TURN

    def models(self, squad: Squad) -> int:
        return 0 if self.expired(squad) else squad.models + self.tracker.counts[f"{squad.key}.models"]

    def at(self, seat: int, *places: str) -> list[Squad]:
        """Those of a seat's whole team."""
        return [each for each in self.of_team(seat) if self.place(each) in places and self.models(each)]

    def warnings(self) -> Iterator[Note]:
        tracker, scenario = self.tracker, self.scenario
        zombies, humans = self.battle.playing("zombies"), self.battle.playing("humans")
        if not tracker.turn:
            held = len(self.at(zombies, RESERVE)), sum(squad.models for squad in self.at(humans, RESERVE))
            most = (
                len(self.of_team(zombies)) * scenario.zombie_reserves // 100,
                sum(squad.models for squad in self.of_team(humans)) * scenario.human_reserves // 100,
            )
            for seat, noun, number, limit in zip(
                (zombies, humans), ("unit", "model"), held, most, strict=True
            ):
                if number > limit:
                    rule = f"It may hold back {words.count(limit, noun)}, and has {number}."
                    yield Note(f"{tracker.game.name(seat)} has too much in reserve", rule, "bad")
        hidden = [squad.name for seat in self.battle.captains for squad in self.at(seat, AMBUSH)]
        if hidden and tracker.turn == LAST_AMBUSH_TURN:
            yield Note("Ambushes expire with this turn", f"Still hidden: {words.listing(hidden)}.", "bad")

    # A unit's row

    def row(self, squad: Squad, *extra: Control) -> Row:
        tracker, place, left = self.tracker, self.place(squad), self.models(squad)
        grows = self.is_zombie(squad)  # by Procreation
        models = tracker.counter(
            f"{squad.key}.models",
            "Models",
            squad.models,
            MOST if grows else squad.models,
            partial(self._lose, squad),
        )
        state = "Ambush expired" if self.expired(squad) else "Destroyed" if not left else PLACES[place]
        return Row(
            key=squad.key,
            title=squad.name,
            detail=f"{left} of {words.count(squad.models, 'model')}",
            badges=() if state == PLACES[TABLE] else (Note(state, tone="" if left else "bad"),),
            stats=squad.stats,
            out=not left or place == LEFT,
            quick=None if self.expired(squad) else models,
            more=(*self._controls(squad), *extra),
        )

    def _controls(self, squad: Squad) -> Iterator[Control]:
        tracker, key, zombie = self.tracker, squad.key, self.is_zombie(squad)
        reserves = self.scenario.zombie_reserves if zombie else self.scenario.human_reserves
        allowed = {
            TABLE: True,
            RESERVE: reserves,
            AMBUSH: squad.ambushes,
            LEFT: not (zombie or self.scenario.fixed),
        }
        if len(places := [Option(place, PLACES[place]) for place in PLACES if allowed[place]]) > 1:
            yield tracker.choice(
                f"{key}.place", "Where", places, partial(self._move, squad), value=self.place(squad)
            )
        if squad.ambushes and key not in self.hiding:
            yield tracker.button(
                f"{key}.hide",
                "Note where it hides",
                partial(self._hide, squad),
                fields=(
                    Field("place", "Hiding place", "text", help="Kept secret until it is on the table."),
                ),
                secret_of=squad.seat,
                when=f"{key}.place",
                when_in=(AMBUSH,),
            )
        if squad.hits > 1 and squad.models == 1:
            yield tracker.counter(f"{key}.hits", "Hits", squad.hits, squad.hits)
        waiting = zombie and self.place(squad) == RESERVE and self.called.get(key, 0) < tracker.turn
        if waiting and self.scenario.id == "breakthrough":
            yield tracker.button(f"{key}.call", "Roll to arrive", partial(self._call, squad), dice="a D6")

    def _move(self, squad: Squad, tap: Tap) -> str | None:
        if tap.value == AMBUSH and tap.turn > LAST_AMBUSH_TURN:
            raise Refused(f"No unit can be in ambush after turn {LAST_AMBUSH_TURN}.")
        if self.place(squad) != AMBUSH or tap.value == AMBUSH:
            return None
        if tap.turn > LAST_AMBUSH_TURN:
            raise Refused(f"{squad.name} was still hidden when turn {LAST_AMBUSH_TURN} ended, and is lost.")
        if not tap.turn:
            return None
        self.sprung += self.is_zombie(squad)
        if squad.key not in self.hiding or tap.seat != squad.seat:  # only its own player gives it away
            return f"{squad.name} springs its ambush."
        place, noted = self.hiding[squad.key]
        when = f"in turn {noted}" if noted else "at set-up"
        return f"{squad.name} springs its ambush from “{place}”, noted {when}."

    def _hide(self, squad: Squad, tap: Tap) -> str:
        self.hiding[squad.key] = tap.answers["place"], self.tracker.turn
        return f"{squad.name} hides in “{tap.answers['place']}”."

    def _call(self, squad: Squad, tap: Tap) -> str:
        needed = RESERVES_ARRIVE_ON - max(self.tracker.turn - 2, 0)
        arrives, said = self.tracker.throw(
            Attempt(needed, f"{squad.name} arrives.", f"{squad.name} does not come.")
        )
        self.called[squad.key] = self.tracker.turn
        if arrives:
            self.tracker.values[f"{squad.key}.place"] = TABLE
        return said

    # The horde pool

    def _endless(self, profile: str) -> bool:
        if self.scenario.id == "extraction":
            zombies = self.book.factions["zombie-hordes"].units
            return profile not in NEVER_RETURN and any(each.id == profile for each in zombies)
        return profile == HORDE and not self.scenario.fixed and self.scenario.id != "area-cleansing"

    def _lose(self, squad: Squad, tap: Tap) -> None:
        if tap.value == "-1" and self._endless(squad.profile):
            self.tracker.counts[f"pool.{squad.seat}.{squad.profile}"] += 1

    def can_return(self, seat: int) -> bool:
        """Whether the pool holds a whole unit, and there is still a turn in which to bring it back."""
        tracker, profiles = self.tracker, self.book.profiles
        too_late = self.failed[tracker.turn] if tracker.turn == tracker.last_turn else 0
        return not tracker.out_of_turns and any(
            tracker.counts[f"pool.{each.seat}.{each.profile}"] - too_late >= profiles[each.profile].size[0]
            for each in self.of_team(seat)
            if self._endless(each.profile)
        )

    def pool_rows(self, seat: int) -> Iterator[Row]:
        tracker, automatic = self.tracker, self.scenario.id == "extraction"
        for id in dict.fromkeys(
            each.profile for each in self.of(seat).values() if self._endless(each.profile)
        ):
            profile, key = tracker.game.book.profiles[id], f"pool.{seat}.{id}"
            fewest, most = (
                profile.size[0],
                min(profile.size[1], tracker.counts[key] - self.failed[tracker.turn]),
            )
            form = tracker.button(
                f"{key}.form",
                "Send a unit to reserve" if automatic else "Roll Endless Horde",
                partial(self._return, seat, id),
                fields=(Field("models", "Models in the new unit", "number", (), fewest, fewest, most),),
                dice="" if automatic else "a D6",
            )
            needed = "No roll is needed" if automatic else f"It returns on {self._needed()}+"
            yield Row(
                key=f"pool-{seat}-{id}",
                title="Horde pool" if id == HORDE else f"Pool: {profile.name}",
                detail=f"A unit takes {fewest}. {needed}.",
                quick=tracker.counter(key, "Models", high=999),
                controls=(form,) if most >= fewest else (),
            )

    def _needed(self) -> int:
        return HORDE_RETURNS_ON + self.returned[self.tracker.turn]

    def _return(self, seat: int, profile: str, tap: Tap) -> str:
        tracker, models, number = self.tracker, int(tap.answers["models"]), self.returned.total() + 1
        name = f"{tracker.game.book.profiles[profile].name}, risen {number}"
        returns, said = True, f"{name} joins the reserves, {models} strong."
        if self.scenario.id != "extraction":
            returns, said = tracker.throw(
                Attempt(self._needed(), said, f"{models} zombies stay in the pool.")
            )
        if returns:
            key = f"{seat}-risen-{number}"
            self.all[key] = Squad(
                key, seat, name, profile, models, stats=self._stats(profile), starts=RESERVE
            )
            tracker.counts[f"pool.{seat}.{profile}"] -= models
            self.returned[tracker.turn] += 1
        else:
            self.failed[tracker.turn] += models
        return said
