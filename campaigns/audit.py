"""Checking the rows against the ledger, and the dice against their secrets. It needs no game's rules."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.ledger import locked
from campaigns.models import Campaign, Entry
from campaigns.store import Image, identity
from rules.core import dice
from rules.core.records import Identity

ENTRIES_AT_ONCE = 100


def audit(campaign: Campaign) -> list[str]:
    """What disagrees, in words."""
    with locked(campaign, even_if_archived=True) as ledger:
        last, rows = ledger.campaign.version, ledger.store.everything()
        counters = dict(campaign.turns.values_list("pk", "counter"))
    return [*_check_rows(campaign, last, rows), *_check_dice(campaign, last, counters)]


def _check_rows(campaign: Campaign, last: int, rows: dict[Identity, Image]) -> Iterator[str]:
    folded: dict[Identity, Image | None] = {}
    entries = campaign.entries.filter(number__lte=last).order_by("number")
    if (count := entries.count()) != last:
        yield f"The ledger should have {last} entries, and has {count}."
    for kind, changes in entries.values_list("kind", "changes").iterator(ENTRIES_AT_ONCE):
        if kind == Entry.Kind.CHECKPOINT:
            folded.clear()
        folded.update({identity(change): change["after"] for change in changes})
    for known_as in sorted(folded.keys() | rows.keys(), key=str):
        row, expected = rows.get(known_as), folded.get(known_as)
        what = f"{known_as[0].capitalize()} {known_as[2]}" + (
            f" of seat {row['seat']}" if row and row.get("seat") else ""
        )
        if row and expected and row != expected:
            fields = sorted(
                name for name in row.keys() | expected.keys() if row.get(name) != expected.get(name)
            )
            yield f"{what} differs from the ledger in: {', '.join(fields)}."
        elif row != expected:
            yield f"{what} is {'not in the ledger' if row else 'in the ledger, but has no row'}."


def _check_dice(campaign: Campaign, last: int, counters: dict[int, int]) -> Iterator[str]:
    """Each roll is the one that its secret gives, and none was skipped or used twice."""
    turns = campaign.turns.in_bulk(counters)
    used: defaultdict[int, list[int]] = defaultdict(list)
    for entry in (
        campaign.entries.filter(number__lte=last)
        .only("campaign", "number", "turn", "lines")
        .iterator(ENTRIES_AT_ONCE)
    ):
        for roll in (roll for line in entry.log for roll in line.rolls if roll.counter is not None):
            assert roll.counter is not None
            used[entry.turn_id] += range(roll.counter, roll.counter + len(roll.faces))
            turn = turns[entry.turn_id]
            if not turn.sealed and not dice.agrees(roll, bytes.fromhex(turn.secret)):
                yield f"A roll in entry {entry.number} is not the one that its turn's secret gives."
    for turn_id, counter in counters.items():
        if sorted(used[turn_id]) != list(range(counter)):
            yield f"The dice logged in turn {turns[turn_id].number} are not the {counter} that were drawn."
