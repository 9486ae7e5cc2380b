"""A fight's report: checking it, and working out the result."""

from collections.abc import Iterable, Iterator

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.games.underhive.battle import casualties, report_form
from rules.games.underhive.book.currencies import CREDITS
from rules.games.underhive.book.schema import EquipmentCard
from rules.games.underhive.game import Game
from rules.games.underhive.records import CARD, Battle, Conduct, Fighter, Report, Showing
from rules.games.underhive.roster import arms, ranks
from rules.games.underhive.roster.holdings import items
from rules.games.uprising import games
from rules.games.uprising.book import arc_of
from rules.games.uprising.games import Deeds
from rules.kit import battles

MOST_CARDS = 12
MOST_DAMAGE = 99


def bailed(game: Game, fight: Battle, report: Report, seat: int) -> bool:
    return casualties.bail_total(game, report, seat) >= fight.bail


def result(game: Game, fight: Battle, report: Report) -> tuple[tuple[int, ...], str]:
    """The winners, and the outcome in words."""
    fled = [seat for seat in fight.seats if bailed(game, fight, report, seat)]
    bailing = f" {words.listing(map(game.name, fled))} had to bail." if fled else ""
    if scenario := arc_of(game).games.get(fight.scenario):
        won, outcome = games.result(scenario, report.deeds)
        return fight.seats if won else (), outcome + bailing
    held_on = fight.with_teams(
        seat for seat in fight.seats if seat not in fled and not report.gangs[str(seat)].left_early
    )
    winners = report.winners or (held_on if not report.draw and held_on != fight.seats else ())
    return winners, (f"Won by {words.listing(map(game.name, winners))}." if winners else "A draw.") + bailing


def _sentence(facts: Iterable[str]) -> str:
    said = "; ".join(facts)
    return said and f"{said[0].upper()}{said[1:]}."


def _fighter_facts(game: Game, fighter: Fighter, showing: Showing, names: dict[str, str]) -> Iterator[str]:
    if showing.fate != "standing":
        yield showing.fate.replace("-", " ") + (f" by {names[showing.by]}" if showing.by else "")
    if showing.hits is not None:
        yield f"down to {words.count(showing.hits, 'hit')}"
    if showing.carried_off:
        yield f"carried off by {game.name(showing.carried_off)}"
    for item in report_form.lootable(game, fighter):
        if looter := showing.looted.get(str(item.key)):
            yield f"{item.name} looted by {game.name(looter)}"


def _gang_facts(game: Game, fight: Battle, report: Report, seat: int) -> Iterator[str]:
    conduct, names = report.gangs[str(seat)], {item.key: item.name for item in items(game, seat)}
    total = casualties.bail_total(game, report, seat)
    yield f"bail total {CREDITS.figure(total)} of {CREDITS.figure(fight.bail)}"
    if conduct.left_early:
        yield "left early"
    yield from games.account(report.deeds.get(str(seat), Deeds()))
    for verb, keys in (("used", conduct.used), ("used up", conduct.spent)):
        if keys:
            yield f"{verb} {words.listing(names[key] for key in keys)}"
    for key, damage in sorted(conduct.damage.items()):
        yield f"{damage} damage to the {names[int(key)]}"
    for _, card in sorted(conduct.cards.items()):
        yield f"found {card.name} ({card.value} {CREDITS.unit})"


def account(game: Game, fight: Battle, report: Report) -> Iterator[Note]:
    named_with_gang = len(fight.seats) > 2
    names = {
        fighter.ref: fighter.name + f" ({game.name(seat)})" * named_with_gang
        for seat in fight.seats
        for fighter in ranks.fit(game, seat)
    }
    for seat in fight.seats:
        yield Note(game.name(seat), _sentence(_gang_facts(game, fight, report, seat)))
        for fighter in ranks.fit(game, seat):
            showing = report.members[fighter.ref]
            if said := _sentence(_fighter_facts(game, fighter, showing, names)):
                yield Note(f"{fighter.name}, {fighter.title}", said, "bad" if showing.down else "")


