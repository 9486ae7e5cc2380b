"""What follows a battle, in the book's order: wounds, prisoners, advancement, income."""

from collections.abc import Iterator

from rules.core.records import Item, gang_scope
from rules.core.values import replace
from rules.engine.inputs import Step
from rules.games.wasteland.battle import caches, scenarios
from rules.games.wasteland.battle.report import fielded, may_leave_fighters
from rules.games.wasteland.game import Game
from rules.games.wasteland.map import moves
from rules.games.wasteland.post_game import advancement, prisoners, scavenging, spoils, wounds
from rules.games.wasteland.post_game.advancement import Deeds, Kill
from rules.games.wasteland.records import Battle, Fighter, Report, Showing
from rules.games.wasteland.roster import equipment, recruiting, statuses
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.trade import addiction, black_market, mercenaries
from rules.games.wasteland.turn.income import CollectIncome
from rules.kit import gear, roster
from rules.kit.debrief import Summarise


def follow_up(game: Game, battle: Battle) -> None:
    # A search counts though the battle is called off, or two friends could farm its loot.
    for seat in battle.seats if battle.declinable and (battle.status == "settled" or battle.searches) else ():
        game.put(replace(game.seat(seat), extra_turn=game.turn))
    if battle.status == "settled":
        _begin(game, battle)
        return
    if battle.status == "open":
        spoils.claim(game, battle, holder=None)
    for seat in battle.seats:
        if not battle.additional:
            moves.give_back(game, seat)
        if battle.over:
            _end_passing_effects(game, seat, only=scenarios.ACHING.id)
        game.enqueue(gang_scope(seat), CollectIncome(seat))


def _begin(game: Game, battle: Battle) -> None:
    summaries = {seat: Summarise.from_now(game, seat, battle.key) for seat in battle.seats}
    report = None if battle.forfeited else battle.report
    steps = {
        seat: list(_fighters_steps(game, battle, report, seat)) if report else [] for seat in battle.seats
    }
    upkeep = {seat: list(_upkeep(game, report, seat)) if report else [] for seat in battle.seats}
    if report:
        _tally(game, battle, report)
    for seat, step in spoils.award(game, battle):
        steps[seat].append(step)
    for seat in battle.seats:
        _end_passing_effects(game, seat, only="" if report else scenarios.ACHING.id)
        game.put(replace(game.seat(seat), done_turn=min(game.seat(seat).done_turn, game.turn - 1)))
        game.enqueue(gang_scope(seat), *steps[seat], CollectIncome(seat), *upkeep[seat], summaries[seat])


def _end_passing_effects(game: Game, seat: int, only: str) -> None:
    for fighter in living(game, seat):
        if only:  # the battle was never fought out, so nor does a bite from it count
            fighter = statuses.end(game, fighter, scavenging.SNAKE_BITE)
        roster.unmodify(game, fighter, lambda modifier: modifier.one_battle and only in ("", modifier.id))


def kills(report: Report, fighter: Fighter, showing: Showing) -> tuple[Kill, ...]:
    killer = str(fighter.ref)
    refs = sorted([ref for ref, victim in report.fighters.items() if victim.killer == killer])
    victims = [report.fighters[ref] for ref in refs]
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
        force, rival = fielded(game, report, seat), str(battle.opponent(seat))
        for fighter, showing in force:
            game.put(
                replace(
                    statuses.end(game, fighter, statuses.TRAINED),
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
            if showing.fell:
                wounds.spoil_clothes(game, fighter)
        gang = game.gang(seat)
        searchers = _standing(force) if seat in battle.winners else ()
        fought = {**gang.fought, rival: gang.fought.get(rival, 0) + 1}
        game.change_gang(seat, fought=fought, scavengers=(*gang.scavengers, *searchers))
        mercenaries.pay_retainers(game, seat, {fighter.key for fighter, _ in force})


def _standing(force: list[tuple[Fighter, Showing]]) -> tuple[int, ...]:
    return tuple(fighter.key for fighter, showing in force if showing.fate == "standing")


def _doses(game: Game, fighter: Fighter, showing: Showing) -> tuple[str, ...]:
    drugs = (item for item in gear.carried(game, fighter) if game.book.gear[item.gear].kind == "drug")
    return tuple(item.gear for item in drugs for _ in range(showing.spent.get(str(item.key), 0)))


def _upkeep(game: Game, report: Report, seat: int) -> Iterator[Step]:
    """What falls due after each battle, once income is in."""
    yield mercenaries.PayMercenaries(seat)
    if game.gang(seat).protection:
        yield black_market.PayProtection(seat)
    doses = {
        str(fighter.key): _doses(game, fighter, showing) for fighter, showing in fielded(game, report, seat)
    }
    yield addiction.KeepHabits(seat, {key: drugs for key, drugs in doses.items() if drugs})


def _fighters_steps(game: Game, battle: Battle, report: Report, seat: int) -> Iterator[Step]:
    force, won = fielded(game, report, seat), seat in battle.winners
    lost = bool(battle.winners) and not won
    spent = {key for _, showing in force for key, count in showing.spent.items() if count}
    for fighter in living(game, seat):
        if fighter.has(scavenging.SNAKE_BITE):
            antidotes = (item for item in gear.items(game, seat) if item.gear in scavenging.ANTIDOTES)
            reported = sorted({item.name for item in antidotes if str(item.key) in spent})
            yield scavenging.SurviveVenom(seat, fighter.key, reported=tuple(reported))
    for fighter, showing in force:
        for harm, chart in wounds.CHARTS.items():
            if harm == showing.fate and not showing.stabilised:
                yield wounds.RollWound(seat, fighter.key, chart, battle.key, treatable=True)
        taken = showing.abandoned or (lost and showing.fell and game.setting("capture-all"))
        if taken and may_leave_fighters(battle, seat):
            yield prisoners.LeftBehind(seat, fighter.key, battle.key)
    yield prisoners.WoundsRolled(seat, battle.key)
    yield prisoners.AwaitExchange(seat, battle.key)

    leader, conditions = recruiting.leader(game, seat), report.conditions.get(str(seat), 0)
    rolls = tuple(
        advancement.RollAdvancement(
            seat,
            fighter.key,
            Deeds(
                kills(report, fighter, showing),
                won and fighter == leader,
                conditions,
                trained=fighter.has(statuses.TRAINED),
            ),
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
        for drug in _doses(game, fighter, showing):
            yield addiction.RollAddiction(seat, fighter.key, drug)
    yield from caches.use_up(game, seat, battle, len(_standing(force)))
