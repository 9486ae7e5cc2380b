"""Writing, reading and keeping stories."""

import pytest
from django.urls import reverse

from aftermath.stories.models import Story
from campaigns import undo
from campaigns.models import Campaign
from rules.core.errors import Refused
from rules.core.records import Fighter
from rules.games import registry
from rules.games.punkapocalyptic.gangs import AddLine, TypedModel
from rules.games.wasteland.roster.recruiting import FoundGang, Recruit
from rules.kit import roster
from rules.kit.league import lists
from tests.aftermath.api.club import Caller, Club
from tests.aftermath.exports.files import exported, forged, imported
from tests.forms import form_at, words_of

pytestmark = pytest.mark.django_db


def read(caller):
    return [(each["about"], each["text"]) for each in caller.get("stories/")["stories"]]


def hiring():
    club = Club()
    club.give("player", FoundGang("Rust Dogs", "swat"))
    return club


def hire(club, name):
    entry = club.give("player", Recruit("cadet", name))
    return entry, roster.living(club.look(), 1, Fighter)[-1].key


@pytest.mark.parametrize("ruleset", registry.IDS)
def test_each_kind_is_written_on_its_page_and_read_by_a_rival(ruleset):
    club = Club(ruleset).play_until_a_battle()
    game, player = club.access("rival").game, club.client("player")
    key, battle = game.scan(Fighter, 1)[0].key, game.seat(1).battles[0]
    for route, home in (
        (("gang_story", 1), ("any_gang", 1)),
        (("fighter_notes", 1, key), ("fighter", 1, key)),
        (("write_up", battle, 1), ("battle", battle)),
    ):
        assert club.url(*route) in club.page("player", *home)
        sent = form_at(player, club.url(*route), _action="write").type({"text": f"*{route[0]}* <b>"}).send()
        assert sent["HX-Redirect"] == club.url(*home)
        seen = club.page("rival", *home)
        assert f"<em>{route[0]}</em> &lt;b&gt;" in seen
        assert club.url(*route) not in seen
    assert club.page("rival", "stories").count("&lt;b&gt;") == 3


def test_a_form_that_is_older_than_the_story_does_not_overwrite_it():
    club = hiring()
    form = form_at(club.client("player"), club.url("gang_story", 1), _action="write")
    club.organizer.put("gangs/1/story/", text="Newer")
    refused = form.type({"text": "Older"}).send()
    assert (refused.status_code, read(club.rival)) == (409, [("Rust Dogs", "Newer")])
    assert "Newer" in words_of(refused)


def test_one_that_is_too_long_or_garbled_is_refused_and_an_empty_one_removes_it():
    club = hiring()
    club.player.put("gangs/1/story/", text="x" * 10_000)
    for text, why in (
        ("x" * 10_001, "this has 10,001"),
        ("a\x07", "control characters"),
        ("- " * 10 + "x", "too deeply"),
    ):
        assert why in club.player.send("PUT", "gangs/1/story/", {"text": text}).json()["message"]
    club.player.put("gangs/1/story/", text=" \r\n")
    assert not Story.objects.exists()


def test_a_side_writes_up_only_a_battle_that_it_was_in():
    club = Club(gangs=3).start()
    club.organizer.give("add-battle", attacker=1, defender=3)
    battle = club.look().seat(1).battles[0]
    assert club.rival.error("PUT", f"battles/{battle}/write-ups/2/", {"text": "x"}) == (404, "not-found")


def test_undo_keeps_the_notes_for_their_writer_and_gives_them_to_no_other_fighter():
    club = hiring()
    entry, key = hire(club, "Ash")
    club.player.put(f"gangs/1/fighters/{key}/notes/", text="Hates rats.")
    undo.undo(club.campaign, club.member("organizer"), entry.reference, "undo")

    assert hire(club, "Birch")[1] == key
    assert "Hates rats" not in club.page("player", "fighter", 1, key)
    assert (read(club.player), read(club.rival)) == ([("Ash", "Hates rats.")], [])
    club.player.call("DELETE", f"stories/{Story.objects.get().handle}/")
    assert read(club.player) == []


def test_a_secret_models_notes_are_secret_and_make_no_news():
    club = Club("punkapocalyptic")
    club.give("player", lists.FoundGang("Rust Dogs", ""))
    club.give("player", AddLine(TypedModel(name="Lurker", cost=10)))
    before = club.access("rival").edition
    club.player.put(f"gangs/1/fighters/{club.look().scan(Fighter, 1)[0].key}/notes/", text="Waits.")
    assert (read(club.player), read(club.rival)) == ([("Lurker", "Waits.")], [])
    assert club.access("rival").edition == before
    assert "Waits." not in club.page("player", "chronicle")


def test_rewriting_them_on_a_secret_list_leaves_what_rivals_have_read():
    club = Club("punkapocalyptic").play_until_a_battle()
    shown = club.access("rival").game.scan(Fighter, 1)[0]
    club.player.put(f"gangs/1/fighters/{shown.key}/notes/", text="Old")
    club.play_until(lambda game: game.gang(1).status == "draft")
    first_key = club.access("rival").first_key(shown)
    copy = next(each for each in roster.living(club.look(), 1, Fighter) if each.first_key == first_key)
    assert "Old" in club.page("player", "fighter", 1, copy.key)

    for text, own in (("New", [(shown.name, "New")]), ("", [])):
        club.player.put(f"gangs/1/fighters/{copy.key}/notes/", text=text)
        assert (read(club.player), read(club.rival)) == (own, [(shown.name, "Old")])


def test_they_travel_in_an_export():
    club = hiring()
    club.player.put("gangs/1/story/", text="Żółć")
    copy = imported(content := exported(club)).campaign
    copy.members.get_or_create(user=club.users["rival"])
    assert read(Caller(copy, club.rival.token)) == [("Rust Dogs", "Żółć")]
    with pytest.raises(Refused, match="stories cannot be read"):
        imported(forged(content, lambda data: data["rows"]["stories.story"][0].update(text="x" * 10_001)))
    assert Campaign.objects.count() == 2


@pytest.mark.parametrize("remove", [True, False])
def test_deleting_an_account_offers_to_remove_its_writing_even_if_an_organizer_amended_it(remove):
    club = hiring()
    club.player.put("gangs/1/story/", text="Rude")
    club.organizer.put("gangs/1/story/", text="Polite")
    club.users["player"].set_password("rust and radiation")
    club.users["player"].save()
    client, url = club.client("player"), reverse("delete_account")
    assert "remove what I wrote: 1 story" in client.get(url).text
    assert "Polite" in club.page("rival", "any_gang", 1)
    client.post(url, {"password": "rust and radiation", **({"remove_writing": "on"} if remove else {})})
    assert ("Polite" in club.page("rival", "any_gang", 1)) is not remove
