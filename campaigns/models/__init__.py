from campaigns.games.editor.models import GameDraft, Trial
from campaigns.models.attachments import Attachment
from campaigns.models.campaigns import Campaign, Member
from campaigns.models.games import Edition, UploadedGame
from campaigns.models.jobs import Job
from campaigns.models.ledger import Entry, Mention, Turn
from campaigns.models.records import Block, OwnedRow, Queue, RecordRow, Seat, State

__all__ = [
    "Attachment",
    "Block",
    "Campaign",
    "Edition",
    "Entry",
    "GameDraft",
    "Job",
    "Member",
    "Mention",
    "OwnedRow",
    "Queue",
    "RecordRow",
    "Seat",
    "State",
    "Trial",
    "Turn",
    "UploadedGame",
]
