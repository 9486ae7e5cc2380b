"""Each scenario's objective: its controls, its score, and how it has ended so far."""

from collections.abc import Iterator
from functools import partial

from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Option
from rules.games.apocalypse_z.patrol import TOKENS
from rules.games.apocalypse_z.records import Account, Battle, Showing, Token
from rules.games.apocalypse_z.tabletop.rolls import Attempt, RollOutbreak, RollResources
from rules.games.apocalypse_z.tabletop.squads import AMBUSH, LEFT, RESERVE, TABLE, Squad, Squads
from rules.kit.tabletop.controls import Control, Row, options
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import Tracker


class Mission:
    """For a scenario that this file does not know, the players pick one of its endings."""

    def __init__(self, tracker: Tracker[Battle], squads: Squads) -> None:
        self.tracker = tracker
        self.squads = squads
        self.humans, self.zombies = tracker.battle.playing("humans"), tracker.battle.playing("zombies")

    def rows(self) -> Iterator[Row]:
        endings = [
            Option("", "Not yet"),
            *(Option(each.id, each.text) for each in self.squads.scenario.endings),
        ]
        yield Row(
            key="ending", title="The ending", controls=(self.tracker.choice("ending", "Reached", endings),)
        )

    def unit_controls(self, squad: Squad) -> Iterator[Control]:
        return iter(())

    def warnings(self) -> Iterator[Note]:
        return iter(())

    def account(self) -> Account:
        return Account(self.tracker.values.get("ending", ""))

    def decided(self) -> bool:
        """Whether it is over before its last turn."""
        return bool(self.account().ending)

    def fields_nobody(self, seat: int) -> bool:
        return not self.squads.at(seat, TABLE, RESERVE, AMBUSH)

    def more_to_come(self, seat: int) -> bool:
        """Whether a side is in the game without any unit of its list."""
        return self.squads.can_return(seat)

    def wiped_out(self, seat: int) -> bool:
        return self.fields_nobody(seat) and not self.more_to_come(seat)

    def left_alone(self, seat: int) -> bool:
        rival = self.humans if seat == self.zombies else self.zombies
        return self.wiped_out(rival) and not self.wiped_out(seat)

    def lull(self) -> bool:
        """Every zombie is down, and more will come. No result can be read from the table yet."""
        waiting = self.fields_nobody(self.zombies) and self.more_to_come(self.zombies)
        return waiting and not self.wiped_out(self.humans)


class Introductory(Mission):
    rolled_turn = 0

    def rows(self) -> Iterator[Row]:
        tracker = self.tracker
        roll = tracker.button("outbreak", "Roll for this turn", self._outbreak, dice="a D6")
        detail = "Add the newcomers to the nearest unit."
        yield Row(
            key="outbreak",
            title="The outbreak",
            detail=detail,
            controls=(roll,) * (self.rolled_turn < tracker.turn),
        )
        sealed = tracker.toggle("sealed", "Sealed", tone="good")
        yield Row(
            key="sealed",
            title="The centre",
            detail="A militia squad takes a Ready action in it.",
            quick=sealed,
        )

    def _outbreak(self, tap: Tap) -> str:
        _, said = self.tracker.throw(RollOutbreak())
        self.rolled_turn = self.tracker.turn
        return said

    def account(self) -> Account:
        return Account("sealed" if self.decided() else "" if self.lull() else "open")

    def more_to_come(self, seat: int) -> bool:
        return seat == self.zombies and not self.tracker.out_of_turns

    def decided(self) -> bool:
        return self.tracker.on("sealed")


class Breakthrough(Mission):
    def rows(self) -> Iterator[Row]:
        detail = "A living model leaves by the zombies' edge, having used neither Ambush nor Infiltrate."
        yield Row(
            key="through",
            title="Word home",
            detail=detail,
            quick=self.tracker.toggle("through", "Through", tone="good"),
        )

    def account(self) -> Account:
        if self.decided():
            return Account("through")
        return Account("no-zombies" if self.left_alone(self.humans) else "" if self.lull() else "held")

    def decided(self) -> bool:
        return self.tracker.on("through")


class Extraction(Mission):
    HELICOPTER_HITS, ASSISTANTS = 6, 4

    def rows(self) -> Iterator[Row]:
        tracker, fates = self.tracker, options(walking="On foot", aboard="Aboard", killed="Killed")
        hits = tracker.counter("helicopter", "Hits", self.HELICOPTER_HITS, self.HELICOPTER_HITS)
        yield Row(key="helicopter", title="The helicopter", out=not hits.value, quick=hits)
        yield Row(
            key="scientist",
            title="The Scientist",
            controls=(tracker.choice("scientist", "The Scientist", fates),),
        )
        aboard, killed = tracker.counts["aboard"], tracker.counts["killed"]
        counters = (
            tracker.counter("aboard", "Aboard", high=self.ASSISTANTS - killed),
            tracker.counter("killed", "Killed", high=self.ASSISTANTS - aboard),
        )
        detail = f"{self.ASSISTANTS - aboard - killed} on foot"
        yield Row(key="assistants", title="The assistants", detail=detail, controls=counters)

    def account(self) -> Account:
        counts, scientist = self.tracker.counts, self.tracker.values.get("scientist")
        if counts["helicopter"] == -self.HELICOPTER_HITS:
            return Account("wrecked")
        if scientist == "killed" and counts["killed"] == self.ASSISTANTS:
            return Account("eaten")
        if scientist == "aboard" and counts["aboard"] == self.ASSISTANTS:
            return Account("all-aboard")
        if self.left_alone(self.humans):
            return Account("no-zombies")
        if scientist == "aboard":
            return Account("scientist")
        return Account("no-humans" if self.left_alone(self.zombies) else "" if self.lull() else "stranded")

    def more_to_come(self, seat: int) -> bool:
        counts, scientist = self.tracker.counts, self.tracker.values.get("scientist", "walking")
        on_foot = scientist == "walking" or counts["aboard"] + counts["killed"] < self.ASSISTANTS
        return (seat == self.humans and on_foot) or super().more_to_come(seat)

    def decided(self) -> bool:
        return self.account().ending in ("wrecked", "eaten", "all-aboard")


