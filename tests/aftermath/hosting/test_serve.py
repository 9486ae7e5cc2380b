import socket
import sys

import pytest

from accounts.models import User
from aftermath.hosting.network import likeliest_first
from tests.platform.visitor import Visitor
from tests.processes import ROOT, run_aftermath

OWNER = {"username": "Olga", "password1": "rust and ruin"}


def test_a_new_site_gets_an_owner_who_stays_signed_in_over_a_restart(serve):
    first = serve()
    olga = Visitor(first)
    assert olga.submit(first.setup_url, **OWNER).status == 302
    assert Visitor(first, "club.example").get("/accounts/login/").status == 400
    assert first.stop() == 0
    assert first.output.endswith("Stopped.\n")
    if sys.platform != "win32":
        assert (first.data / "secret-key").stat().st_mode & 0o777 == 0o600

    second = serve("--port", str(first.port))
    assert second.setup_url is None
    assert "Olga" in olga.get("/site/").text


def test_a_phone_on_the_wifi_signs_in_over_plain_http(serve):
    server = serve("--host", "0.0.0.0")
    assert "Phones " in server.output
    phone = Visitor(server, "192.168.1.20")
    assert phone.submit(server.setup_url, **OWNER).status == 302
    page = phone.submit("/site/people/1/reset/", form_page="/site/people/1/")
    assert f"http://192.168.1.20:{server.port}/accounts/reset/1/" in page.text


def test_the_wifi_address_comes_before_virtual_ones():
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Adapter", "192.168.56.1"),
        ("eth0", "169.254.3.4"),
        ("wlan0", "10.0.0.7"),
    ]
    assert likeliest_first(interfaces) == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


def test_the_demo_keeps_to_its_own_database(serve):
    unusable = {"DATABASE_URL": "not a database", "REDIS_URL": "not a broker"}
    server = serve("--demo", program=(sys.executable, ROOT / "manage.py"), **unusable)
    assert server.setup_url is None
    assert [path.name for path in server.data.glob("*.sqlite3")] == ["demo.sqlite3"]
    visitor = Visitor(server)
    assert visitor.submit("/accounts/demo/player/", form_page="/accounts/login/").status == 302
    assert "Account: player" in visitor.get("/accounts/logout/").text


@pytest.mark.postgres
def test_serving_from_postgresql(test_database_url, serve):
    server = serve(DATABASE_URL=test_database_url)
    Visitor(server).submit(server.setup_url, **OWNER)
    assert User.objects.get().username == "Olga"
    assert not list(server.data.glob("*.sqlite3"))


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run_aftermath(tmp_path, "serve", "--port", str(port))
    assert result.returncode == 1
    assert f"Port {port} is already in use" in result.stderr
    assert "Traceback" not in result.stderr
