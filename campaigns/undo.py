"""Undo, with no inverse written for any rule: the before-images are restored, as a new entry."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import msgspec
from django.core.exceptions import PermissionDenied
from django.db.models import BinaryField, ExpressionWrapper, F, QuerySet

from campaigns import jobs
from campaigns.access import Access, Told
from campaigns.ledger import Ledger, locked
from campaigns.models import Campaign, Entry, Member
from campaigns.models.packed import unpacked
from campaigns.play import APP, play
from campaigns.store import Image, ImageChange, Store
from rules.core import words
from rules.core.dice import SecretDice
from rules.core.errors import Refused
from rules.core.log import Line
from rules.core.records import Identity, Key, State
from rules.engine import invariants, run, undoing
from rules.engine.game import Game
from rules.engine.groups import Source
from rules.engine.secrets import Censored
from rules.kit import turns
from rules.kit.undo_losses import Loss, losses

ENTRIES_SHOWN = 50
ENTRIES_AT_ONCE = 100  # a long campaign's chain is far more than fits in memory


class _Link(NamedTuple):
    pk: int
    reference: int
    private_to: int | None


class _Before(msgspec.Struct):
    """As much of a change as undo needs, with the image left unread."""

    kind: str
    group: int
    key: Key
    before: msgspec.Raw


_BEFORES = msgspec.json.Decoder(list[_Before])


class Chain:
    """An entry, and each later one that rests on it. It is refused unless this person may undo them all."""

    def __init__(self, access: Access, entry: Entry) -> None:
        self.access, self.entry = access, entry
        self._check_may_undo()
        self._dependents = undoing.Dependents(entry.writes)
        self._chain = [_Link(entry.pk, entry.reference, entry.private_to), *self._later()]
        self._known = [
            link for link in self._chain if not link.private_to or access.viewer.knows(link.private_to)
        ]
        self._check_what_is_left()

    def _check_may_undo(self) -> None:
        entry, member = self.entry, self.access.member
        assert member
        if entry.undone_by_id:
            raise Refused("That has been undone already.", code="stale")
        if entry.undo_by == Entry.Undo.NEVER:
            raise Refused("That cannot be undone.")
        if member.is_organizer:
            return
        if entry.member_id != member.pk:
            raise PermissionDenied("Only an organizer can undo what somebody else did.")
        if entry.undo_by != Entry.Undo.OWN:
            raise Refused(
                "That rolled dice, revealed something or settled a result, so only an organizer can undo it."
            )

    def _later(self) -> Iterator[_Link]:
        later = self.access.campaign.entries.filter(number__gt=self.entry.number, undone_by=None)
        rows = later.exclude(kind=Entry.Kind.UNDO).order_by("number")
        columns = ("pk", "number", "alias", "private_to", "kind", "reads", "writes")
        for pk, number, alias, private_to, kind, reads, writes in rows.values_list(*columns).iterator():
            if kind == Entry.Kind.CHECKPOINT:
                raise Refused("Undo stops at an upgrade or an import. Make a correction instead.")
            if self._dependents.take(reads, writes):
                if not self.access.organizer:
                    raise Refused("Something later depends on that. Undo that first, or ask an organizer.")
                yield _Link(pk, alias or number, private_to)

    def _check_what_is_left(self) -> None:
        """What rests on it only by way of a limit, such as a name that has been taken since."""
        if not invariants.newly_broken(self._game(self._store), self._game(self._then)):
            return
        known = invariants.newly_broken(self.access.game, self._game(self._censored_then))
        what = f"this: {known[0]}" if known else "something that the rules forbid"
        raise Refused(f"Undoing that would leave {what}. Undo or correct the later change first.")

    def _game(self, source: Source) -> Game:
        return Game(self.access.campaign.ruleset, source)

    def _batches(self) -> Iterator[QuerySet[Entry]]:
        for start in range(0, len(self._chain), ENTRIES_AT_ONCE):
            yield Entry.objects.filter(
                pk__in=[link.pk for link in self._chain[start : start + ENTRIES_AT_ONCE]]
            )

    @cached_property
    def _earlier(self) -> dict[Identity, Image | None]:
        """Each record that the chain changed, as it was before."""
        earlier: dict[Identity, Image | None] = {}
        for batch in self._batches():
            for writes, changes in batch.order_by("number").values_list(
                "writes", ExpressionWrapper(F("changes"), BinaryField())
            ):
                for change in _BEFORES.decode(unpacked(changes)):
                    known_as = change.kind, change.group, change.key
                    if known_as not in earlier and undoing.is_put_back(known_as, writes):
                        earlier[known_as] = msgspec.json.decode(change.before)
        return earlier

    @cached_property
    def _store(self) -> Store:
        return Store(self.access.campaign)

    @cached_property
    def _then(self) -> Source:
        kinds = self.access.campaign.ruleset.kinds
        earlier = {
            known_as: msgspec.convert(image, kinds[known_as[0]]) if image else None
            for known_as, image in self._earlier.items()
        }
        return undoing.PutBack(self._store, earlier)

    @property
    def _censored_then(self) -> Source:
        return Censored(self._then, self.access.viewer)

    # For the preview, which counts only the entries that this person may know of

    @property
    def count(self) -> int:
        return len(self._known)

    @property
    def through(self) -> int:
        return self._known[-1].reference

    def first_entries(self) -> list[Told]:
        shown = self.access.entries.filter(pk__in=[link.pk for link in self._known[:ENTRIES_SHOWN]])
        return self.access.tell(shown.reverse())

    def losses(self) -> list[Loss]:
        return losses(self.access.game, self._game(self._censored_then), self._dependents.written)

    # Doing it

    def carry_out(self, ledger: Ledger, key: str, given: dict[str, object]) -> Entry:
        before = self._game(self._store).state
        made = ledger.append(
            self._reversal(ledger.store),
            self._lines(),
            kind=Entry.Kind.UNDO,
            member=self.access.member,
            seat_id=self.entry.seat_id,
            key=key,
            command=given,
            writes=sorted(self._dependents.written),
        )
        for batch in self._batches():
            batch.update(undone_by=made)
        _take_stock(ledger, before)
        return made

    def _reversal(self, store: Store) -> list[ImageChange]:
        rows: dict[Identity, Image] = {}
        for kind in {kind for kind, _, _ in self._earlier}:
            rows |= store.images(kind, {group for of_kind, group, _ in self._earlier if of_kind == kind})
        return [
            ImageChange(kind=kind, group=group, key=key, before=now, after=image)
            for (kind, group, key), image in self._earlier.items()
            if (now := rows.get((kind, group, key))) != image
        ]

    def _lines(self) -> list[Line]:
        """It quotes a line of the undone entry, a public one if it can, and keeps that line's audience."""
        first = min(self.entry.log, key=lambda line: line.secret, default=Line("An entry with no words."))
        lines = [
            Line(f"Undone: {first.text}", first.seat, secret=first.secret, public_from=first.public_from)
        ]
        if public := sum(not link.private_to for link in self._chain[1:]):
            lines.append(Line(f"Undone with it: {words.count(public, 'later entry', 'later entries')}."))
        return lines


