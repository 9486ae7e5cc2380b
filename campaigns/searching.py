"""Finding entries in the log, by gang, by fighter and by their words."""

from dataclasses import dataclass
from typing import NamedTuple

from django.http import Http404

from campaigns.access import Access, Told
from campaigns.models.ledger import Entry, EntryQuerySet
from rules.core.records import Fighter

MOST_READ = 2_000  # entries, for one page of a search by words
LONGEST_SEARCH = 100


class Found(NamedTuple):
    """`last` is the reference to go on from, if there may be more."""

    told: list[Told]
    read: list[Entry]
    last: int | None


@dataclass(frozen=True)
class Search:
    """`fighter` is one of `seat`'s. Each of the `words` has to be in one line that the viewer may read."""

    access: Access
    seat: int = 0
    fighter: int = 0
    words: str = ""

    @property
    def entries(self) -> EntryQuerySet:
        """Those that may match, newest first. Of a rival, only what was told counts."""
        access = self.access
        if self.fighter and not (self.seat and access.game.peek(Fighter, self.fighter, self.seat)):
            raise Http404("That gang has no such fighter.")
        if not self.seat:
            return access.entries
        return access.entries.concerning(
            access.campaign, self.seat, self.fighter, publicly=not access.viewer.knows(self.seat)
        )

    def page(self, entries: EntryQuerySet, size: int) -> Found:
        """The first that match, of `entries` in the order that they have."""
        wanted = self.words[:LONGEST_SEARCH].casefold().split()
        most, found, read = MOST_READ if wanted else size, list[Told](), list[Entry]()
        for entry in entries[: most + 1].iterator(200):
            if len(read) == most or len(found) == size:
                return Found(found, read, read[-1].reference)
            read.append(entry)
            found += (
                told
                for told in self.access.tell([entry])
                if any(all(word in line.text.casefold() for word in wanted) for line in told.lines)
            )
        return Found(found, read, None)
