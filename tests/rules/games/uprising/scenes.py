from rules.core.records import Battle
from rules.games.uprising.campaign import ReportGame, StartCampaign
from rules.games.uprising.forces import FoundGang, Muster
from rules.kit.battles import ConfirmReport
from rules.kit.freeform.commands import AddLine
from rules.kit.freeform.lines import Typed
from rules.kit.seats import AddSeat
from rules.kit.turns import MoveOn
from tests.rules.table import Table


class Arc(Table):
    def __init__(self, players=2, game=1):
        super().__init__("uprising")
        for seat in range(1, players + 1):
            self.play(AddSeat())
            self.play(FoundGang(f"Force {seat}"), seat)
            self.play(AddLine(Typed(name="Trooper", cost=4, count=3)), seat)
            self.play(Muster(), seat)
        self.play(StartCampaign())
        for _ in range(game - 1):
            self.report()
            self.play(MoveOn())

    @property
    def battle(self):
        return self.look().everything(Battle)[-1]

    def report(self, *deeds):
        first, *others = self.battle.seats
        self.play(ReportGame(self.battle.key, {str(seat): done for seat, done in enumerate(deeds, 1)}), first)
        for seat in others:
            self.play(ConfirmReport(self.battle.key), seat)

    def tallies(self, seat):
        return tuple(self.look().gang(seat).funds.get(tally, 0) for tally in ("cap", "loy", "exp"))
