import gzip
import re

import pytest
from django.template import Context, Template, TemplateSyntaxError
from django.templatetags.static import static
from django.test import Client
from django.views.defaults import server_error
from pytest_django.asserts import assertContains

from aftermath.templatetags.ui import shapes
from tests.processes import ROOT

pytestmark = pytest.mark.django_db
GZIP = {"accept-encoding": "gzip"}


def test_healthz(client):
    response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (200, "ok")


def test_pages_are_compressed_and_forbid_inline_code(client):
    response = client.get("/accounts/login/", headers=GZIP)
    assert b"Sign in" in gzip.decompress(response.content)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_no_template_has_code_that_the_policy_would_block():
    inline = re.compile(r"""<style|\s(style|on[a-z]+|hx-on[:\w-]*)=["']|<script(?![^>]*(src=|json))""")
    downloaded = ROOT / "templates/exports/file.html"  # it is saved whole, with its styles
    templates = set((ROOT / "templates").rglob("*.html")) - {downloaded}
    assert [path.name for path in templates if inline.search(path.read_text(encoding="utf-8"))] == []


def test_the_stylesheet_is_compressed_and_kept_until_it_changes(client):
    response = client.get(static("aftermath.css"), headers=GZIP)
    assert gzip.decompress(response.getvalue()) == (ROOT / "static/aftermath.css").read_bytes()
    assert "immutable" in response["Cache-Control"]
    assert "immutable" not in client.head("/static/aftermath.css")["Cache-Control"]


def test_the_fonts_are_within_budget():
    assert 0 < sum(font.stat().st_size for font in (ROOT / "static").rglob("*.woff2")) <= 40_000


def test_error_pages_say_what_to_do(client, rf):
    assertContains(client.get("/nowhere/"), "Check the link", status_code=404)
    assertContains(client.get("/", headers={"host": "other.example"}), "AFTERMATH_HOSTS", status_code=400)
    assertContains(Client(enforce_csrf_checks=True).post("/accounts/login/"), "reload", status_code=403)
    assertContains(server_error(rf.get("/")), "try again", status_code=500)


def test_htmx_leaves_the_page_to_sign_in(client):
    headers = {"hx-request": "true", "hx-current-url": "http://testserver/c/1/"}
    response = client.get("/site/", headers=headers)
    assert response["HX-Redirect"] == "/accounts/login/?next=%2Fc%2F1%2F"


def test_icons():
    def render(source):
        return Template(source).render(Context({"name": '"><b>'}))

    assert 'aria-hidden="true"' in render('{% icon "skull" %}')
    assert 'aria-label="&quot;&gt;&lt;b&gt;"' in render('{% icon "skull" label=name %}')
    assert 'class="emblem gang-3"' in render('{% icon "emblem-3" class="gang-3" %}')
    assert len({shapes()[f"emblem-{number}"] for number in range(12)}) == 12
    with pytest.raises(TemplateSyntaxError, match="no icon 'teapot'"):
        render('{% icon "teapot" %}')
