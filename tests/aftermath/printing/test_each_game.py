"""What each game's own rules put on its sheets."""

import pytest

from rules.games.underhive.post_game import wounds
from rules.games.underhive.roster import hired_guns
from rules.games.underhive.roster.holdings import members
from rules.games.wasteland.post_game import prisoners
from rules.games.wasteland.roster.presence import present
from rules.kit import battles, roster
from tests.aftermath.printing.reading import Pdf
from tests.club import Club

pytestmark = pytest.mark.django_db


def printed(club, route, key):
    return Pdf.of(club.client("player").get(club.url(route, key, "a4")))


def test_the_battle_sheet_marks_a_prisoner():
    club = Club().play_until_a_battle()
    key = battles.current(club.look(), 1)[0].key
    before = printed(club, "battle_pdf", key).count("Not fielded")
    club.arrange(lambda game: prisoners.take(game, present(game, 1)[-1], 2))
    sheet = printed(club, "battle_pdf", key)
    assert sheet.count("Not fielded") == before + 1
    assert f"Not fielded: Prisoner of {club.look().name(2)}" in sheet


def test_underhive_sheets_have_the_dice_and_mark_a_member_who_is_out():
    club = Club("underhive").play_until_a_battle()
    club.arrange(lambda game: roster.modify(game, members(game, 1)[-1], wounds.OUT_OF_IT))
    club.arrange(lambda game: hired_guns.take_on(game, 1, game.book.hired_guns["ratskin"], "Dee", ""))
    assert "Not fielded: Out of it" in printed(club, "battle_pdf", battles.current(club.look(), 1)[0].key)
    cards = printed(club, "cards_pdf", 1)
    assert cards.count("one white die, before weapons") == len(members(club.look(), 1))
    assert "Melee oooo W, with its weapons." in cards
    assert "Autogun Dice oo, graze W, fail J." in cards


def test_the_uprisings_sheet_has_a_place_for_what_its_report_asks():
    club = Club("uprising").play_until_a_battle()
    sheet = printed(club, "battle_pdf", battles.current(club.look(), 1)[0].key)
    assert "Entry points shut Mutants killed Bigguns killed" in sheet