class AreaCleansing(Mission):
    def rows(self) -> Iterator[Row]:
        clear = self.tracker.toggle("half-clear", "Clear", tone="good")
        yield Row(key="half-clear", title="The humans' half", detail="No zombie is in it.", quick=clear)

    def account(self) -> Account:
        return Account(
            "cleansed" if self.decided() else "half-clear" if self.tracker.on("half-clear") else "overrun"
        )

    def decided(self) -> bool:
        return not self.squads.at(self.zombies, TABLE)


class ResourcePatrol(Mission):
    SEARCHERS, FINDS_ON = 5, 4

    def __init__(self, tracker: Tracker[Battle], squads: Squads) -> None:
        super().__init__(tracker, squads)
        self.found = 0
        self.retrieved: dict[int, Token] = {}

    def _in_play(self) -> list[int]:
        return [number for number in range(1, self.found + 1) if number not in self.retrieved]

    def _needed(self) -> int:
        return self.FINDS_ON + len(self._in_play()) - self.squads.sprung - self.tracker.counts["ambushes"]

    def _carrier(self, number: int) -> Squad | None:
        """A unit that is destroyed drops its token."""
        squad = self.squads.all.get(self.tracker.values.get(f"token-{number}.carrier", ""))
        return squad if squad and self.squads.models(squad) else None

    def rows(self) -> Iterator[Row]:
        yield Row(
            key="ambushes",
            title="Zombie ambushes sprung",
            detail=f"A search, in the unit's row, finds a token on {max(self._needed(), 1)}+.",
            quick=self.tracker.counter("ambushes", "Ambushes", self.squads.sprung),
        )
        yield from map(self._token_row, range(1, self.found + 1))

    def _token_row(self, number: int) -> Row:
        tracker, key, title = self.tracker, f"token-{number}", f"Token {number}"
        if number in self.retrieved:
            return Row(key=key, title=title, badges=(Note("Carried off", tone="good"),), out=True)
        units = (Option(squad.key, squad.name) for squad in self.squads.at(self.humans, TABLE, LEFT))
        carrier = self._carrier(number)
        controls = (
            tracker.choice(
                f"{key}.carrier",
                "Carried by",
                (Option("", "Nobody"), *units),
                value=carrier.key if carrier else "",
            ),
            tracker.toggle(f"{key}.far", "From the zombies' half"),
            tracker.button(f"{key}.off", "Carry it off", partial(self._carry_off, number), dice="a D6"),
        )
        return Row(key=key, title=title, controls=controls)

    def unit_controls(self, squad: Squad) -> Iterator[Control]:
        able = self.squads.place(squad) == TABLE and self.squads.models(squad) >= self.SEARCHERS
        if able and not self.squads.is_zombie(squad):
            yield self.tracker.button(
                f"{squad.key}.search", "Search a building", partial(self._search, squad), dice="a D6"
            )

    def _search(self, squad: Squad, tap: Tap) -> str:
        failure = f"{squad.name} finds nothing. If a reserve unit appears inside, count it as an ambush."
        found, said = self.tracker.throw(Attempt(self._needed(), f"{squad.name} finds a token.", failure))
        if found:
            self.found += 1
            self.tracker.values[f"token-{self.found}.carrier"] = squad.key
        return said

    def _carry_off(self, number: int, tap: Tap) -> str:
        if self.decided():
            raise Refused("The game ends with the third token.")
        if (carrier := self._carrier(number)) is None:
            raise Refused("Say which unit carries it first.")
        far = self.tracker.on(f"token-{number}.far")
        face, said = self.tracker.throw(RollResources(far))
        self.retrieved[number] = Token(carrier.unit, face, far)
        self.tracker.values[f"{carrier.key}.place"] = LEFT
        return said

    def warnings(self) -> Iterator[Note]:
        for number in self._in_play():
            if (carrier := self._carrier(number)) and self.squads.place(carrier) == LEFT:
                yield Note(
                    f"{carrier.name} left with token {number}", "Tap “Carry it off” to roll its worth."
                )

    def account(self) -> Account:
        units = {
            str(squad.unit): Showing(
                squad.models - self.squads.models(squad), self.squads.place(squad) == LEFT
            )
            for squad in self.squads.of_team(self.humans)
            if squad.unit
        }
        return Account("", units, dict(zip(TOKENS, self.retrieved.values(), strict=False)))

    def decided(self) -> bool:
        return len(self.retrieved) == len(TOKENS)


MISSIONS: dict[str, type[Mission]] = {
    "introductory": Introductory,
    "resource-patrol": ResourcePatrol,
    "breakthrough": Breakthrough,
    "extraction": Extraction,
    "area-cleansing": AreaCleansing,
}
