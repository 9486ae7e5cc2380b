"""A phone that turns notifications on, and some news for it."""

from campaigns import jobs
from tests.aftermath.notices.subscriber import Subscriber


class Phone(Subscriber):
    def __init__(self, club, service, name):
        super().__init__(service)
        self.club, self.client = club, club.client(name)

    def do(self, action, **fields):
        headers = {"HX-Request": "true", "User-Agent": "Mozilla/5.0 (Linux; Android 10; K)"}
        return self.client.post(self.club.url("notices"), {"_action": action, **fields}, headers=headers)

    def turn_on(self, **changed):
        return self.do("add_device", **self.fields | changed)

    @property
    def page(self):
        return self.client.get(self.club.url("notices")).text


def set_a_battle(club):
    """Its pushes are queued, and not yet sent."""
    club.organizer.give("add-battle", attacker=1, defender=2)
    while job := club.campaign.jobs.due().exclude(kind="push").first():
        jobs.run(job.pk)
