"""The ledger knows whose seat it was, after they have left."""

from importlib import import_module

import pytest
from django.apps import apps

from campaigns import membership
from rules.kit.seats import GoAway
from tests.club import Club

pytestmark = pytest.mark.django_db


def test_the_moves_of_one_who_has_left_stay_their_own():
    club = Club().play_until_a_battle()
    membership.set_organizer(club.member("player"), True)
    entries = [club.give("player", GoAway(), seat=seat) for seat in (1, 2)]
    membership.remove(club.member("player"), club.member("organizer"))
    told = club.access("rival").entries.filter(pk__in=[entry.pk for entry in entries]).order_by("number")
    assert [entry.for_another for entry in told] == [False, True]


def test_an_upgrade_finds_the_seat_of_one_who_had_left():
    club = Club().play_until_a_battle()
    entry, member = club.give("player", GoAway()), club.member("player")
    club.campaign.members.filter(pk=member.pk).update(user=None, seat=None)
    import_module("campaigns.migrations.0007_former_seats").find_former_seats(apps, None)
    assert not club.access("rival").entries.get(pk=entry.pk).for_another
