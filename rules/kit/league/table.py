"""League points and the standings, worked out from the battles each time."""

from collections import defaultdict

from rules.core import words
from rules.core.display import Column, Standing
from rules.kit.league.game import Game
from rules.kit.league.records import Battle, Seat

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


def standings(game: Game) -> list[Standing]:
    played: defaultdict[int, list[Battle]] = defaultdict(list)
    for battle in game.everything(Battle):
        for seat in battle.seats if battle.status == "settled" else ():
            played[seat].append(battle)
    byes = {seat.key: len(seat.byes) for seat in game.scan(Seat)}
    extra = {seat.key: seat.extra_points for seat in game.scan(Seat)}
    a_bye = game.number("win-points")
    points = {
        seat: sum(worth(game, battle, seat) for battle in played[seat]) + count * a_bye + extra[seat]
        for seat, count in byes.items()
    }
    rows = []
    for seat in (gang.seat for gang in game.gangs()):
        won = sum(seat in battle.winners for battle in played[seat])
        drawn = sum(not battle.winners for battle in played[seat])
        record = [
            f"{won}–{drawn}–{len(played[seat]) - won - drawn}",
            words.count(byes[seat], "bye") if byes[seat] else "",
            f"{extra[seat]:+} by correction".replace("-", "−") if extra[seat] else "",
        ]
        rows.append(
            Standing(
                seat=seat,
                figures=(points[seat], sum(points[battle.opponent(seat)] for battle in played[seat]), won),
                record=", ".join(filter(None, record)),
            )
        )
    return rows
