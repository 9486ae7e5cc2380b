from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from aftermath.notices.deadlines import phase_now
from aftermath.notices.schedule import UsualTime
from campaigns import jobs
from campaigns.audit import audit
from rules.core.records import Fighter, Queue
from rules.core.values import replace
from rules.games import registry
from rules.games.wasteland.post_game.wounds import CHARTS, RollWound
from rules.games.wasteland.roster.presence import present
from tests.aftermath.api.club import Club

pytestmark = pytest.mark.usefixtures("clock")

TUESDAY, THURSDAY, SUNDAY = 1, 3, 6


def march(day, hour, minute=0):
    return datetime(2031, 3, day, hour, minute, tzinfo=UTC)


def deadline(club):
    club.run_jobs()
    return club.player.get("notices/")["deadline"]


def wait_until(clock, club, when):
    clock.now = when
    club.run_jobs()


def usually(club, **days):
    routine = {phase: {"weekday": day, "time": "20:00"} for phase, day in days.items()}
    club.organizer.put("notices/schedule/", time_zone="Europe/Warsaw", routine=routine)


@pytest.mark.parametrize(
    ("usual", "earliest", "expected"),
    [
        (UsualTime("20:00", TUESDAY), march(24, 12), march(25, 19)),
        (UsualTime("20:00", SUNDAY), march(24, 12), march(30, 18)),  # summer time has begun
        (UsualTime("20:00", TUESDAY), march(18, 19, 1), march(25, 19)),
        (UsualTime("00:30", TUESDAY), march(24, 12), march(24, 23, 30)),
        (UsualTime("09:00"), march(24, 12), march(25, 8)),
        (UsualTime("02:30", SUNDAY), march(24, 12), march(30, 1, 30)),  # an hour that the clocks skip
    ],
)
def test_a_usual_time_is_by_the_campaigns_clock(usual, earliest, expected):
    assert usual.next_after(earliest, ZoneInfo("Europe/Warsaw")) == expected


def test_a_reminder_then_defaults_then_the_next_phases_deadline(clock, club, receiver, webhook):
    usually(club, Orders=TUESDAY, Build=THURSDAY)
    assert deadline(club) == {"at": "2031-03-25T19:00:00Z", "phase": "Orders", "lapse": ""}
    club.player.give("give-order", order="pass")

    wait_until(clock, club, march(24, 18, 59))
    assert receiver.texts("deadline-near") == []
    wait_until(clock, club, march(24, 19))
    late = club.look().name(2)
    assert receiver.texts("deadline-near") == [
        f"The deadline is Tue 25 Mar, 20:00 CET. Still to move: {late}."
    ]

    wait_until(clock, club, march(25, 18, 59))
    assert club.look().state.phase == "orders"
    wait_until(clock, club, march(25, 19))
    assert deadline(club) == {"at": "2031-03-27T19:00:00Z", "phase": "Build", "lapse": ""}
    assert "The deadline has passed." in club.player.send("GET", "ledger/").text

    wait_until(clock, club, march(27, 19))
    assert (club.look().turn, deadline(club)["at"]) == (2, "2031-04-01T18:00:00Z")
    assert audit(club.campaign) == []


def test_a_deadline_that_passed_while_the_server_was_off_waits_for_the_organizer(
    clock, club, receiver, webhook
):
    usually(club, Orders=TUESDAY)
    before = club.version
    wait_until(clock, club, march(25, 19, 11))
    assert (club.version, deadline(club)["lapse"]) == (before, "missed")
    assert [(got.json["type"], got.json["data"]["seats"]) for got in receiver.received] == [
        ("your-move", [0])
    ]
    assert "while the server was off" in club.client("organizer").get(club.url("dashboard")).text
    club.organizer.give("move-on")
    assert deadline(club) is None


def test_a_deadline_invents_no_result(clock, club):
    club.organizer.give("move-on")
    club.run_jobs()
    club.organizer.give("add-battle", attacker=1, defender=2)
    club.organizer.put("notices/deadline/", at="2031-03-25T12:00:00Z")
    wait_until(clock, club, march(25, 12))
    assert (club.player.get("battles/1/")["status"], deadline(club)["lapse"]) == ("open", "blocked")


def test_a_deadline_is_only_for_the_phase_that_it_was_set_in(clock, club):
    club.organizer.put("notices/deadline/", at="2031-03-25T12:00:00Z")
    club.organizer.give("move-on")
    club.run_jobs()
    before = club.version
    wait_until(clock, club, march(25, 12))
    assert (club.version, deadline(club)) == (before, None)


