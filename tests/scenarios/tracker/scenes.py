"""Battles in the database, and the phones at their tables."""

import json
from itertools import count

from rules.core.records import Battle, Queue
from rules.engine import queues
from rules.games.underhive.battle.fights import SetUpFight
from rules.games.underhive.roster import arms, ranks
from rules.games.underhive.roster import building as hive
from rules.games.underhive.turn.rounds import StartCampaign
from rules.games.wasteland.battle import scenarios
from rules.games.wasteland.roster import equipment
from rules.games.wasteland.roster.presence import available
from rules.games.wasteland.roster.recruiting import FoundGang, Muster, Recruit
from rules.kit import battles
from rules.kit.answers import AnswerPrompt
from scenarios.tracker import tables
from tests.club import Club
from tests.forms import form_at
from tests.rules.games.underhive.scenes import FIVE, HARMLESS
from tests.rules.games.wasteland.scenes import GANG_NAMES, NAMES, RAIDERS, SWAT
from tests.rules.table import in_rounds

_numbers = count()


def wasteland(scenario="skirmish"):
    """Reds (Ada, who has three Medkits, Abe and so on) against Blues (Bob, Bud and so on)."""
    club = Club()
    for seat, (faction, *profiles) in enumerate((SWAT, RAIDERS), 1):
        club.table.play(FoundGang(GANG_NAMES[seat], faction), seat)
        for profile, name in zip(profiles, NAMES[seat], strict=False):
            club.table.play(Recruit(profile, name), seat)
        club.table.play(Muster(), seat)
    club.play_until(lambda game: game.state.phase == "orders")
    club.arrange(lambda game: equipment.give(game, 1, "medkit", 3, holder=available(game, 1)[0].key))
    club.arrange(lambda game: scenarios.set_battle(game, 1, 2, scenario))
    return club


def brawl():
    """An Underhive fight of four gangs, each with a Boss, a Kid and so on. The first has a gun to lose."""
    club = Club("underhive", gangs=4)
    give, names = (
        club.table.play,
        ("Dogtown Saints", "Dogs of War", "Dogs of the Sump", "Doghouse Irregulars"),
    )
    for seat, (name, home) in enumerate(zip(names, HARMLESS, strict=True), 1):
        give(hive.FoundGang(name, "delaque", home), seat)
        for member, rank in FIVE.items():
            give(hive.Recruit(rank, member), seat)
        give(hive.Muster(), seat)
    club.arrange(lambda game: arms.give(game, 1, "autogun", holder=ranks.fit(game, 1)[0].key))
    give(StartCampaign())
    while asked := queues.open_prompts(club.look()):
        give(AnswerPrompt(asked[0].prompt_id, asked[0].prompt.default_answer()), asked[0].seat)
    give(SetUpFight(gangs=(1, 2, 3, 4)))
    return club


def in_battle(ruleset):
    if ruleset == "wasteland":
        return wasteland()
    in_rounds((club := Club(ruleset)).table)
    return club.play_until(
        lambda game: (
            any(each.status == "open" and each.scenario for each in battles.current(game, 1))
            and not game.scan(Queue)
        )
    )


class Phone:
    """One person's device. Its taps wait until `sync`."""

    def __init__(self, club, name, device="phone"):
        self.club, self.name, self.device = club, name, device
        self.client = club.client(name)
        self.key = battles.current(club.look(), 1)[0].key
        self.waiting, self.told = [], []
        self.look()

    @property
    def battle(self):
        return self.club.look().peek(Battle, self.key, self.key)

    def look(self):
        self.view = tables.table_for(self.club.access(self.name), self.key).view()

    def tap(self, control, value="", **more):
        seen = {"seen": self.view.seen, "turn": self.view.turn, "device": self.device}
        self.waiting.append(
            {"id": f"tap-{next(_numbers):06}", "control": control, "value": value, **seen, **more}
        )
        return self

    def sync(self, hears_back=True):
        if self.waiting:
            form = {"_action": "taps", "taps": json.dumps({"taps": self.waiting})}
            receipt = self.client.post(self.club.url("tracker", self.key), form).json()
            if not hears_back:
                return self
            self.waiting = [tap for tap in self.waiting if tap["id"] not in receipt["received"]]
            self.told += receipt["problems"]
        self.look()
        return self

    def page(self):
        return self.client.get(self.club.url("battle", self.key))

    def form(self, command):
        return form_at(self.client, self.club.url("battle", self.key), command=command)

    def report_form(self):
        commands = self.club.campaign.ruleset.commands
        return self.form(next(tag for tag, each in commands.items() if each.place == "report"))

    def send_report(self):
        """As the tracker has filled it in, and with an ending if the game asks for one."""
        asked = (field for field in self.page().context["report"].fields if field.name == "ending")
        reply = self.report_form().type({field.name: field.options[0].value for field in asked}).send()
        assert reply.status_code == 200
