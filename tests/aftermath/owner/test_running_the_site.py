import pytest
from django.urls import reverse

from accounts.models import User
from aftermath.notices.models import Webhook
from campaigns.audit import audit
from rules.games.wasteland.map import orders

NEW = {"name": "Mine", "ruleset": "wasteland"}


def to_person(club, name, action, **fields):
    url = reverse("site_person", args=[club.users[name].pk])
    return club.client("owner").post(url, {"_action": action, **fields})


def to_campaign(club, action, **fields):
    return club.client("owner").post(club.url("site_campaign"), {"_action": action, **fields})


def organizers(club):
    return [str(member) for member in club.campaign.members.filter(is_organizer=True)]


def test_one_page_finds_every_campaign_and_account(club, django_assert_max_num_queries):
    for number in range(30):
        User.objects.create_user(f"Émile {number}")
    owner = club.client("owner")

    def listed(**query):
        with django_assert_max_num_queries(8):
            shown = owner.get(reverse("site"), query).context
        return [each.name for each in shown["campaigns"]], [each.username for each in shown["people"]]

    assert listed(q="RIV") == (["Dust"], ["rival"])
    assert listed(q="émile 7") == ([], ["Émile 7"])
    assert sorted(listed()[1] + listed(people=2)[1]) == sorted(user.username for user in User.objects.all())
    assert listed(q="\0", people="x") == listed()


class TestStartingCampaigns:
    @staticmethod
    def statuses(club):
        browser, exported = club.client("player"), club.organizer.send("POST", "export/").getvalue()
        return [
            browser.post(reverse("new_campaign"), NEW).status_code,
            browser.get(reverse("import_campaign")).status_code,
            club.player.send("POST", "/campaigns/", NEW).status_code,
            club.player.send("POST", "/campaigns/import/", exported).status_code,
            "campaigns/new/" in browser.get(reverse("home")).text,
        ]

    def test_a_new_account_may_not(self, db):
        assert not User.objects.create_user("Stranger").may_start_campaigns

    def test_the_owner_takes_the_right_and_grants_it(self, club):
        to_person(club, "player", "forbid_starting")
        assert self.statuses(club) == [403, 403, 403, 403, False]
        to_person(club, "player", "allow_starting")
        assert self.statuses(club) == [302, 200, 201, 201, True]

    def test_a_setting_gives_it_to_all(self, club, settings):
        to_person(club, "player", "forbid_starting")
        settings.ANYONE_STARTS_CAMPAIGNS = True
        assert self.statuses(club) == [302, 200, 201, 201, True]


def test_the_owner_looks_inside_and_sees_no_secret(club):
    block = next(key for key in orders.within_reach(club.look(), 1) if not orders.occupant(club.look(), key))
    club.give("player", orders.GiveOrder("explore", block))
    page = club.client("owner").get(club.url("site_look")).text
    assert "gives its order" in page
    assert f"order: Explore {block}" not in page
    assert club.campaign.invite_token not in page


@pytest.mark.parametrize(("ticked", "left"), [({"alone": "on"}, ["Olga"]), ({}, ["organizer", "Olga"])])
def test_a_campaign_is_handed_over_in_front_of_everyone(club, ticked, left):
    assert to_campaign(club, "hand_over", to="nobody").status_code == 422
    to_campaign(club, "hand_over", to=club.users["owner"].pk, **ticked)
    assert organizers(club) == left
    assert "takes the campaign on" in club.client("rival").get(club.url("log")).text


def test_a_suspended_campaign_is_shut_until_the_owner_says(club):
    to_campaign(club, "suspend")
    assert club.organizer.error("GET", "") == (404, "not-found")
    assert "Suspended by the site" in club.client("player").get("/").text
    to_campaign(club, "lift")
    assert club.organizer.get("")["name"] == "Dust"


def test_what_the_owner_deletes_only_the_owner_brings_back(club):
    assert "To confirm" in to_campaign(club, "delete", confirm="Rust").text
    to_campaign(club, "delete", confirm="Dust")
    assert club.client("organizer").post(club.url("bring_back")).status_code == 404
    assert "Bring it back" in club.client("owner").get(club.url("site_campaign")).text
    to_campaign(club, "bring_back")
    assert club.organizer.get("")["name"] == "Dust"


def test_a_suspended_account_has_no_way_in(club):
    browser = club.client("organizer")
    club.organizer.post("webhooks/", {"url": "https://league.example/"})
    calendar = club.organizer.call("PATCH", "notices/subscription/", {"calendar": True})["calendar"]
    to_person(club, "organizer", "suspend")
    assert browser.get(club.url("log")).status_code == 302
    assert club.organizer.error("GET", "") == (401, "unauthenticated")
    assert browser.get(calendar).status_code == 404
    assert not Webhook.objects.get().active
    to_person(club, "organizer", "lift")
    assert club.organizer.get("")["organizer"]


def test_a_deleted_account_leaves_its_campaign_to_another(club):
    assert "To confirm" in to_person(club, "organizer", "delete", confirm="x").text
    assert to_person(club, "organizer", "delete", confirm="organizer").url == reverse("site")
    assert not User.objects.filter(username="organizer")
    assert (organizers(club), audit(club.campaign)) == (["player"], [])


def test_the_site_is_handed_over_and_never_left_without_an_owner(club):
    for action in ("suspend", "delete", "stand_down"):
        assert to_person(club, "owner", action, confirm="Olga").status_code == 422
    to_person(club, "player", "make_owner", heir="player")
    assert to_person(club, "owner", "stand_down").url == "/"
    assert [club.client(name).get("/site/").status_code for name in ("owner", "player")] == [403, 200]
