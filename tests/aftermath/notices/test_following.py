from django.db import connection
from django.test.utils import CaptureQueriesContext

from aftermath.notices.following import note_entry
from campaigns import jobs
from rules.kit.roster import RenameGang
from rules.kit.seats import GoAway


def test_a_campaign_with_nothing_set_up_pays_no_query_and_no_job(club):
    entry, waiting = club.give("player", GoAway()), club.campaign.jobs.count()
    with CaptureQueriesContext(connection) as queries:
        note_entry(entry)
    assert (len(queries), club.campaign.jobs.count()) == (0, waiting)


def test_every_event_of_a_campaign_is_told_once_and_no_secret(club, receiver, webhook):
    before = club.version

    def lines():
        return [
            line
            for entry in club.campaign.entries.filter(number__gt=before).order_by("number")
            for line in entry.log
        ]

    wanted = {"turn-opened", "battle-set", "result", "fighter-died", "fighter-advanced"}
    for _ in range(12):
        turn = club.look().turn
        club.play_through_the_api(lambda game, turn=turn: game.turn > turn)
        if wanted <= {line.event for line in lines()}:
            break
    club.organizer.give("end-campaign")
    club.run_jobs()

    for event in (*wanted, "campaign-ended"):
        assert receiver.texts(event) == [line.text for line in lines() if line.event == event] != []
    sent, secrets = (
        b"".join(got.body for got in receiver.received).decode(),
        [each for each in lines() if each.secret],
    )
    assert secrets
    assert not [line.text for line in secrets if line.text in sent]
    assert not [turn for turn in club.campaign.turns.all() if turn.secret in sent]


def test_a_secret_line_is_not_sent_even_if_it_is_an_event(club, receiver, webhook):
    entry = club.give("player", GoAway())
    entry.lines = [{"text": "A spy dies.", "seat": 1, "event": "fighter-died", "secret": True}]
    entry.save()
    club.run_jobs()
    assert receiver.received == []


def test_your_move_goes_to_those_who_are_newly_waited_for_by_anothers_doing(club, receiver, webhook):
    def called():
        club.run_jobs()
        moves = [got.json["data"]["seats"] for got in receiver.received if got.json["type"] == "your-move"]
        receiver.received.clear()
        return moves

    club.player.give("give-order", order="pass")
    assert called() == []
    club.organizer.give("add-battle", attacker=1, defender=2)
    assert called() == [[1, 2]]
    (offer,) = club.player.get("commands/?place=report")["results"]
    club.player.give(offer["command"], **offer["fixed"], fighters={}, result="1")
    assert called() == [[2]]
    club.rival.give("dispute-report", battle=1, reason="We won.")
    assert called() == [[0]]


def test_jobs_that_run_out_of_order_tell_each_thing_once_and_nothing_that_was_undone(club, receiver, webhook):
    mistake = club.organizer.give("add-battle", attacker=2, defender=1)["entry"]["number"]
    club.organizer.post(f"ledger/{mistake}/undo/", {})
    battle = club.organizer.give("add-battle", attacker=1, defender=2)["entry"]["number"]
    for job in club.campaign.jobs.due().reverse():
        jobs.run(job.pk)
    club.run_jobs()
    assert [got.json["data"]["entry"] for got in receiver.received if got.json["type"] == "battle-set"] == [
        battle
    ]


def test_one_job_serves_a_run_of_entries(club, receiver, webhook):
    club.run_jobs()
    for name in ("player", "rival"):
        club.give(name, RenameGang(f"The {name}'s own"))
    assert [job.kind for job in club.campaign.jobs.due()] == ["tell"]


def test_a_player_who_has_just_acted_is_still_told_of_a_report(club, receiver, webhook):
    club.organizer.give("add-battle", attacker=1, defender=2)
    club.run_jobs()
    receiver.received.clear()
    club.give("rival", RenameGang("The Low Tide"))
    (offer,) = club.player.get("commands/?place=report")["results"]
    club.player.give(offer["command"], **offer["fixed"], fighters={}, result="1")
    club.run_jobs()
    assert receiver.texts("your-move") == ["The Low Tide: Confirm the report."]
