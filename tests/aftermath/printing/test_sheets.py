"""Sheets of real campaigns, as members download them."""

import pytest

from rules.core.values import replace
from rules.games import registry
from rules.games.punkapocalyptic.records import Bullets, Model
from rules.kit import battles, roster
from scenarios.tracker.tables import briefing_for
from tests.aftermath.api.club import Club
from tests.aftermath.printing.reading import POINTS, Pdf


def download(club, name, *arguments, by="player", **query):
    return Pdf.of(club.client(by).get(club.url(name, *arguments, **query)))


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_every_game_prints_what_its_pages_show(db, ruleset):
    club = Club(ruleset).play_until_a_battle()
    access = club.access("player")
    game, [battle, *_] = access.game, battles.current(access.game, 1)
    sheet, briefing, board = (
        game.ruleset.sheet(game, 1),
        briefing_for(access, battle.key),
        game.ruleset.board(game),
    )
    assert sheet.cards
    for size, points in POINTS.items():
        listed, cards = (download(club, name, 1, size) for name in ("roster_pdf", "cards_pdf"))
        fight = download(club, "battle_pdf", battle.key, size)
        for pdf in (listed, cards, fight):
            assert pdf.sizes == {points}
            assert "□" not in pdf, "the game's own words need a letter that the font lacks"
            assert all(name in pdf for name in (game.name(1), *(card.name for card in sheet.cards)))
        for card in sheet.cards:
            notes = [*card.gear, *(note for section in card.sections for note in section.notes)]
            wanted = [
                card.value,
                *(stat.value for stat in card.stats),
                *(note.name + note.text for note in notes),
            ]
            assert [text for text in wanted if text not in cards] == []
            assert [note for note in notes if note.name not in listed or note.text not in listed] == []
        assert all(figure.value in listed for figure in sheet.figures)
        said = [briefing.summary, *(note.name for section in briefing.sections for note in section.notes)]
        assert [text for text in said if text not in fight] == []
        if board:
            drawn = download(club, "map_pdf", size)
            assert drawn.sizes == {points}
            assert all(text in drawn for text in (game.name(1), game.name(2), *(t.name for t in board.tiles)))
        else:
            assert club.client("player").get(club.url("map_pdf", size)).status_code == 404
    for page in (club.url("print"), club.url("print_gang", 1)):
        assert club.url("cards_pdf", 1, "letter") in club.client("player").get(page).text


def test_a_rival_prints_no_secrets(db):
    club = Club("punkapocalyptic").play_until_a_battle()

    def hide(game):
        lurker, gunner, *_ = roster.everyone(game, 1, Model)
        game.put(replace(lurker, name="Lurker", deploys_late=True, in_view=False))
        game.put(replace(gunner, bullets=Bullets(17, 170), deploys_late=False, in_view=True))
        return battles.current(game, 1)[0].key

    battle = club.arrange(hide)
    club.campaign.members.filter(user=club.users["rival"]).update(is_organizer=True)
    for name, key in (("roster_pdf", 1), ("cards_pdf", 1), ("battle_pdf", battle)):
        own = download(club, name, key, "a4")
        assert "Lurker" in own
        assert name == "battle_pdf" or "17 bullets" in own
        for query in ({}, {"as": 1}):
            theirs = download(club, name, key, "a4", by="rival", **query)
            assert "Lurker" not in theirs
            assert "17 bullets" not in theirs
    assert "Lurker" not in club.client("rival").get(club.url("print_gang", 1)).text
    assert "Lurker" not in Pdf.of(club.rival.send("GET", "gangs/1/cards/"))


def test_a_name_goes_whole_into_the_file_and_safely_into_its_header(db):
    club = Club().start()
    club.player.give("rename-gang", name='Żółć "<i>"; Ψ/Щ')
    response = club.client("player").get(club.url("roster_pdf", 1, "a4"))
    assert 'Żółć "<i>"; Ψ/Щ' in Pdf.of(response)
    assert response["Content-Disposition"] == (
        "inline; filename*=utf-8''%C5%BC%C3%B3%C5%82%C4%87-i-%CF%88%D1%89-roster.pdf"
    )
    assert "no-store" in response["Cache-Control"]


def test_the_page_warns_of_letters_that_the_pdfs_lack(db):
    club = Club().start()
    for name, warned in (("Żółć", False), ("赤い犬", True)):
        club.player.give("rename-gang", name=name)
        page = club.client("player").get(club.url("print_gang", 1)).text
        assert name in page
        assert ("show others as □" in page) == warned


def test_before_anything_exists(db):
    club = Club()
    client = club.client("player")
    assert "nothing to print" in client.get(club.url("print")).text
    for url in (
        club.url("print_gang", 1),
        club.url("roster_pdf", 1, "a4"),
        club.url("cards_pdf", 10**30, "a4"),
        club.url("battle_pdf", 10**30, "a4"),
        club.url("map_pdf", "a4"),
    ):
        assert client.get(url).status_code == 404
    club.play_until(lambda game: game.peek_gang(1))
    assert all(
        "Nobody is on this roster" in download(club, name, 1, "a4") for name in ("roster_pdf", "cards_pdf")
    )


def test_the_api_takes_a_paper_size_and_knows_an_unchanged_sheet(db):
    club = Club().start()
    response = club.player.send("GET", "gangs/1/roster-sheet/")
    assert Pdf.of(response).sizes == {POINTS["a4"]}
    assert Pdf.of(club.player.send("GET", "map/sheet/?paper=letter")).sizes == {POINTS["letter"]}
    assert club.player.send("GET", "gangs/1/roster-sheet/", If_None_Match=response["ETag"]).status_code == 304
    assert club.player.error("GET", "gangs/1/cards/?paper=a3")[1] == "invalid"
    assert club.player.error("GET", "battles/9/sheet/") == (404, "not-found")
