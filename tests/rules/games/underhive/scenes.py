"""An underhive campaign in memory, with short ways to build gangs and fight."""

from fractions import Fraction

import pytest

from rules.core.errors import Refused
from rules.core.records import Battle
from rules.engine import invariants, queues
from rules.games.underhive.battle.fights import SetUpFight
from rules.games.underhive.battle.report import ReportFight
from rules.games.underhive.records import Fighter, Skill
from rules.games.underhive.roster import arms, holdings
from rules.games.underhive.roster.building import FoundGang, Muster, Recruit
from rules.games.underhive.turn import territories
from rules.games.underhive.turn.rounds import StartCampaign
from rules.kit import money, roster
from rules.kit.battles import ConfirmReport
from rules.kit.seats import AddSeat
from rules.kit.settings import ChangeSettings
from rules.kit.turns import MoveOn
from tests.rules.table import Table

NAMES = ("Ash", "Bolt", "Crow", "Dreg", "Ember", "Flint", "Grit", "Hex", "Ink", "Jag")
# Named after their ranks, and worth 6 + 4 + 2 + 2 + 1 = 15 Fame.
FIVE = {"Boss": "leader", "Big": "heavy", "One": "ganger", "Two": "ganger", "Kid": "juve"}
HARMLESS = ("tower", "tunnels", "stores", "bunker")  # territories that change no ordinary post-game


class Scene(Table):
    def __init__(self, seats=1):
        super().__init__("underhive")
        for _ in range(seats):
            self.play(AddSeat())

    @classmethod
    def draft(cls, faction="orlocks", territory="tower"):
        scene = cls()
        scene.play(FoundGang(NAMES[0], faction, territory), 1)
        return scene

    @classmethod
    def started(cls, *factions, territory=""):
        """Round 1, with gangs of `FIVE` that own nothing. The first holds `territory`."""
        factions = factions or ("delaque", "cawdor")
        scene = cls(len(factions))
        homes = [territory] * bool(territory) + [home for home in HARMLESS if home != territory]
        for seat, (faction, home) in enumerate(zip(factions, homes, strict=False), 1):
            scene.play(FoundGang(NAMES[seat - 1], faction, home), seat)
            for name, rank in FIVE.items():
                if rank != "heavy" or faction not in ("brat", "psyker"):
                    scene.play(Recruit(rank, name), seat)
            scene.play(Muster(), seat)
            scene.fund(seat, credits=0, experience=0)
        scene.play(StartCampaign())
        scene.pass_prompts()
        return scene

    def refusal(self, command, seat=0):
        with pytest.raises(Refused) as caught:
            self.play(command, seat)
        return caught.value.message

    def switch(self, name, value):
        self.play(ChangeSettings(switches={name: value}))

    # Looking

    def has(self, seat, currency="credits"):
        return Fraction(money.balance(self.look(), seat, currency), 4)

    def gang(self, seat):
        return self.look().gang(seat)

    def member(self, seat, name):
        return next(each for each in roster.everyone(self.look(), seat, Fighter) if each.name == name)

    def ref(self, seat, name):
        return self.member(seat, name).ref

    def items(self, seat, holder=...):
        key = self.member(seat, holder).key if isinstance(holder, str) else holder
        return [item for item in holdings.items(self.look(), seat) if key in (..., item.holder)]

    def gear(self, seat, holder=...):
        return sorted(item.gear for item in self.items(seat, holder) for _ in range(item.count))

    def held(self, seat):
        return [block.type for block in territories.held(self.look(), seat)]

    def sheet(self, seat):
        return self.ruleset.sheet(self.look(), seat)

    def stats(self, seat, name):
        card = next(card for card in self.sheet(seat).cards if card.name == name)
        return tuple(stat.value for stat in card.stats)

    def options(self, seat):
        """The open prompt's choices that can be taken, with their prices."""
        return {option.label: option.price for option in self.prompt(seat).options if not option.refusal}

    def last_fight(self):
        return self.look().everything(Battle)[-1]

    # Setting the scene

    def fund(self, seat, **amounts):
        funds = {currency: int(Fraction(amount) * 4) for currency, amount in amounts.items()}
        self.change(seat, funds=self.gang(seat).funds | funds)

    def change(self, seat, **fields):
        self.arrange(lambda game: game.change_gang(seat, **fields))

    def teach(self, seat, *kinds):
        self.change(seat, skills=tuple(Skill(kind, f"Trick {number}") for number, kind in enumerate(kinds)))

    def give(self, seat, gear, holder=None, **fields):
        key = self.member(seat, holder).key if holder else None
        self.arrange(lambda game: arms.give(game, seat, gear, holder=key, **fields))
        return [item for item in self.items(seat) if item.gear == gear][-1].key

    def grant(self, seat, territory):
        self.arrange(lambda game: territories.take(game, seat, territory))

    # Playing

    def set_up(self, gangs=(1, 2), **terms):
        self.play(SetUpFight(gangs=gangs, **terms))
        return self.last_fight().key

    def report(self, members=None, **report):
        """Report the last fight and have it confirmed. Members go by (seat, name)."""
        fight = self.last_fight()
        showings = {self.ref(*who): showing for who, showing in (members or {}).items()}
        self.play(ReportFight(fight.key, showings, **report), fight.seats[0])
        for seat in fight.seats[1:]:
            self.play(ConfirmReport(fight.key), seat)

    def fight(self, members=None, *, terms=None, **report):
        self.set_up(**terms or {})
        self.report(members, **report)

    def pick(self, seat, label):
        self.choose(seat, next(each.value for each in self.prompt(seat).options if each.label == label))

    def skip_to(self, seat, title):
        """Give a seat's default answers until the prompt whose title starts so."""
        while not self.prompt(seat).title.startswith(title):
            self.by_default(seat)
        return self.prompt(seat)

    def by_default(self, seat):
        """A wounded member recovers."""
        prompt = self.prompt(seat)
        default = prompt.default_answer()
        dice = (4,) if prompt.title.startswith("Wounded") else None
        self.answer(seat, choice=default.choice, text=default.text, dice=dice)

    def pass_prompts(self):
        titles = []
        while waiting := queues.open_prompts(self.look()):
            titles.append((waiting[0].seat, waiting[0].prompt.title))
            self.by_default(waiting[0].seat)
        assert not list(invariants.of_state(self.look()))
        return titles

    def next_round(self):
        self.pass_prompts()
        turn = self.look().turn
        self.play(MoveOn())
        assert self.look().turn == turn + 1
