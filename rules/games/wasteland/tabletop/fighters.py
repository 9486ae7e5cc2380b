"""Each fighter's row: hits, fate and killer, ammunition, items, skills, and a machine's damage."""

from collections import defaultdict
from collections.abc import Iterator
from typing import cast

from rules.core.display import Card, Note
from rules.core.offers import Option
from rules.games.wasteland.battle.report_form import FATES, HARMS
from rules.games.wasteland.battle.victory import EXITS
from rules.games.wasteland.display import cards
from rules.games.wasteland.records import Battle, Fighter, Item, Showing
from rules.games.wasteland.roster import stats
from rules.games.wasteland.roster.presence import available
from rules.games.wasteland.tabletop.rolls import RollOn, dice_for
from rules.kit import gear
from rules.kit.tabletop.controls import Control, Row
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import Tracker

STANDING, ABSENT, EXITED, BARRACKS = "standing", "absent", "exited", "barracks"
LABELS = {fate: label for fate, (label, _) in FATES.items()} | {EXITED: "Got away", BARRACKS: "In barracks"}
SPARE_HITS = 3  # a drug can take a fighter past its usual number


class Fighters:
    def __init__(self, tracker: Tracker[Battle]) -> None:
        game, battle = tracker.game, tracker.battle
        self.tracker = tracker
        self.sides = {seat: {str(each.ref): each for each in available(game, seat)} for seat in battle.seats}
        self.everyone = {ref: each for side in self.sides.values() for ref, each in side.items()}
        self.harms = tuple(harm for harm in HARMS if harm != "magic" or game.setting("magic"))
        self.damage: defaultdict[str, list[Note]] = defaultdict(list)
        self._cards: dict[str, Card] = {}

    def fates(self, seat: int) -> list[str]:
        """The first is how a fighter starts."""
        battle = self.tracker.battle
        waits = battle.scenario == "rescue" and seat == battle.defender
        exits = EXITS.get(battle.scenario) == battle.seats.index(seat)
        return [*[BARRACKS] * waits, STANDING, *[EXITED] * exits, *self.harms, "routed", ABSENT]

    def fate(self, ref: str) -> str:
        return self.tracker.values.get(f"{ref}.fate") or self.fates(self.everyone[ref].seat)[0]

    def hits(self, ref: str) -> int:
        return stats.value(self.everyone[ref], "hits") + self.tracker.counts[f"{ref}.hits"]

    def number(self, seat: int, *fates: str) -> int:
        return sum(self.fate(ref) in fates for ref in self.sides[seat])

    def in_reserve(self) -> int:
        """Those in the barracks, whom the report has as absent."""
        return sum(self.fate(ref) == BARRACKS and not self._took_part(ref) for ref in self.everyone)

    def levels(self, seat: int) -> int:
        return sum(each.level for ref, each in self.sides[seat].items() if self.fate(ref) != ABSENT)

    def warnings(self) -> Iterator[Note]:
        for ref, fighter in self.everyone.items():
            if self.fate(ref) == STANDING and self.hits(ref) <= 0:
                yield Note(f"{fighter.name} has no hits left", "Say what brought them down.", "bad")

    def row(self, ref: str, fighter: Fighter) -> Row:
        tracker, fate = self.tracker, self.fate(ref)
        if ref not in self._cards:
            self._cards[ref] = cards.card(tracker.game, fighter, [], None)
        killer = self.everyone.get(self._killer(ref))
        state = Note(
            LABELS[fate] + (f" · {killer.name}" if killer else ""), tone="bad" if fate in HARMS else ""
        )
        hits = stats.value(fighter, "hits")
        return Row(
            key=ref,
            title=fighter.name,
            detail=fighter.title,
            badges=(*[state] * (fate != STANDING), *self.damage[ref]),
            stats=self._cards[ref].stats,
            out=fate != STANDING,
            quick=tracker.counter(f"{ref}.hits", "Hits", hits, hits + SPARE_HITS),
            more=(*self._fate_controls(ref, fighter), *self._deed_controls(ref, fighter)),
        )

    def _fate_controls(self, ref: str, fighter: Fighter) -> Iterator[Control]:
        tracker, fate = self.tracker, f"{ref}.fate"
        yield tracker.choice(fate, "Fate", [Option(each, LABELS[each]) for each in self.fates(fighter.seat)])
        enemies = self.sides[tracker.battle.opponent(fighter.seat)]
        killers = [Option("", "No enemy"), *(Option(key, enemy.name) for key, enemy in enemies.items())]
        yield tracker.choice(f"{ref}.killer", "Killed by", killers, when=fate, when_in=self.harms)
        if self._medic_for(ref):
            yield tracker.toggle(f"{ref}.stabilised", "Stabilised by a Medic", when=fate, when_in=self.harms)

    def _deed_controls(self, ref: str, fighter: Fighter) -> Iterator[Control]:
        tracker, book = self.tracker, self.tracker.game.book
        if "machine" in fighter.tags:
            yield self.damage_button(ref, fighter.name, stats.value(fighter, "hits"))
        for item in self._consumables(fighter):
            yield tracker.counter(f"{ref}.item-{item.key}", item.name, item.count, item.count)
        for skill in fighter.skills:
            yield tracker.toggle(
                f"{ref}.skill-{skill.id}", f"Used {book.skills[skill.id].name} {skill.level}+"
            )
        for harm in self.harms if tracker.battle.monsters or tracker.battle.additional else ():
            yield tracker.counter(
                f"{ref}.monsters-{harm}", f"Monsters killed: {LABELS[harm].lower()}", high=20
            )

    def damage_button(self, key: str, name: str, hits: int) -> Control:
        def damage(tap: Tap) -> str:
            row, said = self.tracker.throw(RollOn("machine-damage", f"Damage to {name}"))
            if not row.passing:
                self.damage[key].append(Note(row.name, row.text, "bad"))
            if row.destroys:
                self.tracker.counts[f"{key}.hits"] = -hits
            return said

        dice = dice_for(self.tracker.game.book.table_charts["machine-damage"])
        return self.tracker.button(f"{key}.damage", "Machine damage", damage, dice=dice)

    def _consumables(self, fighter: Fighter) -> list[Item]:
        entries = self.tracker.game.book.gear
        carried = cast(list[Item], gear.carried(self.tracker.game, fighter))
        return [  # a shoddy weapon can blow up
            item
            for item in carried
            if not item.fixed and (item.shoddy or entries[item.gear].kind not in ("gun", "melee"))
        ]

    def _killer(self, ref: str) -> str:
        killer = self.tracker.values.get(f"{ref}.killer", "") if self.fate(ref) in HARMS else ""
        return killer if killer and self._took_part(killer) else ""

    def _took_part(self, ref: str) -> bool:
        """If no guard was ever marked as on the table, the barracks cannot be told from the guards."""
        seat = self.everyone[ref].seat
        unmarked = self.number(seat, BARRACKS, ABSENT) == len(self.sides[seat])
        return self.fate(ref) != ABSENT and (self.fate(ref) != BARRACKS or unmarked)

    def _medic_for(self, ref: str) -> bool:
        comrades = self.sides[self.everyone[ref].seat].items()
        medics = (key for key, each in comrades if any(skill.id == "medic" for skill in each.skills))
        return any(key != ref and self._took_part(key) for key in medics)

    def showing(self, ref: str) -> Showing:
        tracker, fighter = self.tracker, self.everyone[ref]
        if not self._took_part(ref):
            return Showing("absent")
        harm = next((harm for harm in HARMS if harm == self.fate(ref)), None)
        spent = {
            str(item.key): -tracker.counts[f"{ref}.item-{item.key}"] for item in self._consumables(fighter)
        }
        return Showing(
            harm or ("routed" if self.fate(ref) == "routed" else "standing"),
            self._killer(ref),
            stabilised=bool(harm) and tracker.on(f"{ref}.stabilised") and self._medic_for(ref),
            skills=tuple(skill.id for skill in fighter.skills if tracker.on(f"{ref}.skill-{skill.id}")),
            spent={key: count for key, count in spent.items() if count},
            monsters={each: kills for each in HARMS if (kills := tracker.counts[f"{ref}.monsters-{each}"])},
        )
