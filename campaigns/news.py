"""Whether a page is out of date. Each entry is counted under whom it is news to, on the campaign's row."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from typing import NamedTuple

import msgspec
from django.utils.crypto import salted_hmac

from campaigns.models import Campaign
from campaigns.store import ImageChange
from rules.core.records import GANG_SCOPES, Battle, Queue, Record, Seat, State
from rules.engine.secrets import Viewer, shown

TABLE = "table"  # what any page may show, such as the turn, the map and the gangs' names
PLAY = "play"  # other gangs' battles, and who is busy or done
QUESTIONS = "questions"  # what each gang is being asked
NARROWEST_FIRST = TABLE, PLAY, QUESTIONS
EVERYTHING = "everything"
SECRETS = "secrets"  # everything, and every private entry


def topics_of(
    changes: Iterable[ImageChange], seats: Iterable[int], kinds: Mapping[str, type[Record]]
) -> set[str]:
    """For a public entry: the `seats` that it is about, and what it changed that everyone can see."""
    topics = set(map(str, seats))
    for change in changes:
        shape = kinds[change["kind"]]
        images = change["before"], change["after"]
        topics.update(_topics(*(msgspec.convert(image, shape) if image else None for image in images)))
    return topics if changes else {TABLE}


def _topics(before: Record | None, after: Record | None) -> Iterator[str]:
    yield from (str(each.keeper) for each in (before, after) if each and each.keeper)
    before, after = (each and shown(each, Viewer()) for each in (before, after))
    yield from (str(seat) for each in (before, after) if isinstance(each, Battle) for seat in each.seats)
    if (before and before.outward) != (after and after.outward):
        yield PLAY if _is_in_the_course_of_play(before, after) else TABLE
    elif before != after and isinstance(after, Queue):
        yield QUESTIONS


def _is_in_the_course_of_play(before: Record | None, after: Record | None) -> bool:
    match before, after:
        case Seat(), Seat():
            return (before.presence, before.gang) == (after.presence, after.gang)
        case State(), State():
            return before.scope not in after.scopes_changed(before)
    record = after or before
    return isinstance(record, Battle) or (isinstance(record, Queue) and record.key.startswith(GANG_SCOPES))


class Watch(NamedTuple):
    """What a page rests on: its viewer's own seat, if any, and one topic with all that are narrower."""

    seat: int
    topic: str

    def count(self, campaign: Campaign) -> int:
        """It goes up with any news, and not for a rival's secret."""
        if self.topic == SECRETS:
            return campaign.version + campaign.touches
        own = int(campaign.private_entries.get(str(self.seat), 0)) + campaign.touches
        if self.topic == EVERYTHING:
            return campaign.public_version + own
        topics = (*takewhile(self.topic.__ne__, NARROWEST_FIRST), self.topic, str(self.seat))
        return own + sum(int(campaign.topics.get(each, 0)) for each in topics)

    def version(self, campaign: Campaign, reader: str) -> str:
        """Only the `reader` who was given it can use it, so checking it takes no sign-in."""
        outside_the_ledger = campaign.news, campaign.name, campaign.archived, campaign.invite_on_tv
        state = ascii([reader, *self, self.count(campaign), campaign.invite_token, *outside_the_ledger])
        return (
            f"{self.seat}.{self.topic}.{salted_hmac('version', state, algorithm='sha256').hexdigest()[:16]}"
        )

    @classmethod
    def named_in(cls, version: str) -> "Watch | None":
        seat, topic, *_ = *version.split("."), ""
        return cls(int(seat), topic) if seat.isdecimal() and len(seat) < 5 else None
