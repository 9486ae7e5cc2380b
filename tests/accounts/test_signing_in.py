import pytest
from django.contrib.auth import get_user
from pytest_django.asserts import assertContains, assertNotContains, assertTemplateUsed

from accounts.models import User
from campaigns.membership import create_campaign
from campaigns.models import Campaign
from campaigns.pages.joining import invite_path
from tests.accounts.people import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def campaign():
    return create_campaign("Dust", "wasteland", None)


@pytest.fixture
def invited(client, campaign):
    client.get(invite_path(campaign))
    return client


def sign_up(client, name, password=PASSWORD):
    return client.post("/accounts/signup/?next=/join/x/", {"username": name, "password1": password})


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"login": name, "password": password})


def test_sign_up_is_closed_without_an_invite(client):
    assertContains(sign_up(client, "Mallory"), "By invitation only")
    assertNotContains(client.get("/accounts/login/"), "/accounts/signup/")
    assert not User.objects.exists()


@pytest.mark.parametrize("change", [{"invite_token": "replaced"}, {"archived": True}, {"suspended": True}])
def test_an_invite_that_has_ended_stops_working_in_a_browser_that_had_opened_it(invited, change):
    Campaign.objects.update(**change)
    assertContains(sign_up(invited, "Mallory"), "By invitation only")
    assert not User.objects.exists()


def test_an_invite_makes_no_more_accounts_than_a_campaign_has_seats(invited, campaign):
    for number in range(99):
        User.objects.create(username=str(number), invite=campaign.invite_token)
    assert sign_up(invited, "The hundredth").status_code == 302
    invited.post("/accounts/logout/")
    invited.get(invite_path(campaign))
    assertContains(sign_up(invited, "One more"), "By invitation only")


@pytest.mark.parametrize(("name", "other"), [("Émile", "émile"), ("Иван", "ИВАН"), ("Straße", "STRASSE")])
def test_a_name_is_the_same_in_any_case(invited, name, other):
    user = User.objects.create_user(name, PASSWORD)
    assertContains(sign_up(invited, other), "already has that name")
    assert sign_in(invited, other).url == "/"
    assert get_user(invited) == user


def test_the_sign_in_page_offers_the_invited_an_account(invited):
    assertContains(invited.get("/accounts/login/?next=/join/x/"), "/accounts/signup/?next=%2Fjoin%2Fx%2F")


@pytest.mark.parametrize(
    "name",
    ["Mad Max", "Łucja", "Иван", "山田", "हिन्दी", "น้ำ", "علی\u200cرضا", "Zoe\u0308", "a@b.cd", "<b>'\""],
)
def test_a_name_in_any_script_signs_up_and_in(invited, name, mailoutbox):
    assert sign_up(invited, name).url == "/join/x/"
    user = User.objects.get()
    assert not user.is_owner
    invited.post("/accounts/logout/")
    assert get_user(invited).is_anonymous
    assert sign_in(invited, name).url == "/"
    assert get_user(invited) == user
    assert not mailoutbox


@pytest.mark.parametrize(
    ("name", "password", "complaint"),
    [
        ("PIET", PASSWORD, "already has that name"),
        ("Ｐｉｅｔ", PASSWORD, "already has that name"),
        ("a\x00b", PASSWORD, "Null characters"),
        ("a\u202eb", PASSWORD, "invisible or control"),
        ("\u200d", PASSWORD, "invisible or control"),
        ("x" * 41, PASSWORD, "at most 40"),
        ("㍿" * 11, PASSWORD, "at most 40"),  # each is four letters once normalised
        ("Quinn", "short", "too short"),
        ("Quinn", "password", "too common"),
    ],
)
def test_a_bad_sign_up_names_its_cause(invited, player, name, password, complaint):
    assertContains(sign_up(invited, name, password), complaint)
    assert User.objects.count() == 1


def test_a_wrong_password_is_refused_and_the_name_kept(client, player):
    response = sign_in(client, "Piet", "wrong")
    assertContains(response, "do not match")
    assertContains(response, 'value="Piet"')
    assert get_user(client).is_anonymous


def test_guessing_is_cut_short(client, player):
    for _ in range(5):
        sign_in(client, "Piet", "wrong")
    assertContains(sign_in(client, "Piet"), "Too many failed")


def test_a_closed_account_cannot_sign_in(client, player):
    User.objects.update(is_active=False)
    assertContains(client.get(sign_in(client, "Piet").url), "Account suspended")
    assert get_user(client).is_anonymous


def test_changing_a_password(client, player):
    client.force_login(player)
    form = {"oldpassword": PASSWORD, "password1": "ash and ember", "password2": "ash and ember"}
    assert client.post("/accounts/password/", form).url == "/"
    assert get_user(client).check_password("ash and ember")


def test_an_account_with_no_password_is_told_so(client):
    client.force_login(User.objects.create_user("player"))
    assertContains(client.get("/accounts/password/", follow=True), "no password to change")


def test_the_sign_out_page_is_ours(client, player):
    client.force_login(player)
    assertTemplateUsed(client.get("/accounts/logout/"), "account/page.html")


def test_one_click_sign_in_is_for_the_demo_alone(client, settings, owner):
    organizer = User.objects.create_user("organizer")
    assertNotContains(client.get("/accounts/login/"), "/accounts/demo/")
    assert client.post("/accounts/demo/organizer/").status_code == 404

    settings.DEMO = True
    assertContains(client.get("/accounts/login/"), "/accounts/demo/organizer/")
    assert client.post("/accounts/demo/Olga/").status_code == 404
    assert client.post("/accounts/demo/organizer/", {"next": "//elsewhere.example/"}).url == "/"
    assert client.post("/accounts/demo/organizer/", {"next": "/c/1/"}).url == "/c/1/"
    assert get_user(client) == organizer
