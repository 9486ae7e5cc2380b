"""The tracker: hits and fates, looting and captives, gear used, and each gang's bail total."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import cast

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.core.values import replace
from rules.games.underhive.battle import casualties, report_form
from rules.games.underhive.battle.report import MOST_CARDS, ReportFight
from rules.games.underhive.battle.report_form import DOWN, FATES
from rules.games.underhive.book.currencies import CREDITS
from rules.games.underhive.book.schema import EquipmentCard
from rules.games.underhive.display import cards
from rules.games.underhive.game import Game
from rules.games.underhive.records import CARD, Battle, Conduct, Fate, Fighter, Report, Showing
from rules.games.underhive.roster import arms, ranks
from rules.games.underhive.roster.holdings import carried
from rules.games.underhive.tabletop import briefings
from rules.games.uprising.tabletop.enemy import Enemy
from rules.kit.features.tabletop import Briefing
from rules.kit.tabletop.controls import Control, Panel, Row, Score
from rules.kit.tabletop.taps import Tap
from rules.kit.tabletop.tracker import Tracker

GOT_OUT = "out"  # off the table by an exit, which only the uprising has
CARD_FIELDS = (
    Field("name", "Name of the card", "text"),
    Field("value", "Its value in credits", "text", value="0"),
)


class FightTracker(Tracker[Battle]):
    game: Game
    commands = ("roll-off",)

    def __init__(self, game: Game, battle: Battle) -> None:
        super().__init__(game, battle)
        self.gangs = {seat: {each.ref: each for each in ranks.fit(game, seat)} for seat in battle.seats}
        self.everyone = {ref: each for gang in self.gangs.values() for ref, each in gang.items()}
        self.enemy = Enemy(self) if battle.allied else None
        self.found: defaultdict[int, list[EquipmentCard]] = defaultdict(list)
        self._consumables = {seat: report_form.at_hand(game, seat, "grenade", CARD) for seat in battle.seats}
        self._heavies = {seat: report_form.at_hand(game, seat, "heavy") for seat in battle.seats}
        self._vehicles = {seat: report_form.at_hand(game, seat, "vehicle") for seat in battle.seats}

    def briefing(self) -> Briefing:
        return briefings.briefing(self.game, self.battle)

    def panels(self) -> Iterator[Panel]:
        if self.enemy:
            yield Panel("table", "Mutants", tuple(self.enemy.rows()))
        for seat, members in self.gangs.items():
            deeds = [self.enemy.deeds_row(seat)] if self.enemy else []
            yield self.side(seat, [*deeds, *self.fighter_rows(members, self._row), self._gang_row(seat)])

    def _row(self, ref: str, fighter: Fighter) -> Row:
        tough, hits = ranks.hits(fighter, rested=True) > 1, ranks.hits(fighter)
        fates = [Option(fate, label) for fate, label in FATES.items() if not (tough and fate == "wounded")]
        fate = self.choice(f"{ref}.fate", "Fate", fates)
        card, showing = cards.card(self.game, fighter, carried(self.game, fighter)), self._showing(ref)
        got_out = [self.toggle(f"{ref}.{GOT_OUT}", "Got out")] if self.enemy and self.enemy.exits else []
        badges = (
            showing.fate != "standing" and Note(FATES[showing.fate], tone="bad"),
            showing.carried_off and Note(f"Carried off by {self.game.name(showing.carried_off)}", tone="bad"),
            self.on(f"{ref}.{GOT_OUT}") and Note("Got out", tone="good"),
        )
        return Row(
            key=ref,
            title=fighter.name,
            detail=card.title,
            badges=tuple(badge for badge in badges if badge),
            stats=card.stats,
            out=not self._fighting(ref),
            quick=self.counter(f"{ref}.hits", "Hits", hits, hits) if tough else None,
            more=(fate, *self._downfall_controls(ref, fighter), *got_out),
        )

    def _downfall_controls(self, ref: str, fighter: Fighter) -> Iterator[Control]:
        rivals = report_form.rivals(self.battle, fighter.seat)
        choice, nobody = partial(self.choice, when=f"{ref}.fate", when_in=DOWN), Option("", "Nobody")
        gangs = report_form.takers(self.game, self.battle, fighter.seat)
        if rivals:
            yield choice(f"{ref}.by", "Brought down by", (nobody, *report_form.attackers(self.game, rivals)))
        if not fighter.hired:
            yield choice(f"{ref}.carried", "Carried off by", gangs)
        for item in report_form.lootable(self.game, fighter):
            yield choice(f"{ref}.looted-{item.key}", f"{item.name} looted by", gangs)

    def _gang_row(self, seat: int) -> Row:
        key = f"gang-{seat}"
        controls = [
            self.toggle(f"{key}.used-{item.key}", f"{item.name} fired") for item in self._heavies[seat]
        ]
        for item in self._vehicles[seat]:
            controls.append(self.toggle(f"{key}.used-{item.key}", f"{item.name} driven"))
            controls.append(self.counter(f"{key}.damage-{item.key}", f"Damage to the {item.name}"))
        controls += [
            self.toggle(f"{key}.spent-{item.key}", f"{item.name} used") for item in self._consumables[seat]
        ]
        controls.append(
            self.button(f"{key}.card", "Found a card", partial(self._find, seat), fields=CARD_FIELDS)
        )
        controls.append(self.toggle(f"{key}.left", "Left without bailing"))
        return Row(
            key=key,
            title=f"All of {self.game.name(seat)}",
            detail="Heavy weapons, grenades, vehicles and cards",
            badges=tuple(Note(card.name, tone="good") for card in self.found[seat]),
            more=tuple(controls),
        )

    def _find(self, seat: int, tap: Tap) -> str:
        if len(self.found[seat]) >= MOST_CARDS:
            raise Refused(f"A gang finds {MOST_CARDS} cards in a fight at most.")
        name = words.typed(tap.answers["name"], "name", "The card's name", 40)
        self.found[seat].append(
            EquipmentCard(name, CREDITS.figure(arms.card_value(tap.answers["value"], "value")))
        )
        return f"{self.game.name(seat)} finds a card: {name}."

    def _fate(self, ref: str) -> Fate:
        return cast(Fate, self.values.get(f"{ref}.fate", "standing"))

    def _fighting(self, ref: str) -> bool:
        return self._fate(ref) in ("standing", "wounded") and not self.on(f"{ref}.{GOT_OUT}")

    def _hits_left(self, ref: str) -> int:
        return ranks.hits(self.everyone[ref]) + self.counts[f"{ref}.hits"]

    def _showing(self, ref: str) -> Showing:
        hurt = self.counts[f"{ref}.hits"] and self._fate(ref) != "absent"
        showing = Showing(self._fate(ref), max(self._hits_left(ref), 1) if hurt else None)
        if not showing.down:
            return showing
        by, items = self.values.get(f"{ref}.by", ""), report_form.lootable(self.game, self.everyone[ref])
        looters = {str(item.key): self.values.get(f"{ref}.looted-{item.key}") for item in items}
        return replace(
            showing,
            by=by if self._fate(by) != "absent" else "",
            carried_off=int(self.values.get(f"{ref}.carried") or 0) or None,
            looted={item: int(looter) for item, looter in looters.items() if looter},
        )

    def _conduct(self, seat: int) -> Conduct:
        key, vehicles = f"gang-{seat}", self._vehicles[seat]
        return Conduct(
            left_early=self.on(f"{key}.left"),
            used=tuple(
                item.key for item in (*self._heavies[seat], *vehicles) if self.on(f"{key}.used-{item.key}")
            ),
            spent=tuple(item.key for item in self._consumables[seat] if self.on(f"{key}.spent-{item.key}")),
            damage={
                str(item.key): hits for item in vehicles if (hits := self.counts[f"{key}.damage-{item.key}"])
            },
            cards={f"tap-{row}": card for row, card in enumerate(self.found[seat], 1)},
        )

    def _written(self) -> Report:
        return Report(
            {ref: self._showing(ref) for ref in self.everyone},
            {str(seat): self._conduct(seat) for seat in self.gangs},
            self.enemy.deeds() if self.enemy else {},
        )

    def bail_totals(self) -> dict[int, int]:
        report = self._written()
        return {seat: casualties.bail_total(self.game, report, seat) for seat in self.gangs}

    def scores(self) -> Iterator[Score]:
        if self.enemy:
            yield from self.enemy.scores()
        for seat, total in self.bail_totals().items():
            figures = f"{CREDITS.figure(total)}/{CREDITS.figure(self.battle.bail)}"
            yield Score("Bail", figures, seat, "bad" if total >= self.battle.bail else "")

    def warnings(self) -> Iterator[Note]:
        for seat, total in self.bail_totals().items():
            if total >= self.battle.bail:
                rule = "From its next turn it cannot attack, or loot or carry anyone but its own."
                yield Note(f"{self.game.name(seat)} must bail", rule, "bad")
        for ref, fighter in self.everyone.items():
            if self._fighting(ref) and not self._hits_left(ref):
                yield Note(f"{fighter.name} has no hits left", "Mark them as knocked out or killed.", "bad")
        if self.enemy:
            yield from self.enemy.warnings()

    def ending(self) -> str:
        holding = [
            seat
            for seat, total in self.bail_totals().items()
            if total < self.battle.bail and not self.on(f"gang-{seat}.left")
        ]
        if self.enemy:
            fighting = any(self._fighting(ref) for seat in holding for ref in self.gangs[seat])
            return self.enemy.ending(troops_left=fighting)
        teams, side = {self.battle.team_of(seat) for seat in holding}, "team" if self.battle.teams else "gang"
        return "" if len(teams) > 1 else f"{'Only one' if teams else 'No'} {side} is holding on."

    def report(self) -> ReportFight:
        written = self._written()
        return ReportFight(self.battle.key, written.members, written.gangs, written.deeds)

    def drafted(self) -> Battle:
        return replace(self.battle, report=self._written())