def test_a_deadline_that_is_moved_and_moved_back_reminds_and_passes_once(clock, club, receiver, webhook):
    for day in (27, 25, 27):
        club.organizer.put("notices/deadline/", at=f"2031-03-{day}T12:00:00Z")
    before = club.version
    for when in (march(25, 0), march(25, 12), march(26, 12)):
        wait_until(clock, club, when)
    assert (club.version, len(receiver.texts("deadline-near"))) == (before, 1)
    wait_until(clock, club, march(27, 12))
    assert club.player.send("GET", "ledger/").text.count("The deadline has passed.") == 1


def test_a_phase_that_opens_just_before_its_time_gets_the_next(clock, club):
    clock.now = march(25, 18, 30)
    usually(club, Orders=TUESDAY)
    assert deadline(club)["at"] == "2031-04-01T18:00:00Z"


@pytest.mark.parametrize(
    ("path", "body", "field"),
    [
        ("deadline", {"at": "2031-03-24T11:59:00Z"}, "at"),
        ("deadline", {"at": "9999-12-31T23:59:59-12:00"}, "at"),
        ("schedule", {"time_zone": "../zones"}, "time_zone"),
        ("schedule", {"time_zone": "UTC", "routine": {"Tea": {"time": "16:00"}}}, "routine"),
        ("announcement", {"text": "a\x1bb"}, "text"),
    ],
)
def test_a_bad_setting_is_refused_by_its_field(club, path, body, field):
    response = club.organizer.send("PUT", f"notices/{path}/", body)
    assert (response.status_code, response.json()["field"]) == (422, field)


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_in_every_game_a_deadline_ends_its_phase_or_calls_the_organizer(db, clock, ruleset):
    club = Club(ruleset).start()
    club.table.hand_over()
    for hour in range(13, 17):
        club.organizer.put("notices/deadline/", at=march(24, hour).isoformat())
        wait_until(clock, club, march(24, hour))
        assert (deadline(club) or {"lapse": "blocked"})["lapse"] == "blocked"
    assert not club.campaign.jobs.exclude(error="")
    assert audit(club.campaign) == []


def test_an_imported_campaign_keeps_its_routine_and_tells_no_old_news(club, receiver):
    usually(club, Orders=TUESDAY)
    imported = club.organizer.post("/campaigns/import/", club.organizer.send("POST", "export/").getvalue())
    there = f"/campaigns/{imported['campaign']}/"
    club.organizer.post(f"{there}webhooks/", {"url": receiver.url})
    club.organizer.post(f"{there}commands/", {"command": "end-campaign"})
    while job := jobs.due().first():
        jobs.run(job.pk)
    assert club.organizer.get(f"{there}notices/")["schedule"] == club.organizer.get("notices/")["schedule"]
    assert [got.json["type"] for got in receiver.received] == ["campaign-ended"]


def logged(club):
    return [line.text for entry in club.campaign.entries.order_by("number") for line in entry.log]


def test_a_question_during_build_leaves_an_extension_alone(clock, club):
    usually(club, Build=THURSDAY, Aftermath=TUESDAY)
    club.organizer.give("move-on")
    club.run_jobs()
    club.organizer.put("notices/deadline/", at="2031-03-29T12:00:00Z")
    extended = {"at": "2031-03-29T12:00:00Z", "phase": "Build", "lapse": ""}

    fighter = present(club.look(), 1)[0].key
    club.arrange(lambda game: game.enqueue("gang:1", RollWound(1, fighter, next(iter(CHARTS.values())), 0)))
    assert phase_now(club.look()) == "Aftermath"
    assert deadline(club) == extended
    club.arrange(lambda game: game.delete(game.peek(Queue, "gang:1")))
    assert phase_now(club.look()) == "Build"
    assert deadline(club) == extended


def test_an_organizers_changes_are_in_the_log(club):
    usually(club, Orders=TUESDAY)
    for at in ("2031-03-26T19:00:00Z", "2031-03-26T19:00:00Z", None):
        club.organizer.put("notices/deadline/", at=at)
    assert [text for text in logged(club) if "deadline" in text] == [
        "An organizer sets the deadline for Orders: Tue 25 Mar, 20:00 CET.",
        "An organizer moves the deadline for Orders from Tue 25 Mar, 20:00 CET to Wed 26 Mar, 20:00 CET.",
        "An organizer lifts the deadline for Orders, which was Wed 26 Mar, 20:00 CET.",
    ]
    assert audit(club.campaign) == []


