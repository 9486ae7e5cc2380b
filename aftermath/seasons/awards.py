"""The awards that are worked out from a season's battles and its log."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from aftermath.careers.annals import Annals, GangNamed, gang_named
from aftermath.careers.deeds import FighterDeeds
from aftermath.seasons.honours import Award, Winner
from rules.core import words
from rules.core.records import Battle
from rules.engine.game import Game
from rules.kit import battles, turns

CHAMPION = "Champion"
MOST_SHARING = 3  # if more tie, nobody stood out


def for_the_most(
    name: str, figures: Mapping[Winner, int], why: Callable[[int], str], least: int = 1
) -> Iterator[Award]:
    best = max(figures.values(), default=0)
    winners = [winner for winner, figure in figures.items() if figure == best]
    if best >= least and len(winners) <= MOST_SHARING:
        yield Award(name, why(best), winners)


def worked_out(game: Game, deeds: Sequence[FighterDeeds]) -> list[Award]:
    if not (annals := Annals(game)).settled:
        return []
    first = (row.seat for row in turns.standings(game) if row.rank == 1 and not row.left)
    champions = [gang_named(game.gang(seat)) for seat in first]
    crown = [Award(CHAMPION, "First in the standings", list(map(Winner, champions)))] * bool(champions)
    return [*crown, *_of_gangs(annals, champions, deeds), *_of_fighters(game, deeds)]


def _battles_by_gang(annals: Annals) -> dict[Winner, list[Battle]]:
    """Without forfeits. A league entry's lists are one gang, and a seat's earlier gangs are not."""
    game, found = annals.game, dict[Winner, list[Battle]]()
    for battle in (each for each in annals.settled if not each.forfeited):
        for seat in battle.seats:
            if fought := battles.gang_in(game, battle, seat):
                present = game.gang(seat)
                gang = present if present.founded_after == fought.founded_after else fought
                found.setdefault(Winner(gang_named(gang)), []).append(battle)
    return found


def _longest_run(seat: int, fought: list[Battle]) -> int:
    runs = groupby(seat in battle.winners for battle in fought)
    return max((len(list(run)) for won, run in runs if won), default=0)


def _upsets(seat: int, fought: list[Battle], champions: list[GangNamed]) -> int:
    seats = {each.seat for each in champions}
    won = (battle for battle in fought if seat in battle.winners and seat not in seats)
    return sum(not seats.isdisjoint(set(battle.seats) - set(battle.winners)) for battle in won)


def _of_gangs(annals: Annals, champions: list[GangNamed], deeds: Sequence[FighterDeeds]) -> Iterator[Award]:
    fought, battle = _battles_by_gang(annals), annals.game.ruleset.words["battle"]
    runs = {gang: _longest_run(gang.gang.seat, own) for gang, own in fought.items()}
    yield from for_the_most("Unstoppable", runs, lambda best: f"{best} wins in a row", least=2)
    upsets = {gang: _upsets(gang.gang.seat, own, champions) for gang, own in fought.items()}
    yield from for_the_most(
        "Giant killer", upsets, lambda best: f"{words.count(best, 'win')} over the champion"
    )
    played = {gang: len(own) for gang, own in fought.items()}
    if len(set(played.values())) > 1:
        yield from for_the_most("Keenest", played, lambda best: f"{words.count(best, battle)} played")
    dead = Counter(Winner(each.fighter.gang) for each in deeds if each.fighter.status == "dead")
    yield from for_the_most("Gravedigger's friend", dead, lambda best: f"{best:,} buried", least=2)


def _of_fighters(game: Game, deeds: Sequence[FighterDeeds]) -> Iterator[Award]:
    def by(figure: Callable[[FighterDeeds], int]) -> dict[Winner, int]:
        return {
            Winner(each.fighter.gang, each.fighter.name, each.fighter.key): figure(each) for each in deeds
        }

    yield from for_the_most("Deadliest", by(lambda each: each.victims), lambda best: f"{best:,} felled")
    advances = by(lambda each: each.advances)
    yield from for_the_most("Most improved", advances, lambda best: words.count(best, "advance"))
    falls = by(lambda each: each.felled * (each.fighter.status != "dead"))
    yield from for_the_most("Hard to kill", falls, lambda best: f"Lived through {best:,} falls", least=2)
    captures = by(lambda each: each.captures)
    yield from for_the_most("Jailbird", captures, lambda best: f"Captured {best:,} times", least=2)
