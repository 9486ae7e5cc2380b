"""The club of the page tests, with API clients for its people."""

import json
from random import Random

from django.test import Client

from aftermath.api.models import Token
from campaigns import jobs
from rules.core.records import ENDED
from rules.core.values import plain
from rules.kit import bots
from tests import club


class Caller:
    """Paths that start with a slash are under /api/v1; others are under the campaign."""

    def __init__(self, campaign, token=None):
        self.campaign, self.token = campaign, token
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.client = Client(enforce_csrf_checks=True, headers=headers)

    def send(self, method, path, body=None, **headers):
        url = f"/api/v1{path}" if path.startswith("/") else f"/api/v1/campaigns/{self.campaign.pk}/{path}"
        data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body)
        return self.client.generic(method, url, data, "application/json", headers=headers)

    def call(self, method, path, body=None, **headers):
        response = self.send(method, path, body, **headers)
        assert response.status_code < 300, (method, path, body, response.content)
        return response.json() if response.content else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, body=None, **headers):
        return self.call("POST", path, body, **headers)

    def put(self, path, **body):
        return self.call("PUT", path, body)

    def give(self, command, /, **arguments):
        return self.post("commands/", {"command": command, **arguments})

    def error(self, method, path, body=None, **headers):
        """The status and code of a request that must fail."""
        response = self.send(method, path, body, **headers)
        assert response.json().keys() == {"code", "message", "field"}, response.content
        return response.status_code, response.json()["code"]


class Club(club.Club):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.organizer, self.player, self.rival, self.outsider = map(self.caller, self.users)
        self.anonymous = Caller(self.campaign)

    def caller(self, name, *, writes=True, only=None):
        return Caller(self.campaign, Token.issue(self.users[name], "Test", writes=writes, campaign=only))

    @property
    def version(self):
        self.campaign.refresh_from_db()
        return self.campaign.version

    def start(self):
        """To the opening of turn 1."""
        return self.play_until(lambda game: game.turn == 1)

    def play_through_the_api(self, reached, after_each=lambda caller, command: None):
        """Bots choose for the organizer and two players, who send it with their own tokens."""
        chance, moved = Random(1), True
        while moved:
            moved = False
            for seat, caller in enumerate((self.organizer, self.player, self.rival)):
                game = self.look()
                if reached(game) or game.state.phase == ENDED:
                    return
                if command := bots.next_command(game, seat, chance):
                    caller.post("commands/", plain(command))
                    for job in self.campaign.jobs.due():
                        jobs.run(job.pk)
                    after_each(caller, plain(command))
                    moved = True
            moved = moved or self.campaign.jobs.due().exists()
            self.run_jobs()
        raise AssertionError("the bots are stuck")
