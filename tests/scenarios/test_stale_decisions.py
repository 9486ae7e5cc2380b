"""No form of an organizer's acts on a battle that has changed since it was drawn."""

from contextlib import contextmanager

import pytest
from django.db import transaction

from rules.core.display import Note
from rules.core.values import replace
from rules.games.registry import IDS, ruleset
from rules.kit import battles
from rules.kit.battles import DisputeReport, SettleBattle
from rules.kit.results import CorrectResult
from rules.kit.unplayed import ResolveUnplayed
from tests.club import forget_read_caches
from tests.forms import form_at, words_of
from tests.scenarios.tracker.scenes import Phone, in_battle

pytestmark = pytest.mark.django_db


class Match:
    def __init__(self, game):
        self.club = in_battle(game)
        self.phone = Phone(self.club, "player")
        self.key, self.organizer = self.phone.key, self.club.client("organizer")

    def give(self, name, command, **arguments):
        self.club.give(name, self.club.campaign.ruleset.commands[command.tag()](battle=self.key, **arguments))

    def report(self):
        self.phone.send_report()

    def report_again(self):
        """With the same outcome, as when only a casualty differs."""
        changed = replace(self.phone.battle, account=(Note("Ada", "Killed"),))
        self.club.arrange(lambda game: battles.submit(game, changed, 1))

    def dispute(self):
        self.give("rival", DisputeReport, reason="Not so")

    def postpone(self):
        self.give("organizer", ResolveUnplayed, how="postpone")

    def settle(self):
        self.give("organizer", SettleBattle)

    def void(self):
        self.give("organizer", CorrectResult, result="void", reason="Wrong table")

    def age(self):
        self.club.arrange(lambda game: game.put(replace(game.state, turn=game.turn + 5)))

    def form(self, command):
        page = {"end-campaign": ["manage"], "move-on": ["dashboard"]}.get(command, ["battle", self.key])
        return form_at(self.organizer, self.club.url(*page), command=command)


CORRECTION = {"result": "win", "winners[]": 2, "reason": "Swapped"}
# The command, what is filled in, what happens before its form is drawn, and what after.
CROSSINGS = [
    ("end-campaign", {}, [], Match.report),
    ("end-campaign", {}, [Match.report], Match.report_again),
    ("end-campaign", {}, [Match.report], Match.dispute),
    ("move-on", {}, [Match.report], Match.report_again),
    ("settle-battle", {}, [Match.report], Match.dispute),
    ("settle-battle", {}, [Match.report], Match.report_again),
    *(
        ("resolve-unplayed", {"how": how, "absent": 1}, [], Match.report)
        for how in ("forfeit", "call-off", "postpone", "stand-in")
    ),
    ("resolve-unplayed", {"how": "call-off"}, [Match.report], Match.report_again),
    ("resolve-unplayed", {"how": "call-off"}, [], Match.postpone),
    ("correct-result", CORRECTION, [Match.report, Match.settle], Match.void),
    ("correct-result", CORRECTION, [Match.report, Match.settle, Match.age], Match.void),
]


@pytest.mark.parametrize("game", IDS)
def test_every_command_of_an_organizers_about_a_battle_is_crossed(game):
    about_battles = {
        tag
        for tag, command in ruleset(game).commands.items()
        if command.who == "organizer" and {"battle", "battles"} & {*command.__struct_fields__}
        if not command.place.startswith("paper")  # nobody reports before the paper is in
    }
    assert about_battles | {"move-on"} == {command for command, *_ in CROSSINGS}


@pytest.mark.parametrize("game", IDS)
def test_a_form_that_something_has_crossed_is_refused(game, subtests):
    match = Match(game)
    for command, typed, before, meanwhile in CROSSINGS:
        with subtests.test(command=command, meanwhile=meanwhile.__name__), rolled_back(match.club):
            for step in before:
                step(match)
            form = match.form(command).type(typed)
            meanwhile(match)
            battle = match.phone.battle

            reply = form.send()

            assert reply.status_code == 409
            assert match.phone.battle == battle


@contextmanager
def rolled_back(club):
    """Setting the scene takes far longer than any one case."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    club.campaign.refresh_from_db()
    forget_read_caches()


def test_the_organizer_is_shown_what_changed_and_can_then_go_on():
    match = Match("underhive")
    match.report()
    form = match.form("end-campaign")
    match.dispute()

    assert "Not so" in words_of(form.send())

    match.form("end-campaign").type({f"battles.{match.key}": "settle"}).send()
    assert match.phone.battle.status == "settled"


def test_a_correction_opens_on_the_result_as_it_stands():
    match = Match("wasteland")
    match.report()
    match.settle()
    assert (match.phone.battle.winners, match.form("correct-result")["result"]) == ((), "draw")

    match.form("correct-result").type(CORRECTION).send()
    assert match.form("correct-result")["result"] == "win"

    match.void()
    assert match.form("correct-result")["result"] == "void"


def test_a_battle_that_is_called_off_promises_no_aftermath():
    match = Match("wasteland")
    match.give("organizer", ResolveUnplayed, how="call-off")
    assert "aftermath" not in words_of(match.phone.page()).partition("Result")[2].partition("Briefing")[0]
