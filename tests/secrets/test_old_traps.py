"""Pit traps as release 0.1.0 stored them: paid for out of the treasury that everyone sees."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from campaigns import undo
from campaigns.audit import audit
from campaigns.models import Entry
from campaigns.store import Store
from rules.core.errors import Refused
from rules.core.records import Debrief
from rules.engine.game import Game
from rules.games.wasteland import treasury
from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.strongholds.building import BuildRoom
from rules.kit import money
from rules.kit.corrections import CorrectMoney
from rules.kit.unplayed import ResolveUnplayed
from tests.aftermath.exports.files import exported, forged, imported
from tests.club import forget_read_caches
from tests.trade_center.scenes import at_the_build_step, home

MIGRATION = "0004_conceal_old_traps"


@pytest.fixture
def club(db, monkeypatch):
    """The player had 5,000, dug three traps at 150, undid the third, and built a Garage for 200."""
    club = at_the_build_step()
    club.give(
        "organizer", CorrectMoney(amount=5_000 - money.balance(club.look(), 1), reason="A gift"), seat=1
    )
    with monkeypatch.context() as release:
        release.setattr(treasury, "pay_in_secret", lambda *payment: money.pay(*payment, secret=True))
        club.traps = [club.give("player", BuildRoom(home(club), "pit-trap", x, 4)) for x in (3, 4, 5)]
    take_back(club, club.traps[2])
    club.garage = club.give("player", BuildRoom(home(club), "garage", 0, 10))
    return club


def take_back(club, entry):
    chain = undo.Chain(club.access("organizer"), entry)
    organizer = club.member("organizer")
    undo.undo(club.campaign, organizer, entry.reference, f"undo-{entry.number}", previewed=chain.through)


def upgrade():
    apps = MigrationLoader(connection).project_state().apps  # the tables are today's
    import_module(f"scenarios.migrations.{MIGRATION}").conceal_everywhere(apps, None)
    forget_read_caches()


def purse(club):
    """The treasury as a rival sees it, and what its owner can spend."""
    return money.balance(club.access("rival").game, 1), treasury.to_spend(club.access("player").game, 1)


def test_the_upgrade_puts_their_price_back_in_view_once_and_says_nothing(club):
    entries = Entry.objects.count()
    assert purse(club) == (4_500, 4_500)

    for _ in range(2):
        upgrade()
        assert (purse(club), audit(club.campaign), Entry.objects.count()) == ((4_800, 4_500), [], entries)


def test_undo_reaches_back_past_the_upgrade_and_shows_no_trap(club):
    upgrade()

    take_back(club, club.garage)
    assert purse(club) == (5_000, 4_700)
    take_back(club, club.traps[1])
    assert (purse(club), audit(club.campaign)) == ((5_000, 4_850), [])


def test_a_battles_summary_stops_showing_them_too(club):
    club.give("organizer", AddBattle(1, 2))
    club.give("organizer", ResolveUnplayed(1, how="forfeit", absent=2))

    def summed_up():
        [figure] = (each for each in club.look().peek(Debrief, 0, 1).figures if each.label == "Treasury")
        return figure.before, figure.after

    assert summed_up() == ("4,500", "4,500")
    upgrade()
    assert (summed_up(), audit(club.campaign)) == (("4,800", "4,800"), [])


def test_so_does_importing_an_export_of_that_release(club):
    campaign = imported(exported(club)).campaign
    game = Game(campaign.ruleset, Store(campaign))

    assert (money.balance(game, 1), treasury.to_spend(game, 1)) == (4_800, 4_500)


def test_an_export_whose_trap_has_no_treasury_is_refused(club):
    def change(campaign):
        for *_, image in campaign["entries"][club.traps[0].number - 1]["changes"]:
            image.pop("funds", None)

    with pytest.raises(Refused, match="pit trap"):
        imported(forged(exported(club), change))
