"""The battle report: checking it, and working out the result."""

from collections import Counter
from collections.abc import Iterator

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.wasteland.battle import hostages, objectives, report_form, victory
from rules.games.wasteland.game import Game
from rules.games.wasteland.records import Battle, Fighter, Find, Objective, Report, Showing
from rules.games.wasteland.roster.presence import available, present
from rules.kit import battles, gear

MOST_MONSTER_KILLS = 20
MOST_OF_ONE_FIND = 20


def fielded(game: Game, report: Report, seat: int) -> list[tuple[Fighter, Showing]]:
    """A side's fighters that took part, and are still with the gang."""
    showings = ((fighter, report.fighters.get(str(fighter.ref))) for fighter in available(game, seat))
    return [(fighter, showing) for fighter, showing in showings if showing and showing.fate != "absent"]


def winners(game: Game, battle: Battle, report: Report) -> tuple[int, ...]:
    """As the players name them, or else as the scenario is scored."""
    if not report.result:
        if (won := objectives.scored(game, battle, report)) is None:
            raise objectives.undecided(battle, report.objective)
        return won
    if report.towel and report.result != str(battle.opponent(report.towel)):
        raise Refused("The side that throws in the towel loses.", field="result")
    if report.result not in ("draw", *map(str, battle.seats)):
        raise Refused("The winner has to be one of the two sides.", field="result")
    return () if report.result == "draw" else (int(report.result),)


def may_leave_fighters(battle: Battle, seat: int) -> bool:
    """The loser may. A game drawn by the hostage's death is played out, so in that one either side may."""
    return seat not in battle.winners and bool(battle.winners or battle.scenario == hostages.FREEING)


def _result(game: Game, won: tuple[int, ...]) -> str:
    return f"{game.name(won[0])} wins" if won else "A draw"


def outcome(game: Game, battle: Battle, report: Report, won: tuple[int, ...]) -> str:
    position = victory.position_of(game, battle, report)
    order = -1 if battle.defender in won else 1
    losses = " to ".join(str(force.lost) for force in (position.attacker, position.defender)[::order])
    score = ""
    if report.objective.markers is not None and not (report.towel or report.result):
        score = ", {} points to {}".format(*victory.patrol_points(position)[::order])
    towel = f" {game.name(report.towel)} threw in the towel." if report.towel else ""
    return f"{_result(game, won)}{score}, with losses of {losses}.{towel}"


def account(game: Game, battle: Battle, report: Report) -> Iterator[Note]:
    book = game.book
    yield from objectives.account(game, battle, report.objective)
    if (scored := objectives.scored(game, battle, report)) not in (None, battle.winners):
        by_the_book = _result(game, scored or ())
        yield Note("The result was named by hand", f"By the scenario's own rule: {by_the_book}.", "bad")
    fighters = {str(fighter.ref): fighter for seat in battle.seats for fighter in available(game, seat)}
    for ref, fighter in fighters.items():
        showing, carried = report.fighters[ref], {str(item.key): item for item in gear.carried(game, fighter)}
        killer = f" by {fighters[showing.killer].name}" if showing.killer else ""
        facts = [
            showing.fate != "standing" and report_form.FATES[showing.fate][1] + killer,
            showing.killer and showing.size != "same" and f"{showing.size} than its killer",
            showing.stabilised and "stabilised by a Medic",
            showing.abandoned and "left behind",
            showing.skills and f"used {words.listing(book.skills[skill].name for skill in showing.skills)}",
            showing.monsters and f"killed {words.count(sum(showing.monsters.values()), 'monster')}",
            *(
                f"used up {words.times(carried[key].name, count)}"
                for key, count in sorted(showing.spent.items())
            ),
            *(
                f"found {words.times(book.gear[find.gear].name, find.count)}"
                for _, find in sorted(report.loot.items())
                if find.finder == ref
            ),
        ]
        if said := "; ".join(fact for fact in facts if fact):
            yield Note(
                f"{fighter.name}, {game.name(fighter.seat)}",
                f"{said[0].upper()}{said[1:]}.",
                "bad" if showing.fell else "",
            )
    for seat, amount in sorted(report.conditions.items()):
        yield Note(game.name(int(seat)), f"{amount:+} to advancement thresholds for the scenario.")