class ReportFight(Command, frozen=True):
    """Members go by "seat-key", and gangs by seat. Whoever is not listed took part and was left standing."""

    label = "Send the report"
    place = "report"

    battle: int
    members: dict[str, Showing] = {}
    gangs: dict[str, Conduct] = {}
    deeds: dict[str, Deeds] = {}
    winners: tuple[int, ...] = ()
    draw: bool = False

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for unsettled in battles.unsettled(game, seat):
            fields, groups = report_form.build(game, battles.find(game, unsettled.key, Battle))
            yield cls.offer(fixed={"battle": unsettled.key}, fields=fields, groups=groups)

    def check(self, game: Game, seat: int) -> None:
        for side in battles.reportable(game, self.battle, seat, Battle).seats:
            if game.busy(gang_scope(side)):
                raise Refused(f"{game.name(side)} has to answer its open questions first.")

    def preview(self, game: Game, seat: int) -> str:
        return self.reported(game, seat).outcome

    def apply(self, game: Game, seat: int) -> None:
        battles.submit(game, self.reported(game, seat), seat)

    def reported(self, game: Game, seat: int) -> Battle:
        fight = battles.reportable(game, self.battle, seat, Battle)
        report = self.tidied(game, fight)
        winners, outcome = result(game, fight, report)
        told = tuple(account(game, fight, report))
        return replace(fight, report=report, winners=winners, outcome=outcome, account=told)

    def tidied(self, game: Game, fight: Battle) -> Report:
        fighters = {fighter.ref: fighter for seat in fight.seats for fighter in ranks.fit(game, seat)}
        if self.members.keys() - fighters.keys() or self.gangs.keys() - set(map(str, fight.seats)):
            raise Refused(
                "The report names somebody who cannot be in this fight. Open it again.", code="stale"
            )
        present = {ref: fighter for ref, fighter in fighters.items() if self.showing(ref).fate != "absent"}
        for seat in fight.seats:
            own = [ref for ref, fighter in fighters.items() if fighter.seat == seat and not fighter.hired]
            if own and not present.keys() & own:
                raise Refused(f"{game.name(seat)} fielded no member. An organizer can record a forfeit.")
        members = {
            ref: self.checked(game, fight, ref, present) if ref in present else Showing("absent")
            for ref in fighters
        }
        gangs = {str(seat): self.checked_conduct(game, seat) for seat in fight.seats}
        if scenario := arc_of(game).games.get(fight.scenario):
            if self.winners or self.draw:
                raise Refused("Against the uprising, the result follows from what was done.", field="winners")
            return Report(members, gangs, games.checked(scenario, fight.seats, self.deeds))
        if self.deeds:
            raise Refused(
                "Only the games of the uprising count entry points, mutants or civilians.", field="deeds"
            )
        if set(self.winners) - set(fight.seats):
            raise Refused("Only a gang that fought can win.", field="winners")
        if fight.teams and fight.with_teams(self.winners) == fight.seats:
            raise Refused("A team wins as one, so name the gangs of one side only.", field="winners")
        if self.winners and self.draw:
            raise Refused("A draw has no winners.", field="draw")
        return Report(members, gangs, {}, fight.with_teams(self.winners), self.draw)

    def showing(self, ref: str) -> Showing:
        return self.members.get(ref) or Showing()

    def checked(self, game: Game, fight: Battle, ref: str, present: dict[str, Fighter]) -> Showing:
        fighter, showing, field = present[ref], self.showing(ref), f"members.{ref}"
        most, rivals = ranks.hits(fighter), report_form.rivals(fight, fighter.seat)
        if showing.hits is not None and not 1 <= showing.hits <= most:
            raise Refused(f"{fighter.name} can have from 1 to {most} hits left.", field=f"{field}.hits")
        if showing.fate == "wounded" and ranks.hits(fighter, rested=True) > 1:
            raise Refused(f"Say how many hits {fighter.name} has left instead.", field=f"{field}.hits")
        hits = None if showing.hits == most or showing.fate == "killed" else showing.hits
        if not showing.down:
            return Showing(showing.fate, hits)
        if showing.by and (showing.by not in present or present[showing.by].seat not in rivals):
            raise Refused(f"Only a rival who took part can bring {fighter.name} down.", field=f"{field}.by")
        if fighter.hired and (showing.carried_off or showing.looted):
            raise Refused("Hired guns cannot be looted or captured.", field=f"{field}.fate")
        if showing.carried_off not in (None, fighter.seat, *rivals):
            raise Refused("Only a rival gang in the fight can take captives.", field=f"{field}.carried_off")
        weapons = {str(item.key) for item in report_form.lootable(game, fighter)}
        for key, looter in sorted(showing.looted.items()):
            if key not in weapons or looter not in (fighter.seat, *rivals):
                raise Refused(
                    f"Only what {fighter.name} carried can be looted, by a rival gang or its own.",
                    field=f"{field}.looted.{key}",
                )
        # The knocked-out get home unless a rival takes them, so their own gang's help changes nothing.
        helped_home = showing.carried_off == fighter.seat and showing.fate != "killed"
        return replace(showing, hits=hits, carried_off=None if helped_home else showing.carried_off)

    def checked_conduct(self, game: Game, seat: int) -> Conduct:
        conduct, field = self.gangs.get(str(seat)) or Conduct(), f"gangs.{seat}"

        def keys(*kinds: str) -> set[int]:
            return {item.key for item in report_form.at_hand(game, seat, *kinds)}

        used, spent, vehicles = set(conduct.used), set(conduct.spent), keys("vehicle")
        if used - keys("heavy", "vehicle"):
            raise Refused("Only a heavy weapon or vehicle that was there can be used.", field=f"{field}.used")
        if len(used & vehicles) > (chits := arms.chits(game, seat)):
            raise Refused(
                f"Each vehicle burns a fuel chit, and {game.name(seat)} has {chits}. Buy fuel, then report.",
                field=f"{field}.used",
            )
        if spent - keys("grenade", CARD):
            raise Refused("Only a grenade or card that was there can be used up.", field=f"{field}.spent")
        damage = {key: points for key, points in conduct.damage.items() if points}
        for key, points in sorted(damage.items()):
            if key not in map(str, vehicles) or not 0 < points <= MOST_DAMAGE:
                raise Refused(
                    f"A vehicle takes from 0 to {MOST_DAMAGE} damage.", field=f"{field}.damage.{key}"
                )
        cards = {
            row: EquipmentCard(
                words.typed(card.name, f"{field}.cards.{row}.name", "The card's name", 40),
                CREDITS.figure(arms.card_value(card.value, f"{field}.cards.{row}.value")),
            )
            for row, card in sorted(conduct.cards.items())
            if card != EquipmentCard()
        }
        if len(cards) > MOST_CARDS:
            raise Refused(f"A gang finds {MOST_CARDS} cards in a fight at most.", field=f"{field}.cards")
        return Conduct(conduct.left_early, tuple(sorted(used)), tuple(sorted(spent)), damage, cards)
