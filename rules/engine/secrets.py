"""The one gate for secrets. Pages and the API read records and log lines only through it."""

from collections.abc import Collection
from functools import cache
from typing import TypeVar

import msgspec

from rules.core.log import Line
from rules.core.records import Queue, Record
from rules.core.values import Value, replace
from rules.engine.groups import Group, Groups, Source

T = TypeVar("T", Record, Line)

VEILED = "Answer a question"


class Viewer(Value, frozen=True):
    """`seats` are those whose secrets it knows. `referee` is an organizer who does not play."""

    seats: frozenset[int] = frozenset()
    referee: bool = False
    turn: int = 0
    ended: bool = False

    def knows(self, seat: int | None) -> bool:
        return self.referee or seat in self.seats


def shown(thing: T, viewer: Viewer) -> T | None:
    """As much of a record or a line as the viewer may see: None if that is nothing."""
    if isinstance(thing, Line):
        public = thing.public_from is not None and (viewer.ended or viewer.turn >= thing.public_from)
        return thing if not thing.secret or public or viewer.knows(thing.seat) else None
    if isinstance(thing, Queue) and thing.prompt and thing.steps[0].secret and not viewer.knows(thing.seat):
        prompt = replace(thing.prompt, title=VEILED, detail="Why it is asked is this player's secret.")
        return replace(thing, prompt=prompt, watching=())
    if not (thing.secret_fields or thing.hidden) or viewer.knows(thing.keeper):
        return thing
    if thing.hidden and viewer.seats.isdisjoint(thing.witnesses):
        return None
    defaults = _defaults(type(thing))
    return replace(thing, **{name: defaults[name] for name in thing.secret_fields})


@cache
def _can_be_secret(kind: type[Record]) -> bool:
    return issubclass(kind, Queue) or bool(kind.secret_fields) or kind.hidden is not Record.hidden


@cache
def _defaults(kind: type[Record]) -> dict[str, object]:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(kind)
    }


class Censored:
    """A source that holds only what the viewer may see, so nothing worked out from it can leak."""

    def __init__(self, source: Source, viewer: Viewer) -> None:
        self.source = source
        self.viewer = viewer

    def load(self, kind: str, groups: Collection[int] | None) -> Groups:
        found = self.source.load(kind, groups)
        return {number: self._censored(group) for number, group in found.items()}

    def _censored(self, group: Group) -> Group:
        if not any(map(_can_be_secret, group.by("__class__"))):
            return group
        records = group.records.items()
        return Group({key: seen for key, record in records if (seen := shown(record, self.viewer))})
