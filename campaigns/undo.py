"""Undo, with no inverse written for any rule: the before-images are restored, as a new entry."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import PermissionDenied

from campaigns.ledger import locked
from campaigns.models import Campaign, Entry, Member
from campaigns.store import ImageChange, identity
from rules import words
from rules.errors import Refused
from rules.log import Line
from rules.records import Identity


def with_dependents(entry: Entry) -> list[Entry]:
    """The entry, and each later one that read or wrote a scope which one of these wrote."""
    if entry.undone_by_id:
        raise Refused("That has been undone already.", code="stale")
    if entry.undo_by == Entry.Undo.NEVER:
        raise Refused("That cannot be undone.")
    later = Entry.objects.filter(campaign=entry.campaign_id, number__gt=entry.number, undone_by=None)
    numbers, written = [entry.number], set(entry.writes)
    rows = (
        later.exclude(kind=Entry.Kind.UNDO)
        .order_by("number")
        .values_list("number", "kind", "reads", "writes")
    )
    for number, kind, reads, writes in rows.iterator():
        if kind == Entry.Kind.CHECKPOINT:
            raise Refused("Undo stops at an upgrade or an import. Make a correction instead.")
        if written.intersection(reads) or written.intersection(writes):
            numbers.append(number)
            written.update(writes)
    chain = Entry.objects.filter(campaign=entry.campaign_id, number__in=numbers)
    return list(chain.select_related("member__user", "turn").order_by("number"))


def check_may_undo(member: Member, chain: Sequence[Entry]) -> None:
    if member.is_organizer:
        return
    if chain[0].member_id != member.pk:
        raise PermissionDenied("Only an organizer can undo what somebody else did.")
    if chain[0].undo_by != Entry.Undo.OWN:
        raise Refused(
            "That rolled dice, revealed something or settled a result, so only an organizer can undo it."
        )
    if len(chain) > 1:
        raise Refused("Something later depends on that. Undo that first, or ask an organizer.")


def own_undoable(member: Member, newest_first: Iterable[Entry]) -> set[int]:
    """Of the latest entries, the numbers of those that this player could undo."""
    touched: set[str] = set()
    numbers = set()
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
            numbers.add(entry.number)
        touched.update(entry.reads, entry.writes)
    return numbers


def undo(campaign: Campaign, member: Member, number: int, key: str, *, previewed: int | None = None) -> Entry:
    """`previewed` is the last entry of the chain that an organizer was shown, so that no more is undone."""
    given = {"command": "undo", "entry": number}
    with locked(campaign) as ledger:
        if earlier := ledger.repeat(member, key, given):
            return earlier
        if (entry := campaign.entries.filter(number=number).first()) is None:
            raise Refused("The log has no such entry.")
        chain = with_dependents(entry)
        check_may_undo(member, chain)
        if chain[-1].number != (previewed or number):
            raise Refused(
                "More depends on that than you were shown. Look at the preview again.", code="stale"
            )
        made = ledger.append(
            _reversal(chain),
            _lines(chain),
            kind=Entry.Kind.UNDO,
            member=member,
            seat_id=entry.seat_id,
            key=key,
            command=given,
            writes=sorted({scope for each in chain for scope in each.writes}),
        )
        Entry.objects.filter(pk__in=[each.pk for each in chain]).update(undone_by=made)
        return made


def _reversal(chain: Sequence[Entry]) -> list[ImageChange]:
    reversal: dict[Identity, ImageChange] = {}
    for entry in chain:
        changes: list[ImageChange] = entry.changes
        for change in changes:
            first = reversal.setdefault(identity(change), {**change, "after": change["before"]})
            first["before"] = change["after"]
    return [change for change in reversal.values() if change["before"] != change["after"]]


def _lines(chain: Sequence[Entry]) -> list[Line]:
    """It quotes the undone entry's first line, which keeps that line's audience."""
    first = chain[0].log[0] if chain[0].log else Line("An entry with no words.")
    more = f" With it, {words.count(len(chain) - 1, 'later entry', 'later entries')}." if chain[1:] else ""
    return [
        Line(f"Undone: {first.text}{more}", first.seat, secret=first.secret, public_from=first.public_from)
    ]
