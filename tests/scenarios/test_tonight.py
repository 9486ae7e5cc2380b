"""Open play and the Tonight screen, through pages, the API and jobs."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from aftermath.api.models import Token
from aftermath.exports import spreadsheets
from campaigns import undo
from campaigns.access import Access
from campaigns.audit import audit
from campaigns.models import Campaign
from rules.core.errors import Refused
from rules.core.records import Battle, Side
from rules.core.values import replace
from rules.games.underhive.battle.report import ReportFight
from rules.kit import battles, schedule
from rules.kit.matches import StartBattle
from rules.kit.open_play import CloseRound
from rules.kit.seats import GoAway
from rules.kit.settings import ChangeSettings
from scenarios.models import CheckIn
from tests.aftermath.exports.files import exported, imported
from tests.club import Club

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    club = Club("underhive", gangs=4)
    club.give("organizer", ChangeSettings(switches={"schedule": "open"}))
    return club.play_until(lambda game: game.turn == 1)


def api(club, name, path, body=None):
    client = Client(headers={"Authorization": f"Bearer {Token.issue(club.users[name], 'Bot', writes=True)}"})
    url = f"/api/v1/campaigns/{club.campaign.pk}/{path}"
    return client.get(url) if body is None else client.post(url, body, "application/json")


def check_in(club, name, seat):
    return club.post(name, club.url("tonight"), _action="check_in", seat=seat, here="")


def fight(club):
    club.give("player", StartBattle(against=(2,)))
    key = battles.last_key(club.look())
    club.give("player", ReportFight(key))
    return club.give("rival", battles.ConfirmReport(key))


@pytest.mark.parametrize(("ruleset", "status"), [("punkapocalyptic", 302), ("wasteland", 422)])
def test_open_play_is_offered_at_the_start_where_the_game_has_it(client, ruleset, status):
    client.force_login(Club.user("organizer"))
    page = client.post(reverse("new_campaign"), {"name": "Tuesdays", "ruleset": ruleset, "schedule": "open"})

    assert page.status_code == status
    if status == 302:
        assert schedule.is_open(Access(Campaign.objects.get()).game)
    else:
        assert "Wasteland is played in turns, and has no open play." in page.text
        assert not Campaign.objects.exists()


@pytest.mark.parametrize(("name", "may"), [("player", False), ("organizer", True), ("rival", True)])
def test_a_player_has_to_be_in_a_team_and_an_organizer_need_not(club, name, may):
    reply = api(club, name, "commands/", {"command": "start-battle", "teams": [[2], [3, 4]]})

    assert (reply.status_code == 200) == may, reply.text
    assert [battle.seats for battle in club.look().everything(Battle)] == [(2, 3, 4)] * may


def test_a_round_closes_twelve_hours_after_its_first_result_and_its_dice_can_be_checked(club):
    fight(club)
    club.run_jobs()
    [job] = club.campaign.jobs.filter(kind="close-round")
    assert (club.look().turn, round((job.due - timezone.now()) / timedelta(hours=1))) == (1, 12)

    club.campaign.jobs.update(due=F("due") - timedelta(hours=12))
    club.run_jobs()
    assert club.look().turn == 2
    assert club.campaign.turns.get(number=1).closed
    assert audit(club.campaign) == []


def test_a_result_can_be_undone_after_its_round_has_closed_without_the_play_since(club):
    confirmed = fight(club)
    club.give("organizer", CloseRound())
    club.give("organizer", StartBattle(((3,), (4,))))

    assert undo.Chain(club.access("organizer"), confirmed).count == 1


def test_checking_in_brings_a_player_back_and_lapses_overnight(club):
    club.give("player", GoAway())
    check_in(club, "player", 1)
    check_in(club, "organizer", 3)
    assert api(club, "rival", "tonight/").json()["here"] == [1, 3]

    CheckIn.objects.update(changed=F("changed") - timedelta(hours=12))
    assert api(club, "rival", "tonight/").json()["here"] == []


def test_the_start_button_stands_for_what_was_shown(club):
    for seat in (1, 2):
        check_in(club, "organizer", seat)
    shown = club.client("organizer").get(club.url("tonight")).context
    check_in(club, "organizer", 3)
    poll = club.client("organizer").get(club.url("tonight"), headers={"X-Version": shown["edition"]})
    late = club.post("organizer", club.url("tonight"), _action="start", suggestion=shown["suggestion"])

    assert (poll.status_code, late.status_code, club.look().everything(Battle)) == (200, 409, [])
    assert (
        api(club, "organizer", "commands/", api(club, "organizer", "tonight/").json()["command"]).status_code
        == 200
    )
    assert [(sorted(each.seats), each.table) for each in club.look().everything(Battle)] == [([1, 2, 3], 1)]


@pytest.mark.parametrize(("tapping", "may_decline"), [("player", True), ("rival", False)])
def test_a_side_is_bound_to_a_fight_by_its_own_taps_alone(club, tapping, may_decline):
    club.give("player", StartBattle(against=(2,)))
    assert "Accept or decline a fight" in club.page("rival", "now")
    api(club, tapping, "battles/1/tracker/", {"taps": [{"id": "the-first-tap", "control": "turn"}]})

    assert (
        api(club, "rival", "commands/", {"command": "decline-battle", "battle": 1}).status_code == 200
    ) == may_decline


def test_undoing_the_start_of_one_fight_leaves_a_later_one_alone(club):
    first = club.give("player", StartBattle(against=(2,)))
    club.give("organizer", StartBattle(((3,), (4,))))
    undo.undo(club.campaign, club.member("organizer"), first.number, "undo")
    club.give("player", StartBattle(against=(2,)))

    assert [(each.key, each.seats) for each in club.look().everything(Battle)] == [(2, (3, 4)), (3, (1, 2))]
    assert audit(club.campaign) == []


def test_teams_are_sides_in_the_spreadsheet_and_an_import_keeps_the_rounds_clock(club):
    fight(club)
    assert imported(exported(club)).campaign.jobs.filter(kind="close-round").count() == 1

    game = club.look()
    game.put(
        replace(game.everything(Battle)[0], sides=tuple(map(Side, (1, 2, 3, 4))), teams=((1, 2), (3, 4)))
    )
    names = [game.name(seat) for seat in (1, 2, 3, 4)]
    assert [*spreadsheets.battles(game)][1][4:7] == [" and ".join(names[:2]), " and ".join(names[2:]), ""]


def test_opponents_who_are_here_are_listed_first_by_name(club):
    check_in(club, "organizer", 4)
    check_in(club, "rival", 2)
    [offer] = club.access("player").offers("start")

    assert [(each.value, each.heading, each.detail) for each in offer.fields[0].options] == [
        ("2", "Here tonight", "rival"),
        ("4", "Here tonight", ""),
        ("3", "Others", ""),
    ]


def test_a_wasteland_player_goes_from_now_to_an_extra_battle():
    def both_free(game):
        return game.state.phase == "battles" and not any(
            game.seat(n).battles or game.busy(f"gang:{n}") for n in (1, 2)
        )

    club = Club(gangs=3).play_until(both_free)
    assert club.url("start_battle") in club.page("player", "now")
    reply = club.post("player", club.url("start_battle"), **{"command": "start-battle", "against[]": "2"})

    assert reply["HX-Redirect"] == club.url("battle", battles.last_key(club.look()))
    assert club.url("start_battle") not in club.page("rival", "now")


def test_once_both_have_played_it_neither_can_withdraw_or_undo_it(club):
    started = club.give("player", StartBattle(against=(2,)))
    api(club, "rival", "battles/1/tracker/", {"taps": [{"id": "the-first-tap", "control": "turn"}]})
    accepted = club.campaign.entries.latest("number")

    assert "under way" in api(club, "player", "commands/", {"command": "decline-battle", "battle": 1}).text
    for name, entry in (("player", started), ("rival", accepted)):
        with pytest.raises((PermissionDenied, Refused)):
            undo.undo(club.campaign, club.member(name), entry.number, "undo")


def test_taking_back_a_rivals_tap_does_not_make_a_fight_unplayed(club):
    club.give("organizer", StartBattle(((1,), (2,))))
    api(club, "player", "battles/1/tracker/", {"taps": [{"id": "the-first-tap", "control": "turn"}]})
    taking_back = {"id": "the-second-tap", "control": "take-back", "value": "the-first-tap"}
    assert api(club, "rival", "battles/1/tracker/", {"taps": [taking_back]}).status_code == 200

    assert "under way" in api(club, "rival", "commands/", {"command": "decline-battle", "battle": 1}).text


def test_an_old_invitation_does_not_accept_another_fight_with_its_number(club):
    started = club.give("player", StartBattle(against=(2,)))
    [offer] = [each for each in club.access("rival").offers("battle") if each.command == "accept-battle"]
    undo.undo(club.campaign, club.member("player"), started.number, "undo")
    club.give("organizer", StartBattle(against=(2,)), seat=3)

    reply = api(club, "rival", "commands/", {"command": offer.command, **offer.fixed, "basis": offer.basis})
    assert reply.status_code == 409


def test_a_player_cannot_have_a_battle_called_off_by_leaving_its_table():
    club = Club("apocalypse-z").play_until_a_battle()
    for seat in (1, 2):
        check_in(club, "organizer", seat)
    api(club, "organizer", "commands/", api(club, "organizer", "tonight/").json()["command"])

    leaving = api(club, "player", "tonight/", {"seat": 1, "here": False})
    assert (leaving.status_code, "at table 1 first" in leaving.text) == (422, True)
    assert api(club, "organizer", "tonight/", {"seat": 1, "here": False}).json()["here"] == [2]


def test_an_invitation_is_shown_as_one_and_starting_says_that_it_numbers_the_table(club):
    club.give("player", StartBattle(against=(2,)))
    for seat in (1, 2):
        check_in(club, "organizer", seat)

    assert "Accept or decline a fight" in club.page("rival", "tonight")
    page = club.page("organizer", "tonight")
    assert ("Invited" in page, "To play" in page) == (True, False)
    assert "Each fight that is set already gets a table." in page


def test_an_open_fight_of_the_absent_stays_on_the_list(club):
    club.give("organizer", StartBattle(((1,), (2,))))
    for seat in (1, 3, 4):
        check_in(club, "organizer", seat)
    assert len(club.client("organizer").get(club.url("tonight")).context["battles"]) == 1


def test_a_player_with_an_aftermath_to_finish_is_led_to_it(club):
    check_in(club, "rival", 2)
    assert "Answer on Now" not in club.page("rival", "tonight")
    club.give("player", StartBattle(against=(2,)))
    club.give("player", ReportFight(1, winners=(2,)))
    club.give("rival", battles.ConfirmReport(1))
    assert "Answer on Now" in club.page("rival", "tonight")
