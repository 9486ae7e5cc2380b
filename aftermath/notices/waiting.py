from campaigns.access import Access
from rules.core.values import Value
from rules.engine import queues
from rules.engine.secrets import VEILED
from rules.kit import turns


class Holdup(Value, frozen=True):
    """Whom the campaign is waiting for. Seat 0 is the organizer."""

    seat: int
    what: str


def waiting_for(access: Access) -> list[Holdup]:
    """What a rival is being asked can give its order away, so that is told only to those who know."""
    asked = {queue.seat for queue in queues.open_prompts(access.game)}
    return [
        Holdup(seat, VEILED if seat in asked and not access.viewer.knows(seat) else what)
        for seat, what in turns.holdups(access.game)
    ]
