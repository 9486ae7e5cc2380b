"""Bringing a roster into a campaign: one entry in the ledger, by the campaign's own rules and prices."""

import pytest

from campaigns.audit import audit
from rules.core.errors import Refused
from rules.core.values import replace
from rules.engine.parsing import parse_command
from rules.games.registry import IDS
from rules.kit.features.rosters import rostering
from rules.kit.rosters.entering import EnterRoster
from rules.kit.settings import ChangeSettings
from tests.club import Club
from tests.factions.rosters.sheets import SHEETS
from tests.rules.kit.rosters.files import build

pytestmark = pytest.mark.django_db


def roster_of(game, which=0, name="Rats"):
    return replace(build(SHEETS[game][which], game).roster, name=name)


def held(club, seat=1):
    return rostering(club.campaign.ruleset).roster(club.look(), seat)


def muster(club, name="player"):
    club.give(name, parse_command(club.campaign.ruleset, {"command": "muster"}))


@pytest.mark.parametrize("game", IDS)
def test_a_roster_is_entered_then_replaced_and_can_be_handed_in(game):
    club = Club(game)
    version = club.look() and club.campaign.version
    for which in (0, 0, 1):
        club.give("player", EnterRoster(roster := roster_of(game, which)))
        assert (held(club).faction, held(club).lines) == (roster.faction, roster.lines)
        assert club.look().gang(1).funds == build(SHEETS[game][which], game).game.gang(1).funds
    assert club.campaign.version == version + 3
    muster(club)
    assert audit(club.campaign) == []


def test_it_is_paid_for_out_of_the_campaigns_own_points_or_not_at_all():
    club = Club("wasteland")
    club.give("organizer", ChangeSettings(switches={"starting-points": 2439}))
    with pytest.raises(Refused, match="costs 2,440 pts, which is 1 pts over"):
        club.give("player", EnterRoster(roster_of("wasteland")))
    assert club.look().peek_gang(1) is None

    club.give("organizer", ChangeSettings(switches={"starting-points": 2500}))
    cheap = replace(
        roster := roster_of("wasteland"), lines=tuple(replace(each, cost="1") for each in roster.lines)
    )
    club.give("player", EnterRoster(cheap))
    assert club.look().gang(1).funds == {"points": 2500 - 2 * 1220}


@pytest.mark.parametrize("game", ["wasteland", "underhive", "apocalypse-z", "punkapocalyptic"])
def test_a_roster_that_has_been_handed_in_cannot_be_replaced(game):
    club = Club(game)
    club.give("player", EnterRoster(roster_of(game)))
    muster(club)
    with pytest.raises(Refused, match=r"is ready|handed in"):
        club.give("player", EnterRoster(roster_of(game, 1)))


def test_a_name_that_is_taken_is_refused_but_a_territory_is_exchanged():
    club = Club("underhive")
    club.give("player", EnterRoster(roster_of("underhive")))
    with pytest.raises(Refused, match="Another gang is called Rats"):
        club.give("rival", EnterRoster(roster_of("underhive")))

    club.give("rival", EnterRoster(roster_of("underhive", name="Cats")))
    assert held(club, 1).territory == roster_of("underhive").territory != held(club, 2).territory


def test_secrets_stay_out_of_the_log_and_of_a_rivals_exports():
    club = Club("punkapocalyptic")
    entry = club.give("player", EnterRoster(roster_of("punkapocalyptic")))
    [told] = club.access("rival").tell([entry])
    assert [line.text for line in told.lines] == ["Rats brings a roster.", "Rats enters the league."]

    muster(club)
    club.play_until_a_battle()
    for url in (club.url("export_gang", 1), club.url("gang_csv", 1)):
        own, rivals = (club.client(name).get(url).text for name in ("player", "rival"))
        assert "Boss" in rivals
        assert "Lurker" in own
        assert "bullets" in own.casefold()
        assert "Lurker" not in rivals
        assert "bullets" not in rivals.casefold()
