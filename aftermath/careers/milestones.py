"""Wounds, advances and captures, which come after a report and so are found in the log."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple, get_args

from django.db.models import Q

from aftermath.careers.annals import Annals
from campaigns.access import Access, Told
from campaigns.models import Entry, Mention
from campaigns.models.ledger import EntryQuerySet
from rules.core.appearances import Who
from rules.core.log import Line
from rules.core.records import Fighter
from rules.core.values import Value
from rules.kit.roster import RENAMED

Kind = Literal["advance", "capture", "death", "harm", "gain"]
AT_ONCE = 200  # entries


class Milestone(Value, frozen=True):
    """A line of the log. `entry` is its entry's number there."""

    kind: Kind
    text: str
    turn: int
    entry: int


class _Wording(NamedTuple):
    pattern: re.Pattern[str]
    phrase: str  # the longest part that never changes, for the database to look for


@cache
def _wording(template: str) -> _Wording:
    parts = re.split(r"\{(\w+)\}", template)
    pieces = (f"(?P<{part}>.+)" if place % 2 else re.escape(part) for place, part in enumerate(parts))
    return _Wording(re.compile("".join(pieces)), max(parts[::2], key=len))


def of_one(access: Access, annals: Annals, who: Who) -> list[Milestone]:
    """Oldest first."""
    public = not access.viewer.knows(who.seat)
    entries = access.entries.concerning(access.campaign, who.seat, who.key, publicly=public)
    return _read(access, annals, entries).get(who, [])


def advances_and_captures(access: Access, annals: Annals) -> dict[Who, list[Milestone]]:
    """Everyone's. The database picks out the entries that tell of one, or of a new name."""
    phrases = ["fighter-advanced", _wording(RENAMED).phrase]
    if capture := annals.game.ruleset.capture_told:
        phrases.append(_wording(capture).phrase)
    wanted = Q(*(Q(lines_as_json__contains=phrase) for phrase in phrases), _connector=Q.OR)
    return _read(access, annals, access.entries.filter(wanted), ("advance", "capture"))


def _read(
    access: Access, annals: Annals, entries: EntryQuerySet, kinds: tuple[Kind, ...] = get_args(Kind)
) -> dict[Who, list[Milestone]]:
    """Lines are worded as they were then, so this goes back in time, and each name with it."""
    found, former = defaultdict(list), dict[Who, str]()
    capture = annals.game.ruleset.capture_told
    for told, touched in _standing(access, entries):
        fighters = {who: fighter for who in touched if (fighter := annals.fighter(who))}
        for line in reversed(told.lines):
            renaming, kind = _wording(RENAMED).pattern.fullmatch(line.text), _kind(line, capture)
            if not renaming and kind not in kinds:
                continue
            names = {
                who: former.get(who, each.name) for who, each in fighters.items() if who.seat == line.seat
            }
            if renaming:
                former |= dict.fromkeys(names, renaming["fighter"])
            elif kind and (who := _subject(line, kind, names, fighters)) is not None:
                found[who].append(Milestone(kind, line.text, told.entry.turn_number, told.entry.reference))
    return {who: own[::-1] for who, own in found.items()}


def _standing(access: Access, entries: EntryQuerySet) -> Iterator[tuple[Told, list[Who]]]:
    """Those that have not been undone, each with the fighters that it changed."""
    told = access.tell(entries.filter(kind=Entry.Kind.COMMAND, undone_by=None).iterator(AT_ONCE))
    if not told:
        return
    index = Mention.objects.filter(
        campaign=access.campaign.pk,
        seat__in={line.seat for each in told for line in each.lines},
        fighter__gt=0,
        entry__in=entries.order_by().values("pk"),
    )
    touched = defaultdict(list)
    for entry, seat, key in index.order_by("fighter").values_list("entry", "seat", "fighter"):
        touched[entry].append(Who(seat, key))
    for each in told:
        yield each, touched[each.entry.pk]


def _kind(line: Line, capture: str) -> Kind | None:
    if line.event == "fighter-advanced":
        return "advance"
    if line.event == "fighter-died":
        return "death"
    if capture and _wording(capture).pattern.fullmatch(line.text):
        return "capture"
    return "harm" if line.tone == "bad" else "gain" if line.tone == "good" else None


def _subject(line: Line, kind: Kind, names: dict[Who, str], fighters: dict[Who, Fighter]) -> Who | None:
    """The first that it names, taking "Rat 2" before "Rat". Of namesakes, the likeliest."""
    named = [
        (at, -len(name), kind == "death" and fighters[who].alive, who)
        for who, name in names.items()
        if (at := _place_of(name, line.text)) >= 0
    ]
    return min(named)[-1] if named else None


def _place_of(name: str, text: str) -> int:
    at = text.find(name)
    while at >= 0 and (text[at - 1 : at].isalnum() or text[at + len(name) :][:1].isalnum()):
        at = text.find(name, at + 1)
    return at
