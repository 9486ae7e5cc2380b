import re

import pytest

from aftermath.exports import account_deletion
from aftermath.notices.models import Delivery, Subscription
from campaigns.models import Job
from rules.kit.roster import RenameGang
from tests.aftermath.exports.files import exported

IDS = {"player": "111111111111111111", "rival": "2222222222222222222", "organizer": "33333333333333333"}
OWN = "notices/subscription/"


@pytest.fixture
def channel(club, receiver):
    club.organizer.post("webhooks/", {"url": receiver.url, "format": "discord"})
    for name, given in IDS.items():
        assert getattr(club, name).call("PATCH", OWN, {"discord_id": f" {given}\n"})["discord_id"] == given

    def pinged():
        """By each message that pings anybody."""
        club.run_jobs()
        found = []
        while receiver.received:
            said = receiver.received.pop(0).json
            written = re.findall(r"<@[!&]?(\d+)>", said["content"])
            assert said["allowed_mentions"] == {"parse": [], "users": written}
            assert not re.search("@(everyone|here)", said["content"])
            found += [written] if written else []
        return found

    return pinged


def test_only_those_whose_move_it_is_are_pinged_whatever_the_gangs_are_called(club, channel):
    club.give("player", RenameGang("@everyone"))
    club.give("rival", RenameGang(f"<@{IDS['organizer']}>"))
    club.organizer.put("notices/announcement/", text=f"<@{IDS['player']}> @here")
    assert channel() == []
    club.organizer.give("add-battle", attacker=1, defender=2)
    assert channel() == [[IDS["player"], IDS["rival"]]]
    (offer,) = club.player.get("commands/?place=report")["results"]
    club.player.give(offer["command"], **offer["fixed"], fighters={}, result="1")
    assert channel() == [[IDS["rival"]]]
    club.rival.give("dispute-report", battle=1, reason="We won.")
    assert channel() == [[IDS["organizer"]]]


def test_an_id_is_erased_by_its_player_and_with_their_account(club, channel):
    club.post("player", club.url("notices"), _action="discord")
    account_deletion.erase(club.users["rival"], by_choice=True)
    club.organizer.give("add-battle", attacker=1, defender=2)
    assert channel() == []
    assert set(Subscription.objects.values_list("discord_id", flat=True)) == {"", IDS["organizer"]}


def test_an_id_is_shown_to_its_player_alone(club, channel, receiver):
    club.organizer.post("webhooks/", {"url": f"{receiver.url}-json"})
    club.organizer.give("add-battle", attacker=1, defender=2)
    club.run_jobs()
    as_json = [each.json for each in receiver.received if each.path.endswith("-json")]
    assert "your-move" in str(as_json)
    elsewhere = [
        as_json,
        exported(club),
        [club.organizer.get(path) for path in ("members/", "notices/", OWN, "webhooks/")],
        [club.page("organizer", route, **{"as": 1}) for route in ("notices", "manage", "webhooks")],
        [*Delivery.objects.values(), *Job.objects.values()],
    ]
    assert IDS["player"] not in str(elsewhere)
    assert IDS["player"] in club.page("player", "notices")


@pytest.mark.parametrize(
    "bad", ["ash#1234", "@ash", "123", f"<@{IDS['rival']}>", "٣" * 18, "9" * 19, "0" * 18]
)
def test_a_bad_id_is_told_where_to_find_the_right_one(club, channel, bad):
    reply = club.player.send("PATCH", OWN, {"discord_id": bad}).json()
    assert (reply["field"], "Copy User ID" in reply["message"]) == ("discord_id", True)
    assert club.player.get(OWN)["discord_id"] == IDS["player"]
