"""Which gangs and fighters an entry is about. It needs no game's rules, so a migration can use it."""

import re
from typing import Any, NamedTuple

from rules.core.records import GANG_SCOPES, Fighter

_GANG_SCOPE = re.compile(f"{GANG_SCOPES}([0-9]{{1,9}})")


class About(NamedTuple):
    """`fighter` is 0 for the gang. It is `public` if a line that everyone can read says as much."""

    seat: int
    fighter: int
    public: bool


def about(entry: Any) -> list[About]:
    """A gang that it read, changed or tells of, and a fighter whom it changed."""
    public = [line for line in entry.lines if not line.get("secret")]
    told_of = {line["seat"] for line in public if line.get("seat")}
    scopes = filter(None, map(_GANG_SCOPE.fullmatch, [*entry.reads, *entry.writes]))
    found = [About(seat, 0, seat in told_of) for seat in {int(scope[1]) for scope in scopes} | told_of]
    words = "\n".join(line["text"] for line in public)
    for change in entry.changes if entry.kind != "checkpoint" else ():  # which changes nothing that it holds
        if change["kind"] == Fighter.kind and isinstance(change["key"], int):
            names = (str(image.get("name")) for image in (change["before"], change["after"]) if image)
            found.append(About(change["group"], change["key"], any(name in words for name in names)))
    return [
        each for each in found if 0 < each.seat < 2**15 and 0 <= each.fighter < 2**31
    ]  # it may be imported
