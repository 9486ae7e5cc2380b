"""A form knows what it was drawn from."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from factions.rosters import saving
from rules.core.records import Fighter
from rules.games.wasteland.roster.recruiting import FoundGang
from rules.kit import money, roster
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.seats import OpenSecrets
from tests.aftermath.api.club import Club
from tests.forms import form_at, forms_in, words_of
from tests.rules.kit.rosters.files import PUNK, build
from tests.trade_center.scenes import at_the_build_step, visit

pytestmark = pytest.mark.django_db

SOON = timezone.now().date() + timedelta(days=3)
LINE = {"command": "add-line", "line": {"name": "Scout", "cost": 40}}


def names(game):
    return [each.name for each in roster.everyone(game, 1, Fighter)]


@pytest.fixture
def shopping():
    club = at_the_build_step()
    visit(club, 1, "armory")
    club.give("organizer", SetHousePrice("armory/pistol", 200))
    return club


def basket(club):
    return form_at(club.client("player"), club.url("town"), command="buy").type({"basket.pistol": 1})


def test_a_basket_is_never_charged_a_price_that_it_did_not_show(shopping):
    form, before = basket(shopping), money.balance(shopping.look(), 1)
    shopping.give("organizer", SetHousePrice("armory/pistol", 900))

    assert "Pistol 200 (house) → 900 (house)" in words_of(form.send()).replace(" pts", "")
    assert money.balance(shopping.look(), 1) == before
    basket(shopping).send()
    assert money.balance(shopping.look(), 1) == before - 900


def test_the_price_of_something_else_holds_nothing_up_and_a_second_tap_is_no_change(shopping):
    form, before = basket(shopping), money.balance(shopping.look(), 1)
    shopping.give("organizer", SetHousePrice("armory/shotgun", 5))
    assert form.send().status_code == 200
    shopping.give("organizer", SetHousePrice("armory/pistol", 900))
    assert form.send().status_code == 200
    assert money.balance(shopping.look(), 1) == before - 200


def test_a_recruit_is_guarded_on_the_page_and_in_the_api():
    club = Club()
    club.give("player", FoundGang("Reds", "swat"))
    cadet, other = (
        form_at(club.client("player"), club.url("gang"), profile=each) for each in ("cadet", "patrol-officer")
    )
    api = club.caller("player")
    [offer] = api.get("commands/?place=recruit")["results"]
    was = next(each.cost for each in club.look().book.factions["swat"].profiles if each.id == "cadet")
    club.give("organizer", SetHousePrice("faction:swat/cadet", was + 1))
    hire = {"command": "recruit", "profile": "cadet"}

    assert (cadet.send().status_code, other.send().status_code) == (409, 200)
    refused = api.send("POST", "commands/", hire | {"basis": offer["basis"]})
    assert (refused.status_code, refused.json()["code"]) == (409, "stale")
    assert f"Cadet: {was + 1:,}" in refused.json()["message"]
    assert (
        api.post("commands/preview/", hire | {"basis": offer["basis"]})["refusal"]
        == refused.json()["message"]
    )
    assert api.error("POST", "commands/", hire | {"basis": ["cadet"]}) == (400, "invalid")
    api.post("commands/", hire)


@pytest.mark.parametrize(
    ("page", "action", "field", "first", "second"),
    [
        ("manage", "rename", "name", "Ash", "Bone"),
        ("deadlines", "announce", "text", "Ash", "Bone"),
        ("deadlines", "deadline", "at", f"{SOON}T20:00", f"{SOON}T21:00"),
        ("deadlines", "routine", "reminder_hours", "5", "6"),
    ],
)
def test_one_organizer_does_not_overwrite_another_unseen(page, action, field, first, second):
    club = Club()
    one, other = (form_at(club.client("organizer"), club.url(page), _action=action) for _ in range(2))
    zone = {"time_zone": "UTC"} if action == "routine" else {}
    assert one.type({field: first, **zone}).send().status_code == 200
    assert f"{first} Yours would replace it: {second}" in words_of(other.type({field: second, **zone}).send())


def test_an_older_list_keeps_what_was_added_since():
    club = Club(PUNK)
    draft, client = (
        saving.create(club.users["player"], build("Name,Cost\nBoss,100", PUNK)),
        club.client("player"),
    )
    url = reverse("draft_lines", args=[draft.pk])
    older = form_at(client, url).type({"0-name": "Chief"})
    read = club.caller("player").get(f"/rosters/{draft.pk}/")
    saving.give(draft, LINE)

    checked = forms_in(older.send(_action="check"), client, url)[-1]
    reply = checked.send(_action="save")
    assert reply.status_code == 409
    assert "the roster changed while you had this open. Scout costs 40" in words_of(reply)
    rewritten = {key: read[key] for key in ("ruleset", "roster", "basis")}
    assert club.caller("player").error("PUT", f"/rosters/{draft.pk}/", rewritten) == (409, "stale")

    assert forms_in(reply, client, url)[-1].send(_action="save").status_code == 302
    draft.refresh_from_db()
    assert names(draft.open().game) == ["Chief", "Scout"]


@pytest.fixture
def league():
    club = Club(PUNK)
    club.caller("player").give("found-gang", name="Reds")
    club.draft = saving.create(club.users["player"], build("Name,Cost\nBoss,100", PUNK))
    return club


def test_a_roster_that_is_brought_in_keeps_what_was_hired_since(league):
    client, url = league.client("player"), league.url("enter_roster", draft=league.draft.pk)
    older = form_at(client, url)
    league.caller("player").post("commands/", LINE)

    reply = older.send(_action="save")
    assert (reply.status_code, names(league.look())) == (409, ["Scout"])
    forms_in(reply, client, url)[-1].send(_action="save")
    assert names(league.look()) == ["Boss", "Scout"]


@pytest.mark.parametrize("written", [[], ["Scout"]])
def test_a_playing_organizer_cannot_overwrite_a_list_that_is_hidden_from_them(league, written):
    league.campaign.members.filter(user=league.users["rival"]).update(is_organizer=True)
    for _ in written:
        league.caller("player").post("commands/", LINE)
    rival, entering = league.caller("rival"), {"command": "enter-roster", "roster": {"name": "Reds"}}

    page = words_of(league.client("rival").get(league.url("gang", **{"as": 1})))
    assert "This list is private" in page
    assert "Open this player's secrets" in page
    assert not any(untrue in page for untrue in ("Nothing here yet", "needs at least one model"))
    assert "This list is private" in rival.send("POST", "commands/?seat=1", entering).json()["message"]
    assert names(league.look()) == written

    league.give("rival", OpenSecrets(), seat=1)
    rival.post("commands/?seat=1", entering)
    assert names(league.look()) == []
