"""League points and the standings, worked out from the battles each time."""

from collections import defaultdict
from typing import cast

from rules.core import records, words
from rules.core.display import Column, Standing
from rules.kit import ratings
from rules.kit.league.game import Game
from rules.kit.league.records import Battle, Seat
from rules.kit.ratings import Scores

COLUMNS = (
    Column("points", "Points", plotted=True),
    Column("opposition", "Opp. points", note="Ties are broken by the opponents' points, and then by wins."),
    Column("wins", "Wins"),
)


def worth(game: Game, battle: Battle, seat: int) -> int:
    """The league points that a settled battle gives one side."""
    if seat not in battle.winners:
        return int(game.setting("loss-points" if battle.winners else "draw-points"))
    return int(game.setting("minor-win-points" if battle.minor and not battle.forfeited else "win-points"))


def scores(game: Game) -> Scores:
    """A bye counts as a battle that was won."""
    points = {seat.key: [game.number("win-points")] * len(seat.byes) for seat in game.scan(Seat)}
    for battle in cast(list[Battle], ratings.counted(game)):
        for seat in battle.seats:
            points[seat].append(worth(game, battle, seat))
    return Scores(points, {seat.key: seat.extra_points for seat in game.scan(Seat)})


def standings(game: Game) -> list[Standing]:
    played: defaultdict[int, list[records.Battle]] = defaultdict(list)
    for battle in ratings.counted(game):
        for seat in battle.seats:
            played[seat].append(battle)
    earned, extra = scores(game)
    points = {seat: sum(each) + extra[seat] for seat, each in earned.items()}
    rows = []
    for gang in game.gangs():
        seat, byes = gang.seat, len(earned[gang.seat]) - len(played[gang.seat])
        won = sum(seat in battle.winners for battle in played[seat])
        drawn = sum(not battle.winners for battle in played[seat])
        uncounted = gang.won + gang.drawn + gang.lost - len(played[seat])
        record = [
            f"{won}–{drawn}–{len(played[seat]) - won - drawn}",
            words.count(byes, "bye") if byes else "",
            f"{uncounted} not counted" if uncounted > 0 and game.number("battles-a-pair") else "",
            f"{extra[seat]:+} by correction".replace("-", "−") if extra[seat] else "",
        ]
        rivals = (battle.rivals(seat) for battle in played[seat])
        opposition = sum(sum(points[rival] for rival in team) // len(team) for team in rivals)
        rows.append(
            Standing(
                seat=seat, figures=(points[seat], opposition, won), record=", ".join(filter(None, record))
            )
        )
    return rows
