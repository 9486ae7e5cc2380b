"""A battle that is under way is not erased by anyone's leaving, nor by an organizer who has not been told."""

import pytest

from rules.core.errors import Refused
from rules.games.registry import IDS
from rules.games.underhive.roster import ranks
from rules.games.wasteland.roster.presence import available
from rules.kit import turns
from rules.kit.battles import SettleBattle
from rules.kit.seats import DropOut, GoAway
from tests.forms import form_at, words_of
from tests.scenarios.tracker.scenes import Phone, in_battle, wasteland

pytestmark = pytest.mark.django_db


def begun(ruleset):
    club = in_battle(ruleset)
    return club, Phone(club, "rival").tap("turn").sync()


def for_the_organizer(club):
    return [each.what.split()[0] for each in turns.organizers_holdups(club.look())]


@pytest.mark.parametrize("ruleset", IDS)
@pytest.mark.parametrize("leaving", [DropOut(), GoAway()], ids=["dropping out", "going away"])
def test_it_waits_for_the_report_of_whoever_stays(ruleset, leaving):
    club, stayer = begun(ruleset)
    battle = stayer.battle

    club.give("player", leaving)
    club.run_jobs()

    assert stayer.battle == battle
    stayer.send_report()
    assert for_the_organizer(club) == ["Settle"]
    club.give("organizer", SettleBattle(stayer.key))
    assert (stayer.battle.status, stayer.battle.forfeited) == ("settled", False)


def test_a_loser_cannot_erase_the_loss_by_dropping_out():
    club = in_battle("underhive")
    winner = Phone(club, "rival")
    for member in ranks.fit(club.look(), 1):
        winner.tap(f"{member.ref}.fate", "knocked-out")
    assert winner.sync().view.ending

    club.give("player", DropOut())
    winner.send_report()
    club.give("organizer", SettleBattle(winner.key))

    assert (winner.battle.status, winner.battle.winners) == ("settled", (2,))


def test_one_that_has_not_begun_is_called_off():
    club = wasteland()
    phone = Phone(club, "rival")
    club.give("player", DropOut())
    assert phone.battle.status == "called-off"


def test_it_goes_to_the_organizer_when_nobody_stays():
    club, phone = begun("underhive")
    for name in ("player", "rival"):
        club.give(name, GoAway())
    assert (phone.battle.status, for_the_organizer(club)) == ("open", ["Settle"])


@pytest.mark.parametrize("ruleset", IDS)
def test_an_organizer_is_told_of_the_taps_before_throwing_them_out(ruleset):
    club = in_battle(ruleset)
    phone, organizer = Phone(club, "rival"), club.client("organizer")
    pages = {"resolve-unplayed": club.url("battle", phone.key), "end-campaign": club.url("manage")}
    forms = {command: form_at(organizer, url, command=command) for command, url in pages.items()}
    forms["resolve-unplayed"].type({"how": "call-off"})
    phone.tap("turn").sync()
    told = "under way in the tracker, with 1 tap."

    for command, url in pages.items():
        assert told in words_of(forms[command].send())
        assert told in words_of(organizer.get(url))
    for command in (
        {"command": "resolve-unplayed", "battle": phone.key, "how": "call-off"},
        {"command": "end-campaign"},
    ):
        with pytest.raises(Refused, match=told):
            club.access("organizer").give(command, "no basis")
    assert phone.battle.status == "open"

    form_at(organizer, pages["resolve-unplayed"], command="resolve-unplayed").type({"how": "call-off"}).send()
    assert phone.battle.status == "called-off"


def test_ending_the_campaign_asks_before_it_leaves_later_taps_out():
    club = wasteland()
    phone, organizer, url = Phone(club, "rival"), club.client("organizer"), club.url("manage")
    phone.send_report()
    earlier = form_at(organizer, url, command="end-campaign")
    phone.sync().tap(f"{available(club.look(), 2)[0].ref}.fate", "missile").sync()
    told = "The report lacks some taps: Bea, Blues · Fate: Shot (was Standing)"

    assert told in words_of(earlier.send())
    assert told in club.access("organizer").offers("campaign")[0].warning
    with pytest.raises(Refused, match="lacks some taps"):
        club.access("organizer").give(
            {"command": "end-campaign", "battles": {str(phone.key): "settle"}}, "no basis"
        )

    form_at(organizer, url, command="end-campaign").send()
    assert phone.battle.status == "settled"
