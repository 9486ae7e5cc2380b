import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from accounts import one_time
from accounts.models import User
from aftermath.exports import account_deletion
from aftermath.notices import push
from aftermath.notices.models import Device, Noticeboard, PushKey
from campaigns import jobs, membership
from rules.engine import queues
from rules.games.underhive.battle.report import ReportFight
from rules.kit.matches import DeclineBattle, StartBattle
from rules.kit.open_play import CloseRound
from rules.kit.settings import ChangeSettings
from tests.aftermath.api.club import Club
from tests.aftermath.notices.phones import Phone, set_a_battle
from tests.aftermath.notices.subscriber import claims, encoded
from tests.processes import environment

PASSWORD = "rust and ruin"


@pytest.fixture
def phone(club, service):
    def turned_on(name):
        phone = Phone(club, service, name)
        assert phone.turn_on().status_code == 200
        return phone

    return turned_on


def test_each_is_told_of_their_own_move_sealed_and_signed(club, phone, settings):
    settings.SITE_URL = "https://club.example"
    player, rival, organizer = map(phone, ("player", "rival", "organizer"))
    set_a_battle(club)
    club.run_jobs()
    one, two = (club.look().name(seat) for seat in (1, 2))
    now, text = club.url("now"), f"{one} and {two}: Play and report the battle."
    assert player.messages == rival.messages == [{"title": "Dust", "body": text, "path": now, "tag": now}]
    assert organizer.messages == []

    (request,) = player.requests
    assert (request.headers["content-encoding"], request.headers["ttl"]) == ("aes128gcm", "86400")
    token = claims(request, rival.do("push_key").json()["key"])
    assert (token["aud"], token["sub"]) == ("https://receiver.test", "mailto:aftermath@club.example")
    assert 0 < token["exp"] - time.time() <= 24 * 60 * 60

    (offer,) = club.player.get("commands/?place=report")["results"]
    club.player.give(offer["command"], **offer["fixed"], fighters={}, result="1")
    club.run_jobs()
    club.rival.give("dispute-report", battle=1, reason="We won.")
    club.run_jobs()
    assert [each["body"] for each in rival.messages] == [text, f"{two}: Confirm the report."]
    assert [each["path"] for each in organizer.messages] == [club.url("dashboard")]
    assert len(player.messages) == 1


def test_it_says_no_more_than_a_webhook_and_names_no_question(club, phone, service):
    player, questions = phone("player"), set()
    club.organizer.post("webhooks/", {"url": service.url})

    def note(caller, command):
        questions.update(queue.prompt.title for queue in queues.open_prompts(club.look()))

    club.play_through_the_api(lambda game: game.turn == 4, note)
    club.run_jobs()
    public = [each.json for each in service.received if each.path != player.path]
    calls = [each["data"] for each in public if each["type"] == "your-move"]
    pushed = [each["body"] for each in player.messages]
    assert pushed == [each["text"] for each in calls if 1 in each["seats"]] != []
    assert questions
    assert not [question for question in questions if question in " ".join(pushed)]


def test_in_open_play_an_invitation_tells_nobody_and_each_battle_tells_once(db, service):
    club = Club("underhive", gangs=4)
    club.give("organizer", ChangeSettings(switches={"schedule": "open"}))
    club.start().table.hand_over()
    phones = [Phone(club, service, name) for name in ("player", "rival")]
    for phone in phones:
        phone.turn_on()

    def told_after(*moves):
        for name, command in moves:
            club.give(name, command)
        service.received.clear()
        club.run_jobs()
        return [[each["body"].rpartition(": ")[2] for each in phone.messages] for phone in phones]

    start, answer = ("player", StartBattle(against=(2,))), "Accept or decline a fight."
    assert told_after(("organizer", CloseRound())) == [[], []]
    assert told_after(start) == [[], [answer]]
    assert told_after(("organizer", CloseRound())) == [[], []]
    assert told_after(("rival", DeclineBattle(1)), start) == [[], [answer]]
    assert told_after(("rival", DeclineBattle(2))) == [[], []]
    assert told_after(("organizer", StartBattle(((1,), (2,))))) == [["Play and report the fight."]] * 2
    assert told_after(("rival", ReportFight(3))) == [["Confirm the report."], []]


def test_a_device_serves_a_campaign_in_which_nothing_was_set_up(club, phone):
    player = phone("player")
    Noticeboard.objects.all().delete()
    set_a_battle(club)
    club.run_jobs()
    assert len(player.messages) == 1


def test_the_longest_message_fits(club, phone):
    player = phone("player")
    club.campaign.name = "💀" * 60
    push.tell(club.campaign, "💀" * 6000, [1])
    club.run_jobs()
    assert len(player.requests[0].body) <= 4096


def test_a_test_goes_to_this_device_alone_and_its_trouble_is_shown(club, phone, service):
    here, other = phone("player"), phone("player")
    service.replies = [(503, {}, b"")]
    for is_shown in (True, False):
        here.do("test_device")
        club.run_jobs()
        assert ("The push service answered 503." in here.page) is is_shown
    assert (len(here.messages), other.messages) == (2, [])
    assert not club.campaign.jobs.filter(status="waiting")


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (403, True), (307, True)])
def test_a_refusal_is_final_and_an_expired_subscription_is_deleted(club, phone, service, status, is_kept):
    phone("player")
    service.replies = [(status, {"Location": service.url}, b"")]
    set_a_battle(club)
    club.run_jobs()
    assert (Device.objects.exists(), len(service.received)) == (is_kept, 1)
    assert not club.campaign.jobs.exclude(status="done")


