"""What follows a battle, in the book's order: wounds, prisoners, advancement, income."""

from collections.abc import Iterator

from rules.common import battles, gear, roster
from rules.common.debrief import Summarise
from rules.engine.game import Game
from rules.engine.inputs import Step, Steps
from rules.forms import Option
from rules.prompts import ChoosePrompt, Prompt, Reply
from rules.records import Item, gang_scope
from rules.values import replace
from rules.wasteland import advancement, bases, equipment, prisoners, recruiting, scenarios, wounds
from rules.wasteland.advancement import Deeds, Kill
from rules.wasteland.income import CollectIncome
from rules.wasteland.lookup import FighterStep, living, seat_of
from rules.wasteland.records import Battle, Block, Fighter, Report, Showing
from rules.wasteland.report import fielded


def follow_up(game: Game, battle: Battle) -> None:
    if battle.status == "settled":
        _begin(game, battle)
        return
    if battle.status == "open":
        _claim(game, battle, holder=None)
    for seat in battle.seats:
        if battle.over:
            _end_passing_effects(game, seat, only=scenarios.ACHING.id)
        game.enqueue(gang_scope(seat), CollectIncome(seat))


def _begin(game: Game, battle: Battle) -> None:
    summaries = {seat: Summarise.from_now(game, seat, battle.key) for seat in battle.seats}
    report = None if battle.forfeited else battle.report
    steps = {
        seat: list(_fighters_steps(game, battle, report, seat)) if report else [] for seat in battle.seats
    }
    if report:
        _tally(game, battle, report)
    for seat, step in _spoils(game, battle):
        steps[seat].append(step)
    for seat in battle.seats:
        _end_passing_effects(game, seat, only="" if report else scenarios.ACHING.id)
        game.put(replace(seat_of(game, seat), done_turn=min(seat_of(game, seat).done_turn, game.turn - 1)))
        game.enqueue(gang_scope(seat), *steps[seat], CollectIncome(seat), summaries[seat])


def _end_passing_effects(game: Game, seat: int, only: str) -> None:
    for fighter in living(game, seat):
        roster.unmodify(game, fighter, lambda modifier: modifier.one_battle and only in ("", modifier.id))


def kills(report: Report, fighter: Fighter, showing: Showing) -> tuple[Kill, ...]:
    victims = [victim for _, victim in sorted(report.fighters.items()) if victim.killer == str(fighter.ref)]
    return (
        *(Kill(harm, victim.size) for victim in victims for harm in wounds.CHARTS if harm == victim.fate),
        *(
            Kill(harm, showing.monster_size)
            for harm, count in sorted(showing.monsters.items())
            for _ in range(count)
        ),
    )


def _tally(game: Game, battle: Battle, report: Report) -> None:
    """Kills for the record, gear used up, and loot, which shares its finder's fate."""
    for seat in battle.seats:
        for fighter, showing in fielded(game, report, seat):
            game.put(
                replace(
                    fighter,
                    battles=fighter.battles + 1,
                    kills=fighter.kills + len(kills(report, fighter, showing)),
                )
            )
            for key, count in sorted(showing.spent.items()):
                if item := game.get(Item, int(key), seat):
                    gear.use_up(game, item, count)
            for _, find in sorted(report.loot.items()):
                if find.finder == str(fighter.ref):
                    equipment.give(game, seat, find.gear, find.count, holder=fighter.key)


def _fighters_steps(game: Game, battle: Battle, report: Report, seat: int) -> Iterator[Step]:
    force, won = fielded(game, report, seat), seat in battle.winners
    lost = bool(battle.winners) and not won
    for fighter, showing in force:
        for harm, chart in wounds.CHARTS.items():
            if harm == showing.fate and not showing.stabilised:
                yield wounds.RollWound(seat, fighter.key, chart, battle.key)
        if lost and (showing.abandoned or (showing.fell and game.setting("capture-all"))):
            yield LeftBehind(seat, fighter.key, battle.key)
    yield prisoners.WoundsRolled(seat, battle.key)
    yield prisoners.AwaitExchange(seat, battle.key)

    leader, conditions = recruiting.leader(game, seat), report.conditions.get(str(seat), 0)
    rolls = tuple(
        advancement.RollAdvancement(
            seat, fighter.key, Deeds(kills(report, fighter, showing), won and fighter == leader, conditions)
        )
        for fighter, showing in force
    )
    levels = {side: sum(fighter.level for fighter, _ in fielded(game, report, side)) for side in battle.seats}
    yield advancement.ShareHandicap(
        seat, advancement.handicap(levels[seat], levels[battle.opponent(seat)], won=won), rolls
    )
    for fighter, showing in force:
        for skill in showing.skills:
            yield advancement.AdvanceSkill(seat, fighter.key, skill)


def _spoils(game: Game, battle: Battle) -> Iterator[tuple[int, Step]]:
    """What the result changes on the map, and the steps that this brings each side."""
    stormed = battle.attacker in battle.winners
    if battle.scenario == "raid" and stormed:
        yield battle.attacker, ChooseRaidPrize(battle.attacker, battle.key)
    if (block := game.get(Block, battle.block)) is None:
        return
    block = game.put(replace(block, fought_turn=game.turn))
    if not block.owner:
        _claim(game, battle, holder=battle.winners[0] if battle.winners else None)
    elif battle.scenario == "assault" and stormed and block.owner == battle.defender:
        for step in bases.capture(game, block, battle.attacker):
            yield battle.defender, step


def _claim(game: Game, battle: Battle, holder: int | None) -> None:
    """Of two gangs that met on an unclaimed block, only `holder` may build there."""
    for seat in (seat_of(game, key) for key in battle.seats):
        if seat.key == holder:
            game.put(replace(seat, entered=battle.block))
        elif seat.entered == battle.block:
            game.put(replace(seat, entered=""))


class LeftBehind(FighterStep, frozen=True):
    battle: int

    def resolve(self, game: Game, reply: Reply) -> Steps:
        prisoners.capture(game, self.subject(game), battles.find(game, self.battle, Battle))
        return None


class ChooseRaidPrize(Step, frozen=True):
    seat: int
    battle: int

    def victim(self, game: Game) -> int:
        return battles.find(game, self.battle, Battle).defender

    def ask(self, game: Game) -> Prompt | None:
        stores = sorted(
            gear.stored(game, self.victim(game)), key=lambda item: -equipment.added_value(game, item, 0)
        )
        if not stores:
            return None
        return ChoosePrompt(
            seat=self.seat,
            title=f"Which item did you carry off from {game.name(self.victim(game))}?",
            options=tuple(Option(str(item.key), item.name) for item in stores),
            default=str(stores[0].key),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        victim = self.victim(game)
        if reply.text:
            item = gear.hand_over(game, gear.find(game, victim, int(reply.text)), self.seat, 1)
            game.say(
                f"{game.name(self.seat)} carries off one {item.name} from {game.name(victim)}.",
                self.seat,
                tone="good",
            )
        else:
            game.say(f"{game.name(self.seat)} finds the stores of {game.name(victim)} empty.", self.seat)
        return None