def test_an_undo_brings_back_a_phases_deadline_which_does_not_break_the_hold(clock, club):
    usually(club, Orders=TUESDAY, Build=THURSDAY)
    club.organizer.put("notices/deadline/", at="2031-03-26T12:00:00Z")
    club.organizer.give("move-on")
    club.run_jobs()
    club.organizer.put("notices/deadline/", at="2031-03-29T12:00:00Z")
    advance = club.campaign.entries.filter(command__command="advance").latest("number")
    club.organizer.post(f"ledger/{advance.reference}/undo/", {})
    assert deadline(club) == {"at": "2031-03-26T12:00:00Z", "phase": "Orders", "lapse": ""}

    wait_until(clock, club, march(26, 12))
    assert (club.look().state.held, club.look().state.phase) == (True, "orders")
    assert deadline(club)["lapse"] == "blocked"
    club.organizer.give("move-on")
    assert deadline(club) == {"at": "2031-03-29T12:00:00Z", "phase": "Build", "lapse": ""}


@pytest.mark.parametrize("ruleset", ["apocalypse-z", "punkapocalyptic"])
def test_a_league_deadline_that_can_do_nothing_passes_once(db, clock, ruleset):
    club = Club(ruleset).start()
    club.table.hand_over()

    def empty_the_lists(game):
        for gang in game.gangs():
            game.put(replace(gang, status="draft"))
            game.put(replace(game.seat(gang.seat), battles=()))
            for fighter in game.of(Fighter, gang.seat):
                game.delete(fighter)

    club.arrange(empty_the_lists)
    club.arrange(lambda game: game.put(replace(game.state, phase="lists")))
    club.organizer.put("notices/deadline/", at="2031-03-25T12:00:00Z")
    before = club.version
    wait_until(clock, club, march(25, 12))
    assert (logged(club).count("The deadline has passed."), club.version - before) == (1, 1)
    assert deadline(club)["lapse"] == "blocked"


def test_changed_reminder_hours_reach_the_present_deadline(clock, club, receiver, webhook):
    club.organizer.put("notices/deadline/", at="2031-03-27T12:00:00Z")
    club.organizer.put("notices/schedule/", time_zone="UTC", reminder_hours=2)
    for when, reminders in ((march(27, 9, 59), 0), (march(27, 10), 1), (march(27, 11), 1)):
        wait_until(clock, club, when)
        assert len(receiver.texts("deadline-near")) == reminders
    wait_until(clock, club, march(27, 12))
    assert logged(club).count("The deadline has passed.") == 1


def test_a_deadline_runs_again_once_a_clock_that_jumped_ahead_is_put_right(clock, club):
    club.organizer.put("notices/deadline/", at="2031-03-25T12:00:00Z")
    wait_until(clock, club, march(30, 12))
    assert deadline(club)["lapse"] == "missed"
    clock.now = march(24, 13)
    jobs.sweep()
    assert deadline(club)["lapse"] == ""
    wait_until(clock, club, march(25, 12))
    assert club.look().state.phase == "battles"


def test_an_import_keeps_the_running_deadline(clock, club):
    usually(club, Orders=TUESDAY)
    club.organizer.put("notices/deadline/", at="2031-03-26T12:00:00Z")
    imported = club.organizer.post("/campaigns/import/", club.organizer.send("POST", "export/").getvalue())
    there = f"/campaigns/{imported['campaign']}/"
    assert club.organizer.get(f"{there}notices/")["deadline"] == deadline(club)
    clock.now = march(26, 12)
    jobs.sweep()
    assert "The deadline has passed." in club.organizer.send("GET", f"{there}ledger/").text


def test_in_open_play_the_usual_time_closes_each_round(clock, db, settings):
    settings.API_REQUESTS_A_MINUTE = 0
    club = Club("punkapocalyptic")
    club.organizer.give("change-settings", switches={"schedule": "open"})
    club.start().table.hand_over()
    usually(club, **{"Open play": TUESDAY})

    wait_until(clock, club, march(25, 19))
    assert deadline(club) == {"at": "2031-04-01T18:00:00Z", "phase": "Open play", "lapse": ""}
    assert club.look().turn == 2
