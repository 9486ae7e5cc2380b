"""Pages read a copy that follows the ledger. Whatever happens, it shows what the rows hold."""

from itertools import islice

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from campaigns import read_cache, undo
from campaigns.ledger import locked
from campaigns.read_cache import ReadCache
from campaigns.store import as_images
from rules.core.values import replace
from rules.engine.digest import digest
from rules.engine.game import Game
from rules.games import registry
from rules.kit.roster import RenameGang
from tests.club import Club


def cached(club):
    club.campaign.refresh_from_db()
    return Game(club.campaign.ruleset, ReadCache(club.campaign))


def name_shown(club):
    return cached(club).gang(1).name


@pytest.fixture
def club(db):
    return Club().play_until(lambda game: game.turn == 1)


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_it_agrees_with_the_rows_as_bots_play(db, ruleset):
    club = Club(ruleset)
    for rows in islice(club.bots.moves(), 0, 60, 4):
        assert digest(cached(club)) == digest(rows)


def test_once_it_has_read_the_rows_it_asks_only_for_new_entries(club):
    digest(cached(club))
    club.give("player", RenameGang("Rust Eaters"))
    with CaptureQueriesContext(connection) as queries:
        game = Game(club.campaign.ruleset, ReadCache(club.campaign))
        digest(game)
    assert (game.gang(1).name, len(queries)) == ("Rust Eaters", 1)


def test_a_page_that_is_being_drawn_does_not_see_later_entries(club):
    old_name, earlier = name_shown(club), cached(club)
    club.give("player", RenameGang("Rust Eaters"))
    assert (name_shown(club), earlier.gang(1).name) == ("Rust Eaters", old_name)


def test_it_follows_an_undo(club):
    old_name = name_shown(club)
    entry = club.give("player", RenameGang("Rust Eaters"))
    assert name_shown(club) == "Rust Eaters"
    undo.undo(club.campaign, club.member("player"), entry.number, "key")
    assert name_shown(club) == old_name


@pytest.mark.parametrize("instead", [[], ["Ash Wives"], ["Ash Wives", "Glass Choir"]])
def test_it_forgets_an_entry_that_the_database_has_lost_as_in_a_restore(club, instead):
    old_name = name_shown(club)
    with transaction.atomic():
        club.give("player", RenameGang("Rust Eaters"))
        assert name_shown(club) == "Rust Eaters"
        transaction.set_rollback(True)
    for name in instead:
        club.give("rival", RenameGang(name))
    assert name_shown(club) == old_name


def test_it_starts_afresh_at_a_checkpoint_which_lists_no_deletions(club):
    item = cached(club).everything(club.campaign.ruleset.kinds["item"])[0]
    club.arrange(lambda game: game.delete(item))
    assert digest(cached(club)) == digest(club.look())


def test_it_starts_afresh_when_it_is_far_behind(club, monkeypatch):
    monkeypatch.setattr(read_cache, "MOST_ENTRIES_BEHIND", 1)
    name_shown(club)
    for name in ("Ash Wives", "Glass Choir"):
        club.give("player", RenameGang(name))
    assert name_shown(club) == "Glass Choir"


def test_a_command_works_on_the_rows_whatever_the_copy_holds(club):
    gang = cached(club).gang(1)
    ReadCache(club.campaign).load("gang", None)[1].records[gang.key] = replace(gang, won=99)
    club.post("player", club.url("gang"), command="rename-gang", name="Rust Eaters")
    assert club.look().gang(1) == replace(gang, name="Rust Eaters")


def test_what_a_command_reads_after_its_writes_is_not_kept_if_it_is_rolled_back(db):
    club = Club().play_until(lambda game: game.turn == 1)
    name = club.look().name(1)
    with transaction.atomic():
        with locked(club.campaign) as ledger:
            source = ReadCache(ledger.campaign, ledger.store)
            (game := Game(club.campaign.ruleset, ledger.store)).change_gang(1, name="Never")
            ledger.store.write(as_images(game.changes()))
            assert Game(club.campaign.ruleset, source).name(1) == "Never"
        transaction.set_rollback(True)
    with (access := club.access("rival")).looking():
        assert access.game.name(1) == name
