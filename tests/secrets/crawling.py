"""Every address of one campaign, found from the URL configuration, so that no new route is missed."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver

from aftermath.exports.pages import DOWNLOADS
from tests.aftermath.printing.reading import Pdf

_PARAMETER = re.compile(r"<\w+:(\w+)>")
_OF_A_CAMPAIGN = re.compile(r"(api/v1/)?(campaigns/<|watch/|calendar/)")
_NEW_EACH_TIME = re.compile(r'(name="(?:_nonce|csrfmiddlewaretoken)" value="|X-CSRFToken": ?")[^"]+')


def _routes(patterns, start=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, start + str(each.pattern))
        else:
            yield start + str(each.pattern)


def addresses(campaign, /, **values):
    """With each of the `values` for a parameter of that name. Seat 1 and battle 1 are the ones looked at."""
    values = {
        "campaign": [campaign.pk],
        "token": [campaign.spectator_token],
        "link": [campaign.spectator_token],
        "size": ["a4"],
        "name": DOWNLOADS,
        **{name: [1] for name in ("seat", "owner", "battle", "key", "number", "entry")},
        **values,
    }
    for route in filter(_OF_A_CAMPAIGN.match, _routes(get_resolver().url_patterns)):
        names, form = _PARAMETER.findall(route), _PARAMETER.sub("{}", route)
        for chosen in product(*(values.get(name, [0]) for name in names)):
            yield "/" + form.format(*chosen)


def reading(response):
    """All that a reply tells its reader, in lines."""
    is_pdf = response.get("Content-Type") == "application/pdf"
    text = (
        "\n".join(Pdf.of(response).pages)
        if is_pdf
        else _NEW_EACH_TIME.sub(r"\1", response.getvalue().decode())
    )
    headers = [response.get(name, "") for name in ("Location", "Content-Disposition")]
    return [str(response.status_code), *headers, *text.replace('},{"', '},\n{"').splitlines()]