def test_a_service_in_trouble_is_tried_five_times_and_no_sooner_than_it_asks(clock, club, phone, service):
    phone("player")
    service.replies = [(429, {"Retry-After": 100}, b""), *[(500, {}, b"")] * 9]
    set_a_battle(club)
    tries = []
    for seconds in (0, 99, 1, 60, 300, 1800, 36000):
        clock.now += timedelta(seconds=seconds)
        club.run_jobs()
        tries.append(len(service.received))
    assert tries == [1, 1, 2, 3, 4, 5, 5]


def test_news_that_is_over_a_day_old_is_dropped(clock, club, phone):
    player = phone("player")
    set_a_battle(club)
    clock.now += timedelta(hours=25)
    club.run_jobs()
    assert player.messages == []


def turn_off(club, phone):
    phone.do("remove_device", device=Device.objects.get().pk)


def sign_out(club, phone):
    phone.client.post(reverse("account_logout"))


def lend_the_phone(club, phone):
    phone.client.force_login(club.users["outsider"])


def reset_the_password(club, phone):
    path = one_time.reset_path(User.objects.get(username="player"))
    assert Client().post(path, {"password": "another long one"}).status_code == 302


def change_the_password(club, phone):
    fields = {"oldpassword": PASSWORD, "password1": "another long one", "password2": "another long one"}
    assert club.client("player").post(reverse("account_change_password"), fields).status_code == 302


def suspend(club, phone):
    User.objects.filter(username="organizer").update(is_owner=True)
    for action in ("suspend", "lift"):
        club.post("organizer", reverse("site_person", args=[club.users["player"].pk]), _action=action)


def delete_the_account(club, phone):
    account_deletion.erase(club.users["player"], by_choice=True)


@pytest.mark.parametrize(
    "end",
    [
        turn_off,
        sign_out,
        lend_the_phone,
        reset_the_password,
        change_the_password,
        suspend,
        delete_the_account,
    ],
)
def test_what_ends_it_also_stops_what_was_queued(club, phone, end):
    club.users["player"].set_password(PASSWORD)
    club.users["player"].save()
    player = phone("player")
    set_a_battle(club)
    assert club.campaign.jobs.due().filter(kind="push")
    end(club, player)
    club.run_jobs()
    assert (player.messages, Device.objects.count()) == ([], 0)


def test_signing_out_leaves_other_devices_and_nobody_can_turn_off_anothers(club, phone):
    kept = phone("player")
    turn_off(club, Phone(club, kept.service, "organizer"))
    sign_out(club, phone("player"))
    set_a_battle(club)
    club.run_jobs()
    assert len(kept.messages) == len(kept.service.received) == 1


def test_a_session_that_has_run_out_is_told_nothing(clock, club, phone):
    player = phone("player")
    clock.now += timedelta(days=181)
    set_a_battle(club)
    club.run_jobs()
    assert player.messages == []


def test_removal_ends_that_campaigns_pushes_alone(club, phone):
    player = phone("player")
    other = membership.create_campaign("Ash", "wasteland", club.users["player"])
    set_a_battle(club)
    club.organizer.call("DELETE", f"members/{club.member('player').pk}/")
    push.tell(other, "Go on.", [0])
    jobs.run(other.jobs.get(kind="push").pk)
    club.run_jobs()
    assert [each["title"] for each in player.messages] == ["Ash"]


def test_a_subscription_belongs_to_the_last_who_gave_it(club, phone, service):
    shared = phone("player")
    set_a_battle(club)
    Phone(club, service, "organizer").turn_on(**shared.fields)
    club.run_jobs()
    assert (shared.messages, Device.objects.get().user.username) == ([], "organizer")


def test_an_account_has_ten_devices(club, phone, service):
    *_, last = (phone("player") for _ in range(10))
    assert "10 devices at most" in Phone(club, service, "player").turn_on().text
    assert last.turn_on().status_code == 200
    assert last.page.count("Turn off Android") == 9


@pytest.mark.parametrize(
    "bad",
    [
        {"endpoint": ""},
        {"endpoint": "http://league.example/push"},
        {"endpoint": "https://league.example/\0"},
        {"endpoint": "https://league.example/" + "a" * 1000},
        {"endpoint": "https://unknown.example/push"},
        {"p256dh": encoded(b"\4" + bytes(64))},
        {"p256dh": "é" * 87},
        {"auth": "short"},
    ],
)
def test_a_bad_subscription_is_refused_and_the_good_one_kept(phone, bad):
    player = phone("player")
    assert player.turn_on(**bad).status_code == 422
    assert Device.objects.values(*player.fields).get() == player.fields


def test_a_private_address_is_refused_when_it_is_given_and_when_it_is_used(club, phone, service, settings):
    player = phone("player")
    settings.WEBHOOK_HOSTS = []
    assert "is a private address" in Phone(club, service, "rival").turn_on().text
    set_a_battle(club)
    club.run_jobs()
    assert (service.received, Device.objects.count()) == ([], 1)
    assert "is a private address" in player.page


def test_the_key_and_the_devices_come_back_from_a_backup(transactional_db, club, phone, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    assert not PushKey.objects.exists()
    player = phone("player")
    key = player.do("push_key").json()["key"]
    call_command("backup", tmp_path / "club.backup")
    PushKey.objects.all().delete()
    sign_out(club, player)
    call_command("restore", tmp_path / "club.backup", replace=True)
    set_a_battle(club)
    club.run_jobs()
    assert claims(player.requests[0], key)


def test_starting_loads_none_of_the_library(tmp_path):
    start = "import sys, django; django.setup(); import aftermath.urls"
    script = f"{start}; print(sys.modules.keys() & ['webpush', 'pydantic', 'jwt'])"
    env = environment(tmp_path, DJANGO_SETTINGS_MODULE="aftermath.settings")
    assert subprocess.check_output([sys.executable, "-c", script], env=env, text=True) == "set()\n"
