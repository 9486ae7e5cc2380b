"""The careless club again, through `play()` and the real undo, with the audit after every input."""

import uuid
from dataclasses import dataclass

import pytest

from campaigns import undo
from campaigns.audit import audit
from campaigns.models import Entry
from rules.games.registry import IDS
from tests.club import Club
from tests.rules.careless import campaign


@dataclass
class Played:
    pk: int

    @property
    def undone(self):
        return Entry.objects.filter(pk=self.pk, undone_by__isnull=False).exists()


class SavedTable:
    def __init__(self, ruleset_id, seed):
        self.club = Club(ruleset_id, gangs=2, seed=seed)
        self.look, self.entries = self.club.look, self.club.campaign.entries

    @property
    def ledger(self):
        return [Played(pk) for pk in self.entries.order_by("number").values_list("pk", flat=True)]

    def play(self, command, seat=0):
        return self.club.table.play(command, seat)

    def undoable(self):
        possible = self.entries.filter(undone_by=None).exclude(undo_by=Entry.Undo.NEVER)
        return list(possible.defer("changes").order_by("number"))

    def undo(self, entry):
        chain = undo.Chain(self.club.access("organizer"), entry)
        assert all(loss.what for loss in chain.losses())
        organizer = self.club.member("organizer")
        undo.undo(self.club.campaign, organizer, entry.reference, uuid.uuid4().hex, previewed=chain.through)
        self.club.run_jobs()

    def audit(self):
        return audit(self.club.campaign)


@pytest.mark.parametrize("ruleset_id", IDS)
def test_the_audit_holds_after_every_input_of_a_careless_club(db, ruleset_id):
    club = campaign(SavedTable(ruleset_id, 5), 5, rounds=24)

    assert club.happened["undo"]
    assert club.game.state.phase == "ended"
