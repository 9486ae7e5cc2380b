import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from pytest_django.asserts import assertContains

from accounts import links, one_time
from accounts.models import User
from aftermath.api.models import Token
from tests.accounts.people import PASSWORD

pytestmark = pytest.mark.django_db


def test_the_setup_link_creates_one_owner(client):
    link = one_time.setup_path()
    assert client.post(link, {"username": "Olga", "password1": PASSWORD}).url == "/"
    assert get_user(client).is_owner
    again = Client().post(link, {"username": "Mallory", "password1": PASSWORD})
    assertContains(again, "no longer works", status_code=404)
    assert User.objects.count() == 1


def test_a_guessed_setup_link_creates_nobody(client):
    assert (
        client.post("/site/setup/guess/", {"username": "Mallory", "password1": PASSWORD}).status_code == 404
    )
    assert not User.objects.exists()


def test_only_the_owner_manages_people(client, owner, player):
    assert client.get("/site/").url.startswith("/accounts/login/")
    client.force_login(player)
    assertContains(client.get("/site/"), "owner can manage", status_code=403)
    assert client.post(f"/site/people/{owner.pk}/reset/").status_code == 403


def test_a_reset_link_works_once_and_signs_out_other_devices(client, owner, player):
    lost_phone, new_phone = Client(), Client()
    lost_phone.force_login(player)
    client.force_login(owner)
    page = client.post(f"/site/people/{player.pk}/reset/")
    assertContains(page, 'class="qr"')
    link = page.context["url"]

    assertContains(new_phone.get(link), "Piet")  # a chat app's preview does not spend it
    assertContains(new_phone.post(link, {"password": "short"}), "too short")
    assert new_phone.post(link, {"password": "ash and ember"}).url == "/"
    assert get_user(new_phone) == player
    assert get_user(lost_phone).is_anonymous
    assert Client().post(link, {"password": "another new one"}).status_code == 404
    assert get_user(new_phone).check_password("ash and ember")


def test_a_reset_lifts_the_sign_in_lock_and_revokes_tokens(client, owner, player):
    def sign_in(password):
        return Client().post("/accounts/login/", {"login": "piet", "password": password})

    for user in (owner, player):
        Token.issue(user, "Bot")
    for _ in range(5):
        sign_in("forgotten")
    assertContains(sign_in(PASSWORD), "Too many failed")

    client.post(one_time.reset_path(player), {"password": "ash and ember"})

    assert sign_in("ash and ember").url == "/"
    assert [token.user for token in Token.objects.all()] == [owner]


def test_a_reset_link_fits_one_person_and_expires(client, owner, player, settings):
    link = one_time.reset_path(player)
    for other in (owner.pk, 10**30):
        assert client.get(link.replace(f"/{player.pk}/", f"/{other}/")).status_code == 404
    settings.PASSWORD_RESET_TIMEOUT = -1
    assert client.get(link).status_code == 404


def test_a_locked_out_owner_gets_a_link_from_the_command_line(client, owner, player, capsys):
    call_command("reset_password", url="http://testserver/")
    client.post(capsys.readouterr().out.split()[-1], {"password": "ash and ember"})
    assert get_user(client) == owner
    with pytest.raises(CommandError, match="Nobody here is called 'Quinn'"):
        call_command("reset_password", "Quinn")


@pytest.mark.parametrize(
    ("host", "lan_address", "link", "reaches_phones"),
    [
        ("localhost:8000", "192.168.1.20", "http://192.168.1.20:8000/join/", True),
        ("127.0.0.1:8000", "192.168.1.20", "http://192.168.1.20:8000/join/", True),
        ("club.example", "192.168.1.20", "http://club.example/join/", True),
        ("localhost:8000", "", "http://localhost:8000/join/", False),
    ],
)
def test_links_for_phones(rf, settings, host, lan_address, link, reaches_phones):
    settings.ALLOWED_HOSTS, settings.LAN_URL = ["*"], lan_address and f"http://{lan_address}:8000"
    request = rf.get("/", headers={"host": host})
    assert links.shareable_url(request, "/join/") == link
    assert links.reaches_phones(request) == reaches_phones