class ReportBattle(Command, frozen=True):
    """Fighters go by "seat-key". Those not listed took part and were left standing."""

    label = "Send the report"
    place = "report"

    battle: int
    fighters: dict[str, Showing] = {}
    loot: dict[str, Find] = {}
    conditions: dict[str, int] = {}
    towel: int | None = None
    result: str = ""
    objective: Objective = Objective()

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for unsettled in battles.unsettled(game, seat):
            battle = battles.find(game, unsettled.key, Battle)
            fields, groups = report_form.build(game, battle)
            yield cls.offer(fixed={"battle": battle.key}, fields=fields, groups=groups)

    def preview(self, game: Game, seat: int) -> str:
        return self.reported(game, seat).outcome

    def check(self, game: Game, seat: int) -> None:
        for side in battles.reportable(game, self.battle, seat, Battle).seats:
            if game.busy(gang_scope(side)):
                raise Refused(f"{game.name(side)} has to finish its last aftermath first, or its scavenging.")

    def apply(self, game: Game, seat: int) -> None:
        battles.submit(game, self.reported(game, seat), seat)

    def reported(self, game: Game, seat: int) -> Battle:
        self.check(game, seat)
        battle = battles.find(game, self.battle, Battle)
        report = self.tidied(game, battle)
        objectives.check(game, battle, report)
        battle = replace(battle, report=report, winners=winners(game, battle, report))
        for ref, showing in sorted(report.fighters.items()):
            if showing.abandoned and not may_leave_fighters(battle, int(ref.partition("-")[0])):
                raise Refused(
                    "Only the losing side leaves fighters behind.", field=f"fighters.{ref}.abandoned"
                )
        summary = outcome(game, battle, report, battle.winners)
        return replace(battle, outcome=summary, account=tuple(account(game, battle, report)))

    def tidied(self, game: Game, battle: Battle) -> Report:
        fighters = {str(fighter.ref): fighter for seat in battle.seats for fighter in available(game, seat)}
        # A form or a tracker may list a mercenary whose retainer can no longer be paid.
        at_home = {str(fighter.ref) for seat in battle.seats for fighter in present(game, seat)}
        idle = {ref for ref in at_home if self.showing(ref) in (Showing(), Showing("absent"))}
        if self.fighters.keys() - fighters.keys() - idle:
            raise Refused(
                "The report names a fighter that neither gang can field. Open it again.", code="stale"
            )
        there = {ref: fighter for ref, fighter in fighters.items() if self.showing(ref).fate != "absent"}
        showings = {
            ref: self.checked(game, ref, there) if ref in there else Showing("absent") for ref in fighters
        }
        losses = Counter(there[ref].seat for ref in there if showings[ref].fate != "standing")
        for seat in battle.seats:
            if available(game, seat) and all(fighter.seat != seat for fighter in there.values()):
                raise Refused(f"{game.name(seat)} fielded nobody. An organizer can record a forfeit.")
        if self.towel is not None and not losses[self.towel]:
            raise Refused("A side can throw in the towel only after a casualty or a rout.", field="towel")
        conditions = {seat: amount for seat, amount in self.conditions.items() if amount}
        if conditions.keys() - set(map(str, battle.seats)) or any(
            abs(amount) > 6 for amount in conditions.values()
        ):
            raise Refused(
                "A scenario modifier is for one of the two sides, from −6 to 6.", field="conditions"
            )
        loot = self.checked_loot(game, there)
        return Report(showings, loot, conditions, self.towel, self.result, self.objective)

    def showing(self, ref: str) -> Showing:
        return self.fighters.get(ref) or Showing()

    def checked(self, game: Game, ref: str, there: dict[str, Fighter]) -> Showing:
        fighter, showing, field = there[ref], self.showing(ref), f"fighters.{ref}"
        if not showing.fell:
            showing = replace(showing, killer="", size="same", stabilised=False)
        if showing.killer and (showing.killer not in there or there[showing.killer].seat == fighter.seat):
            raise Refused(
                f"{fighter.name}'s killer has to be an enemy who took part.", field=f"{field}.killer"
            )
        if showing.stabilised and not any(
            other is not fighter
            and other.seat == fighter.seat
            and any(skill.id == "medic" for skill in other.skills)
            for other in there.values()
        ):
            raise Refused(f"No Medic was there to stabilise {fighter.name}.", field=f"{field}.stabilised")
        if set(showing.skills) - {skill.id for skill in fighter.skills}:
            raise Refused(f"{fighter.name} does not have that skill.", field=f"{field}.skills")
        carried = {str(item.key): item.count for item in gear.carried(game, fighter) if not item.fixed}
        spent = {key: count for key, count in showing.spent.items() if count}
        for key, count in sorted(spent.items()):
            if not 0 < count <= carried.get(key, 0):
                raise Refused(
                    f"{fighter.name} carries {carried.get(key, 0)} of that.", field=f"{field}.spent.{key}"
                )
        monsters = {harm: count for harm, count in showing.monsters.items() if count}
        for harm, count in sorted(monsters.items()):
            if not 0 < count <= MOST_MONSTER_KILLS:
                raise Refused(
                    f"Monster kills run from 0 to {MOST_MONSTER_KILLS}.", field=f"{field}.monsters.{harm}"
                )
        return replace(showing, skills=tuple(sorted(set(showing.skills))), spent=spent, monsters=monsters)

    def checked_loot(self, game: Game, there: dict[str, Fighter]) -> dict[str, Find]:
        loot = {row: find for row, find in self.loot.items() if find.gear}
        for row, find in sorted(loot.items()):
            if (entry := game.book.gear.get(find.gear)) is None or entry.natural:
                raise Refused("Pick the loot from the list.", field=f"loot.{row}.gear")
            if find.finder not in there:
                raise Refused(
                    f"Say who found the {entry.name}: somebody who took part.", field=f"loot.{row}.finder"
                )
            if not 0 < find.count <= MOST_OF_ONE_FIND:
                raise Refused(f"A find is of 1 to {MOST_OF_ONE_FIND}.", field=f"loot.{row}.count")
        return loot
