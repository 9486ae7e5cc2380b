"""What people are told, in the shape in which a webhook receives it."""

from datetime import datetime
from typing import Literal

from rules.core.values import Value

Event = Literal[
    "turn-opened",
    "your-move",
    "battle-set",
    "battle-dated",
    "result",
    "fighter-died",
    "fighter-advanced",
    "deadline-near",
    "announcement",
    "campaign-ended",
]

EVENTS: dict[Event, str] = {
    "turn-opened": "A turn opens",
    "your-move": "It is somebody's move",
    "battle-set": "A battle is set",
    "battle-dated": "A battle gets a date",
    "result": "A result is settled",
    "fighter-died": "A fighter dies",
    "fighter-advanced": "A fighter advances",
    "deadline-near": "A deadline is near",
    "announcement": "An announcement is pinned",
    "campaign-ended": "The campaign ends",
}

CALLS: set[Event] = {"your-move", "deadline-near"}  # their seats are waited for, and are pinged


class NoticeData(Value, frozen=True):
    """`seats` are those that it concerns, 0 being the organizers. `entry` is its ledger entry, if any."""

    campaign: int
    campaign_name: str
    url: str
    text: str
    seats: tuple[int, ...]
    entry: int | None


class Notice(Value, frozen=True):
    type: Event | Literal["test"]
    timestamp: datetime
    data: NoticeData
