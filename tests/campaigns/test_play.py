from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connections

from campaigns.audit import audit
from campaigns.ledger import entry_made
from campaigns.play import Actor, play
from factions.models import Fighter, Item
from rules.core.errors import Refused
from rules.engine.digest import digest
from rules.games.wasteland.roster.recruiting import FoundGang, Recruit
from rules.kit import money
from rules.kit.corrections import CorrectMoney
from rules.kit.ending import EndCampaign
from rules.kit.seats import AddSeat
from tests.club import Club


def test_a_command_saves_its_rows_and_one_entry(club):
    entry = club.give("player", Recruit("cadet", "Ola"))

    cadet = Fighter.objects.get()
    assert (cadet.name, cadet.cost, cadet.seat.key, cadet.extra["threshold"]) == ("Ola", 300, 1, 6)
    assert {item.gear for item in Item.objects.filter(holder=cadet)} == {
        "pistol",
        "pistol-ammo",
        "tear-gas-grenade",
    }
    assert money.balance(club.look(), 1) == 9_700
    assert (entry.number, entry.member, entry.writes) == (5, club.member("player"), ["gang:1"])
    assert audit(club.campaign) == []


def test_a_repeated_input_applies_once(club):
    first, again = (club.give("player", Recruit("cadet"), key="tap") for _ in range(2))
    assert first == again
    assert money.balance(club.look(), 1) == 9_700


def test_a_key_cannot_be_used_for_something_else(club):
    club.give("player", Recruit("cadet"), key="tap")
    with pytest.raises(Refused, match="idempotency key"):
        club.give("player", Recruit("sniper"), key="tap")


def test_each_member_has_keys_of_their_own(club):
    club.give("player", Recruit("cadet"), key="tap")
    club.give("rival", Recruit("goose"), key="tap")
    assert Fighter.objects.count() == 2


def test_a_refusal_changes_nothing(club):
    before = digest(club.look()), club.campaign.version
    with pytest.raises(Refused, match="own faction"):
        club.give("player", Recruit("goose"))
    assert (digest(club.look()), club.campaign.version) == before


def test_the_reply_to_a_command_knows_of_what_came_along_with_it(club):
    def attach_something(entry, **_):
        entry.campaign.touch()

    before = club.campaign.touches
    entry_made.connect(attach_something)
    try:
        play(club.campaign, Recruit("cadet"), Actor(seat=1, trusted=True), "tap")
    finally:
        entry_made.disconnect(attach_something)
    assert club.campaign.touches == before + 1


def test_a_failure_after_the_rows_are_written_leaves_nothing_half_applied(club):
    def fail(**_):
        raise OSError("the disk is full")

    before = digest(club.look())
    entry_made.connect(fail)
    try:
        with pytest.raises(OSError, match="disk"):
            club.give("player", Recruit("cadet"))
    finally:
        entry_made.disconnect(fail)
    assert digest(club.look()) == before
    assert audit(club.campaign) == []


@pytest.mark.parametrize(
    ("name", "command", "seat"),
    [
        ("rival", Recruit("cadet"), 1),
        ("player", CorrectMoney("Because", 5), 1),
        ("player", EndCampaign(), 1),
        ("organizer", AddSeat(), 0),
    ],
)
def test_who_may_not(club, name, command, seat):
    with pytest.raises(PermissionDenied):
        club.give(name, command, seat)


def test_an_organizer_acts_for_a_player_and_the_log_says_so(club):
    club.give("organizer", Recruit("cadet"), seat=1)
    assert "organizer</bdi>, as organizer" in club.client("rival").get(club.url("log")).text


def test_many_at_once_cannot_spend_one_treasury_twice(transactional_db):
    club = Club()
    club.give("player", FoundGang("Rooks", "swat"))

    def hire(_):
        try:
            return club.give("player", Recruit("lieutenant"))
        except Refused:
            return None
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as pool:
        hired = list(filter(None, pool.map(hire, range(8))))

    assert len(hired) == 5  # at 1,700 each, from 10,000
    assert money.balance(club.look(), 1) == 1_500
    assert audit(club.campaign) == []
