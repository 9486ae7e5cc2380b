"""The mutants' side of a game, whichever ruleset hosts it: blips, entry points, spawns and civilians."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Option
from rules.games.uprising.book import FIRE_TRAP, PLUG_THE_HOLE, USUAL_SUSPECTS, arc_of
from rules.games.uprising.games import MOST_CAPTIVES, REWARDED, Deeds
from rules.games.uprising.tabletop.rolls import Mob, RollAmbush, RollCivilians, RollSpawns
from rules.kit.tabletop.controls import Control, Row, Score
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import Tracker

MOST_RED_DICE = 5
TURNS_A_WHITE_DIE = 6
RED_DICE_AN_EXIT = 2
MOST_MUTANTS = 999


class Enemy:
    def __init__(self, tracker: Tracker[Any]) -> None:
        self.tracker = tracker
        self.seats: tuple[int, ...] = tracker.battle.seats
        self.scenario = scenario = arc_of(tracker.game).games[tracker.battle.scenario]
        count = partial(scenario.count, players=len(self.seats))
        self.blips = count("blips") + count("bogus-blips")
        self.exits = count("exits")
        self.red_dice = dict.fromkeys(range(1, count("entry-points") + 1), 1)  # of the open entry points
        self.shut_by: dict[int, int] = {}
        self.loose_dice = 0
        self.placed = Mob()
        self.civilians = 0
        self.spawned: dict[int, str] = {}  # what each turn's roll brought
        self.bigguns = "biggun" in scenario.mutants

    # How things stand

    @property
    def blips_left(self) -> int:
        return self.blips + self.tracker.counts["blips"]

    @property
    def trapped(self) -> bool:
        return self.scenario.id == FIRE_TRAP and not self.blips_left

    def _total(self, *deeds: str) -> int:
        return sum(self.tracker.counts[f"deeds.{seat}.{deed}"] for seat in self.seats for deed in deeds)

    def on_the_table(self) -> Mob:
        counts = self.tracker.counts
        return Mob(
            max(self.placed.mutants + counts["mutants"] - self._total("mutants", "captives"), 0),
            max(self.placed.bigguns + counts["bigguns"] - self._total("bigguns", "big-captives"), 0),
        )

    def civilians_waiting(self) -> int:
        return max(self.civilians + self.tracker.counts["civilians"] - self._total("civilians"), 0)

    def ambush_dice(self, turn: int) -> int:
        return 1 + (turn - 1) // TURNS_A_WHITE_DIE * (self.scenario.id == FIRE_TRAP)

    def deeds(self) -> dict[str, Deeds]:
        def done(seat: int, deed: str) -> int:
            if deed == "shut":
                return list(self.shut_by.values()).count(seat)
            counts = self.tracker.counts
            return counts[f"deeds.{seat}.{deed}"] + counts[f"deeds.{seat}.big-{deed}"]

        rewarded = REWARDED[self.scenario.id]
        return {str(seat): Deeds(**{deed: done(seat, deed) for deed in rewarded}) for seat in self.seats}

    def ending(self, *, troops_left: bool) -> str:
        if self.scenario.id == PLUG_THE_HOLE and not self.red_dice:
            return "Every entry point is shut."
        if self.scenario.id == USUAL_SUSPECTS and not self.blips_left and not any(self.on_the_table()):
            return "No blip or mutant is left."
        return "" if troops_left else "None of the players' models is left on the table."

    def scores(self) -> Iterator[Score]:
        if self.scenario.id == PLUG_THE_HOLE:
            yield Score("Shut", f"{len(self.shut_by)}/{len(self.shut_by) + len(self.red_dice)}")
        elif self.scenario.id == USUAL_SUSPECTS:
            yield Score("Captives", str(self._total("captives", "big-captives")))
        else:
            yield Score("Rescued", str(self._total("civilians")))
        yield Score("Mutants", str(sum(self.on_the_table())))
        yield Score("Blips", str(self.blips_left))

    def warnings(self) -> Iterator[Note]:
        if self.loose_dice:
            dice = words.count(self.loose_dice, "red die", "red dice")
            yield Note(f"{dice} to move", "Whoever shut the entry point picks where.")
        if self.trapped:
            exits = words.count(self.exits, "exit")
            yield Note("The trap is sprung", f"Mark {exits} on one edge. There is no other way off.", "bad")

    # Controls

    def rows(self) -> Iterator[Row]:
        yield self._blips_row()
        yield from self._enemy_turn_row()
        for number in sorted([*self.red_dice, *self.shut_by]):
            yield self._entry_point_row(number)
        mob = self.on_the_table()
        yield self._stock("mutants", "Mutants on the table", mob.mutants)
        if self.bigguns:
            yield self._stock("bigguns", "Bigguns on the table", mob.bigguns)
        if self.scenario.id == FIRE_TRAP:
            yield self._stock("civilians", "Civilians on the table", self.civilians_waiting())

    def deeds_row(self, seat: int) -> Row:
        labels = {
            "mutants": "Mutants killed",
            "bigguns": self.bigguns and "Bigguns killed",
            "captives": self.scenario.id == USUAL_SUSPECTS and "Mutants captured",
            "big-captives": self.scenario.id == USUAL_SUSPECTS and "Bigguns captured",
            "civilians": self.scenario.id == FIRE_TRAP and "Civilians rescued",
        }
        counters = (
            self.tracker.counter(
                f"deeds.{seat}.{deed}", label, high=MOST_CAPTIVES if "captives" in deed else 99
            )
            for deed, label in labels.items()
            if label
        )
        return Row(
            key=f"deeds-{seat}", title=f"Done by {self.tracker.game.name(seat)}", controls=tuple(counters)
        )

    def _stock(self, id: str, title: str, number: int) -> Row:
        """It follows the rolls and the kills by itself. Taps on it are for anything else."""
        start = number - self.tracker.counts[id]
        return Row(key=id, title=title, quick=self.tracker.counter(id, title, start, MOST_MUTANTS))

    def _blips_row(self) -> Row:
        button, game = self.tracker.button, self.scenario.id
        controls: list[Control] = []
        if self.blips_left and game == PLUG_THE_HOLE:
            controls.append(button("blip.ambush", "Ambush", self._lone_mutant))
            controls.append(
                button("blip.bogus", "Bogus", partial(self._turned, "It is a demolition charge."))
            )
        elif self.blips_left:
            white = words.count(self.ambush_dice(self.tracker.turn), "white die", "white dice")
            dice = f"{white}, then a red die" if game == USUAL_SUSPECTS else white
            controls.append(button("blip.ambush", "Ambush", self._ambush, dice=dice))
            if game == FIRE_TRAP:
                controls.append(
                    button("blip.civilians", "Loot or bogus", self._civilians, dice="1 white die")
                )
        if self.blips_left:
            controls.append(button("blip.other", "Other", partial(self._turned, "")))
        growing = f" An ambush is {self.ambush_dice(self.tracker.turn)} white + 1." * (game == FIRE_TRAP)
        return Row(
            key="blips",
            title="Blips left",
            detail=f"Turn one over, and tap what it is.{growing}" if controls else "",
            quick=self.tracker.counter("blips", "Blips left", self.blips, self.blips),
            controls=tuple(controls),
        )

    def _enemy_turn_row(self) -> Iterator[Row]:
        if not (self.red_dice or self.trapped):
            return
        count = sum(self.red_dice.values()) or self.exits * RED_DICE_AN_EXIT
        dice = words.count(count, "red die", "red dice")
        if self.tracker.turn in self.spawned:
            yield Row(key="spawns", title="The enemy turn", detail=self.spawned[self.tracker.turn])
        else:
            roll = self.tracker.button("spawns", "Roll who comes", self._spawn, dice=f"{dice}, in order")
            yield Row(key="spawns", title="The enemy turn", detail=f"{dice}.", controls=(roll,))

    def _entry_point_row(self, number: int) -> Row:
        key, title, name = f"entry-{number}", f"Entry point {number}", self.tracker.game.name
        if number in self.shut_by:
            return Row(key=key, title=title, detail=f"Shut by {name(self.shut_by[number])}", out=True)
        players = tuple(Option(str(seat), name(seat)) for seat in self.seats)
        shut = self.tracker.button(f"{key}.shut", "Shut by", partial(self._shut, number), options=players)
        room = self.loose_dice and self.red_dice[number] < MOST_RED_DICE
        return Row(
            key=key,
            title=title,
            badges=(Note(words.count(self.red_dice[number], "red die", "red dice"), tone="bad"),),
            quick=self.tracker.button(f"{key}.die", "Add a die", partial(self._add_die, number))
            if room
            else None,
            more=(shut,),
        )

    # What they do

    def _turned(self, found: str, tap: Tap) -> str:
        self.tracker.counts["blips"] -= 1
        return f"A blip is turned over. {found}".strip()

    def _lone_mutant(self, tap: Tap) -> str:
        self._place(Mob(1))
        return self._turned("It is a mutant.", tap)

    def _ambush(self, tap: Tap) -> str:
        mob, said = self.tracker.throw(
            RollAmbush(self.ambush_dice(tap.turn), self.scenario.id == USUAL_SUSPECTS)
        )
        self._place(mob)
        self._turned("", tap)
        return said

    def _civilians(self, tap: Tap) -> str:
        found, said = self.tracker.throw(RollCivilians())
        self.civilians += found
        self._turned("", tap)
        return said

    def _spawn(self, tap: Tap) -> str:
        if self.loose_dice:
            raise Refused("Move the red dice of the shut entry point first.")
        ways_in = [(f"entry point {number}", dice) for number, dice in self.red_dice.items()]
        ways_in += [(f"exit {number}", RED_DICE_AN_EXIT) for number in range(1, self.exits + 1)]
        mobs, said = self.tracker.throw(RollSpawns(tuple(ways_in), self.bigguns))
        self._place(*mobs)
        self.spawned[self.tracker.turn] = said
        return said

    def _place(self, *mobs: Mob) -> None:
        self.placed = Mob(*map(sum, zip(self.placed, *mobs, strict=True)))

    def _shut(self, number: int, tap: Tap) -> str:
        self.shut_by[number] = int(tap.value)
        loose = self.loose_dice + self.red_dice.pop(number)
        self.loose_dice = min(loose, sum(MOST_RED_DICE - dice for dice in self.red_dice.values()))
        return f"{self.tracker.game.name(int(tap.value))} shuts entry point {number}."

    def _add_die(self, number: int, tap: Tap) -> str:
        self.red_dice[number] += 1
        self.loose_dice -= 1
        return f"Entry point {number} now has {self.red_dice[number]} red dice."