def _take_stock(ledger: Ledger, before: State) -> None:
    trial = Game(ledger.campaign.ruleset, ledger.store, SecretDice(b""))
    command = turns.AfterUndo.following(before, trial.state)
    if run.run(trial, command).changes:
        play(ledger.campaign, command, APP, f"after-undo-{ledger.next_number}")
    elif turns.due(trial):
        jobs.schedule(ledger.campaign, "advance")


def own_undoable(member: Member, newest_first: Iterable[Entry]) -> set[int]:
    """Of the latest entries, the references of those that this player could undo."""
    touched: set[str] = set()
    references = set()
    for entry in newest_first:
        if entry.kind == Entry.Kind.CHECKPOINT:
            break
        if entry.undone_by_id or entry.kind == Entry.Kind.UNDO:
            continue
        if (
            entry.member_id == member.pk
            and entry.undo_by == Entry.Undo.OWN
            and touched.isdisjoint(entry.writes)
        ):
            references.add(entry.reference)
        touched.update(entry.reads, entry.writes)
    return references


def undo(
    campaign: Campaign, member: Member, reference: int, key: str, *, previewed: int | None = None
) -> Entry:
    """`previewed` is the last entry of the chain that an organizer was shown, so that no more is undone."""
    given: dict[str, object] = {"command": "undo", "entry": reference}
    with locked(campaign) as ledger:
        if earlier := ledger.repeat(member, key, given):
            return earlier
        access = Access(ledger.campaign, member, member.seat_key)
        if (entry := access.entries.called(reference).first()) is None:
            raise Refused("The log has no such entry.")
        chain = Chain(access, entry)
        if chain.through != (previewed or reference):
            raise Refused(
                "More depends on that than you were shown. Look at the preview again.", code="stale"
            )
        return chain.carry_out(ledger, key, given)
