"""A page's forms, read and sent as a browser would."""

import html
import re
from html.parser import HTMLParser

from django.test import Client

_UNSENT = ("radio", "checkbox", "file")  # until they are filled in


class Form:
    """`values` are lists by name. They start as the page drew them."""

    def __init__(self, client, url, by_htmx):
        self.client, self.url, self.by_htmx = client, url, by_htmx
        self.values = {}
        self.typed = {}

    def __getitem__(self, name):
        return ",".join({**self.values, **self.typed}.get(name, []))

    def type(self, values):
        self.typed |= {name: [str(value)] for name, value in values.items()}
        return self

    def send(self, **more):
        headers = {"HX-Request": "true"} if self.by_htmx else {}
        return self.client.post(self.url, {**self.values, **self.typed, **more}, headers=headers)


class _Reader(HTMLParser):
    def __init__(self, client, url):
        super().__init__()
        self.client, self.url = client, url
        self.forms, self.open = [], None

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag == "form":
            self.forms.append(Form(self.client, has.get("action") or self.url, "hx-post" in has))
        elif tag in ("select", "textarea"):
            self.open = has.get("name")
        elif tag == "option" and self.open and ("selected" in has or self.open not in self.forms[-1].values):
            self.forms[-1].values[self.open] = [has.get("value") or ""]
        elif tag == "input" and "name" in has and ("checked" in has or has.get("type") not in _UNSENT):
            self.forms[-1].values.setdefault(has["name"], []).append(has.get("value") or "")

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def forms_in(response, client: Client, url):
    reader = _Reader(client, url)
    reader.feed(response.text)
    return reader.forms


def form_at(client, url, **having):
    """The first form on that page with these values, or None."""
    forms = forms_in(client.get(url), client, url)
    own = (form for form in forms if form.url != "/accounts/logout/")
    return next(
        (form for form in own if all(form[name] == str(value) for name, value in having.items())), None
    )


def words_of(response):
    """The text of a reply, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())
