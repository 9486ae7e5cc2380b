"""The chronicle and its book, with what players wrote and photographed."""

import pytest

from aftermath.chronicle import pages, pictures
from aftermath.chronicle.models import ClosingScene
from aftermath.chronicle.telling import chronicle
from rules.core.records import Battle, Fighter
from rules.games import registry
from rules.kit.ending import EndCampaign
from rules.kit.roster import RenameGang
from rules.kit.unplayed import ResolveUnplayed
from tests.aftermath.api.club import Club
from tests.aftermath.photos.pictures import add
from tests.aftermath.printing.reading import POINTS, Pdf

pytestmark = pytest.mark.django_db

AWKWARD = """# <b>Żółć

3. one
   - *two* **&amp; `<i>`**

> [x](https://a.example)

---
```
</para>
```
-

日本 """


def told(ruleset):
    club = Club(ruleset).play_until(
        lambda game: any(each.status == "settled" for each in game.everything(Battle))
    )
    club.play_until(lambda game: not any(game.seat(seat).battles for seat in (1, 2)))
    battle = next(each.key for each in club.look().everything(Battle) if each.status == "settled")
    public = club.access("rival").game.scan(Fighter, 1)
    key = max(public, key=lambda each: each.gang).key
    club.player.put("gangs/1/story/", text="We came for the *water*.")
    club.player.put(f"gangs/1/fighters/{key}/notes/", text="Hates rats.")
    club.player.put(f"battles/{battle}/write-ups/1/", text="We were robbed.")
    club.rival.put(f"battles/{battle}/write-ups/2/", text=AWKWARD + "W" * 5000)
    club.photos = [
        add(club, "player", seat=1),
        add(club, "player", seat=1, key=key),
        add(club, "rival", battle=battle),
    ]
    return club


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_the_page_the_file_and_the_book_weave_them_in(ruleset):
    club = told(ruleset)
    club.give("organizer", EndCampaign())
    page, file = club.page("rival", "chronicle"), club.page("rival", "data_file", "chronicle.html")
    book = Pdf.of(club.client("rival").get(club.url("book", "letter")))
    for text in ("We came for the", "Hates rats.", "We were robbed.", "Żółć"):
        assert (text in page, text in file, text in book) == (True, True, True)
    assert all(digest in page for digest in club.photos)
    assert file.count('src="data:image/jpeg') >= 3
    assert sum(len(each.images) for each in book.reader.pages) >= 3
    for text in ("<b>Żółć", "3. one", "& <i>", "</para>", "CHAMPION", "unofficial"):
        assert text in book
    assert book.sizes == {POINTS["letter"]}


def test_a_campaign_that_has_not_begun_has_a_book_too():
    club = Club()
    assert "Dust" in Pdf.of(club.client("player").get(club.url("book", "a4")))


def test_past_the_limit_each_subject_keeps_its_first_photo(monkeypatch):
    club = told("underhive")
    add(club, "player", "blue", seat=1)
    newest = add(club, "player", "green", seat=1)
    monkeypatch.setattr(pictures, "MOST_PREVIEWS", 2)
    held = pictures.pictures_of(club.campaign, chronicle(club.access("rival").campaign))
    assert held.previews.keys() == {newest, club.photos[2]}


def test_scenes_that_were_not_kept_are_worked_out_alike_and_then_kept(django_capture_on_commit_callbacks):
    club = Club().play_until(lambda game: game.turn == 2)
    first_name = club.look().name(1)
    club.give("player", RenameGang("Later"))
    club.play_until(lambda game: game.turn == 4).look()
    kept = chronicle(club.campaign)
    assert [turn.gangs[0].name for turn in kept.turns] == [first_name, "Later", "Later", "Later"]

    assert ClosingScene.objects.all().delete()[0] == 3
    with django_capture_on_commit_callbacks(execute=True):
        assert chronicle(club.campaign) == kept
    assert ClosingScene.objects.count() == 3


def test_a_long_one_is_read_a_page_at_a_time(monkeypatch):
    monkeypatch.setattr(pages, "TURNS_A_PAGE", 2)
    club = Club("underhive").play_until(lambda game: game.turn == 3)
    first, second = (club.page("player", "chronicle", page=number) for number in (1, 2))
    assert [f'id="turn-{number}"' in first for number in (1, 2, 3)] == [True, True, False]
    assert ("Read on" in first, 'id="turn-3"' in second, "Read on" in second) == (True, True, False)


def test_a_battle_that_outlasts_its_round_says_so_and_is_told_before_it_is_settled():
    club = Club("mordheim", gangs=4).play_until(lambda game: game.turn == 1).play_until_a_battle()
    key = club.look().seat(1).battles[0]
    club.player.put(f"battles/{key}/write-ups/1/", text="Half time.")
    club.organizer.give("close-round")

    def fought():
        return next(
            each for each in chronicle(club.access("rival").campaign).turns[0].battles if each.key == key
        )

    assert (fought().outcome, fought().settled, fought().write_ups[0].text) == (
        "Not settled yet.",
        False,
        "Half time.",
    )
    club.give("organizer", ResolveUnplayed(key, how="forfeit", absent=1))
    assert (fought().settled, fought().late) == (True, True)
