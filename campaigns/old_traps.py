"""Release 0.1.0 took a pit trap's price out of the treasury that everyone sees. This puts it back.

The ledger is rewritten along with the rows, as if the trap had been bought today. A checkpoint would stop
undo, and its line in the log would say that somebody has traps. A migration calls this, so it goes by stored
names alone, and takes its models from the caller.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.apps.registry import Apps
from django.db.models import QuerySet

Image = dict[str, Any]
ENTRIES_AT_ONCE = 100


class Trap(NamedTuple):
    gang: tuple[int, int]  # its seat and key
    price: int
    dug: int  # the numbers of entries
    undone: int | None


def conceal(apps: Apps, campaign: int) -> None:
    """It changes nothing where there are no such traps, or a second time."""
    entries = apps.get_model("campaigns.Entry")._default_manager.filter(campaign=campaign).order_by("number")
    if not (traps := list(_take_payments(entries))):
        return
    last = entries.latest("number").number
    summaries, spent = _rewrite(entries, traps, last), _spent(traps, last)
    for gang in apps.get_model("factions.Gang")._default_manager.filter(campaign=campaign):
        if amount := spent[gang.seat.key, gang.key]:
            gang.funds["points"] += amount
            gang.extra["spent_in_secret"] = amount
            gang.save(update_fields=["funds", "extra"])
    for debrief in apps.get_model("scenarios.Debrief")._default_manager.filter(campaign=campaign):
        _add_to_treasury(debrief.figures, summaries.get((debrief.seat.key, debrief.battle), 0))
        debrief.save(update_fields=["figures"])
    for queue in apps.get_model("campaigns.Queue")._default_manager.filter(campaign=campaign):
        for step in _summaries_in("queue", {"steps": queue.steps}):
            _add_to_treasury(step["figures"], summaries.get((step["seat"], step["battle"]), 0))
        queue.save(update_fields=["steps"])


def _take_payments(entries: QuerySet[Any]) -> Iterator[Trap]:
    for entry in entries.filter(command__upgrade="pit-trap"):
        for line in entry.lines:
            if line.get("secret") and (payment := line.pop("payment", None)):
                [gang] = (each for each in entry.changes if each["kind"] == "gang")
                entry.save(update_fields=["lines"])
                undone = entry.undone_by.number if entry.undone_by else None
                yield Trap((gang["group"], gang["key"]), -payment["amount"], entry.number, undone)


def _spent(traps: list[Trap], number: int) -> Counter[tuple[int, int]]:
    """By each gang, once that entry had been made."""
    spent: Counter[tuple[int, int]] = Counter()
    for trap in traps:
        if trap.dug <= number and (trap.undone is None or number < trap.undone):
            spent[trap.gang] += trap.price
    return spent


def _rewrite(entries: QuerySet[Any], traps: list[Trap], last: int) -> dict[tuple[int, int], int]:
    """Gives what each battle's summary was short of, by its seat and battle."""
    summaries: dict[tuple[int, int], int] = {}
    playing = dict(trap.gang for trap in reversed(traps))  # each seat's gang
    for first in range(traps[0].dug, last + 1, ENTRIES_AT_ONCE):
        for entry in entries.filter(number__gte=first)[:ENTRIES_AT_ONCE]:
            for side, number in (("before", entry.number - 1), ("after", entry.number)):
                spent = _spent(traps, number)
                for kind, image in ((each["kind"], each[side]) for each in entry.changes if each[side]):
                    if kind == "seat":
                        playing[image["key"]] = image["gang"]
                    elif kind == "gang" and (amount := spent[image["seat"], image["key"]]):
                        image["funds"]["points"] += amount
                        image["spent_in_secret"] = amount
                    for summary in _summaries_in(kind, image):
                        # One that turns up in any other way was written before the first trap.
                        is_new, seat = side == "after" and entry.kind == "command", summary["seat"]
                        short = spent[seat, playing.get(seat, 0)] if is_new else 0
                        short = summaries.setdefault((seat, summary["battle"]), short)
                        _add_to_treasury(summary["figures"], short)
            entry.save(update_fields=["changes"])
    return summaries


def _summaries_in(kind: str, image: Image) -> list[Image]:
    """A battle's summary states the treasury, and so does the step that is waiting to write one."""
    if kind == "queue":
        return [step for step in image["steps"] if "figures" in step]
    return [image] if kind == "debrief" else []


def _add_to_treasury(figures: list[Image], amount: int) -> None:
    for figure in figures:
        for name in ("value", "before", "after") if amount and figure["label"] == "Treasury" else ():
            if (digits := figure.get(name, "").replace(",", "")).isdecimal():
                figure[name] = f"{int(digits) + amount:,}"
