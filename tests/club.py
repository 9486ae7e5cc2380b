"""A campaign in the database with people in it, for tests of pages and of `play()`."""

import uuid

from django.test import Client
from django.urls import reverse

from accounts.models import User
from campaigns import jobs, membership, read_cache
from campaigns.access import Access
from campaigns.ledger import locked
from campaigns.models import Seat
from campaigns.play import Actor, play
from campaigns.simulation import DatabaseTable
from campaigns.store import Store, as_images
from rules.engine import queues
from rules.engine.game import Game
from rules.kit import battles
from rules.simulation import Simulation


def forget_read_caches():
    """As in a new process. With the clock stopped, they cannot tell a rolled-back entry from the next."""
    read_cache._slot.cache_clear()


class Club:
    """`organizer` does not play. `player` has seat 1 and `rival` seat 2. Bots can play any seat."""

    def __init__(self, ruleset="wasteland", gangs=2, seed=1):
        self.users = {name: self.user(name) for name in ("organizer", "player", "rival", "outsider")}
        self.campaign = membership.create_campaign("Dust", ruleset, self.users["organizer"], seed=seed)
        self.table = DatabaseTable(self.campaign)
        self.bots = Simulation(self.table, seed)
        self.bots.seat_bots(gangs)
        for name, seat in (("player", 1), ("rival", 2)):
            self.campaign.members.create(
                user=self.users[name], seat=Seat.objects.get(campaign=self.campaign, key=seat)
            )

    @staticmethod
    def user(name):
        known = User.objects.filter(username=name).first()
        return known or User.objects.create_user(name, starts_campaigns=True)

    def member(self, name):
        return self.campaign.members.get(user=self.users[name])

    def client(self, name):
        client = Client()
        if name != "anonymous":
            client.force_login(self.users[name])
        return client

    def access(self, name, acting_for=None):
        return Access.of(self.users[name], self.campaign.pk, acting_for)

    def url(self, name, *arguments, **query):
        return reverse(name, args=[self.campaign.pk, *arguments], query=query or None)

    def page(self, name, route, *arguments, **query):
        return self.client(name).get(self.url(route, *arguments, **query)).text

    def look(self):
        """The whole state, secrets and all."""
        self.campaign.refresh_from_db()
        return Game(self.campaign.ruleset, Store(self.campaign))

    def play_until(self, reached):
        """Bots play every seat until `reached(game)`."""
        self.campaign.refresh_from_db()
        for game in self.bots.moves():
            if reached(game):
                return self
            assert game.turn < 40, "the bots never got there"
        raise AssertionError(f"the bots are stuck: {self.bots.violations}")

    def play_until_a_battle(self, seat=1):
        return self.play_until(lambda game: any(b.status == "open" for b in battles.current(game, seat)))

    def give(self, name, command, seat=None, key=None):
        """As that person, for their own seat unless another is named. Gives the ledger entry."""
        member = self.member(name)
        actor = Actor(member, member.seat_key if seat is None else seat)
        return play(self.campaign, command, actor, key or uuid.uuid4().hex).entry

    def run_jobs(self):
        while job := self.campaign.jobs.due().first():
            jobs.run(job.pk)

    def arrange(self, change):
        """Set a scene with `change(game)`, outside any command, leaving the audit clean."""
        with locked(self.campaign) as ledger:
            game = Game(self.campaign.ruleset, ledger.store, tick=ledger.tick)
            result = change(game)
            queues.settle(game, everything=True)
            ledger.store.write(as_images(game.changes()))
            ledger.checkpoint("A scene is set.")
        return result

    def post(self, name, url, /, **fields):
        """Send a form as htmx does."""
        return self.client(name).post(url, fields, headers={"HX-Request": "true"})
