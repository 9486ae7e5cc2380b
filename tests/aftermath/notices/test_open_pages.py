"""Notices make no ledger entry, and still have to reach a page that is open."""

import re
from datetime import timedelta

import pytest

from tests.queries import queries

SOON = "2031-03-27T19:30:00"


class OpenPage:
    def __init__(self, club, url):
        self.client, self.url = club.client("player"), url
        self.text = self.client.get(url).text

    def poll(self):
        known = re.search(r'"X-Version":"([^"]+)"', self.text)[1]
        response = self.client.get(self.url, headers={"X-Version": known})
        self.text = response.text or self.text
        return response


@pytest.mark.parametrize(
    ("page", "path", "body", "shown"),
    [
        (["now"], "notices/announcement/", {"text": "Bring dice."}, "Bring dice."),
        (["now"], "notices/deadline/", {"at": SOON}, "Thu 27 Mar, 19:30"),
        (["battle", 1], "battles/1/date/", {"at": SOON, "place": "Table 9"}, "Table 9"),
    ],
)
def test_the_next_poll_brings_it_and_the_one_after_is_cheap(clock, club, page, path, body, shown):
    club.organizer.give("add-battle", attacker=1, defender=2)
    page = OpenPage(club, club.url(*page))
    assert page.poll().status_code == 204

    club.organizer.put(path, **body)
    assert shown in page.poll().text
    assert page.poll().status_code == 204
    assert queries(page.poll) <= 3


def test_a_deadline_that_lapses_says_so(clock, club):
    club.organizer.put("notices/deadline/", at=SOON)
    page = OpenPage(club, club.url("now"))
    clock.now += timedelta(days=4)
    club.run_jobs()
    assert "while the server was off" in page.poll().text
