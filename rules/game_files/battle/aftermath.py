"""A settled report is written on the gangs and their fighters, and the file's procedure goes on from it."""

from collections import Counter

from rules.core.records import gang_scope
from rules.core.values import replace
from rules.game_files.band import FIGHTER, band_of
from rules.game_files.battle.report_form import ABSENT
from rules.game_files.book import Game
from rules.game_files.format.document import AFTER_BATTLE, BEFORE_BATTLE, MISSES, SCENARIO
from rules.game_files.procedures import running
from rules.game_files.records import Battle, Datum, Fighter, Report, Showing
from rules.game_files.scope import Scope
from rules.kit.debrief import Summarise


def begin(game: Game, battle: Battle) -> None:
    if battle.status == "called-off":
        return
    for place in map(game.seat, battle.seats):
        game.put(replace(place, done_turn=game.turn))
    if battle.status != "settled" or battle.forfeited or battle.report is None:  # postponed, or not fought
        return
    summaries = [Summarise.from_now(game, seat, battle.key) for seat in battle.seats]
    for seat in battle.seats:
        _write_down(game, battle, battle.report, seat)
    noted = {
        seat: {id: Scope.of(game, seat).value(value) for id, value in game.book.file.report.noted.items()}
        for seat in battle.seats
    }
    for seat, summary in zip(battle.seats, summaries, strict=True):
        unwritten = battle.key if (typed := game.book.file.typed) and typed.write_up else 0
        gang = game.change_gang(seat, last=game.gang(seat).last | noted[seat], unwritten=unwritten)
        if gang.last["recorded"]:
            running.start(game, seat, BEFORE_BATTLE)
        running.start(game, seat, AFTER_BATTLE)
        if not unwritten or game.busy(gang_scope(seat)):
            game.enqueue(gang_scope(seat), summary)


def _write_down(game: Game, battle: Battle, report: Report, seat: int) -> None:
    kills = Counter(culprit for showing in report.fighters.values() for culprit in showing.by.values())
    for member in band_of(game, seat).living:
        ref = member.ref[1:]
        game.put(_after(member.fighter, report.fighters.get(ref) or Showing(ABSENT), kills[ref]))
    gang = game.gang(seat)
    last: dict[str, Datum] = {**report.sides.get(str(seat), {}), SCENARIO: battle.scenario}
    last |= {
        "won": int(seat in battle.winners),
        "drew": int(not battle.winners),
        "recorded": int(not gang.prepared),
    }
    game.put(replace(gang, last=last, battles=gang.battles + 1, rivals=battle.rivals(seat), prepared=False))


def rested(fighter: Fighter) -> Fighter:
    """With one battle fewer to miss."""
    counters = {**fighter.counters, MISSES: fighter.counters.get(MISSES, 0) - 1}
    return replace(fighter, counters={id: figure for id, figure in counters.items() if figure > 0})


def _after(fighter: Fighter, showing: Showing, kills: int) -> Fighter:
    if isinstance(showing.down, str):
        return replace(rested(fighter), last={})
    last: dict[str, Datum] = {
        **showing.answers,
        "fought": 1,
        "down": min(showing.down, fighter.models),
        "kills": kills,
    }
    if showing.by:
        last["culprit"] = FIGHTER + showing.by[min(showing.by)]
    return replace(fighter, last=last, victims=fighter.victims + kills, outings=fighter.outings + 1)
