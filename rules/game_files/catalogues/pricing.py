"""What an entry costs with all that it has to have, and what else it may take."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from rules.game_files.catalogues.entries import Entry
from rules.game_files.catalogues.notes import Notes, Why
from rules.game_files.catalogues.system import number

DEAREST = 1_000_000
DEEPEST = 16


@dataclass
class Bundle:
    """An entry with its mandatory children and its defaults, at every depth."""

    price: Fraction = Fraction()
    others: dict[str, Fraction] = field(default_factory=dict)  # by cost type
    kit: dict[Entry, int] = field(default_factory=dict)
    choices: list[str] = field(default_factory=list)  # that it needs, and that have no default
    varies: bool = False
    unreadable: bool = False

    def add(self, entry: Entry, inner: "Bundle", count: int) -> None:
        self.price += inner.price * count
        for kind, cost in inner.others.items():
            self.others[kind] = self.others.get(kind, 0) + cost * count
        for each, number_of in {entry: 1, **inner.kit}.items():
            self.kit[each] = self.kit.get(each, 0) + number_of * count
        self.choices = list(dict.fromkeys(self.choices + inner.choices))
        self.varies |= inner.varies
        self.unreadable |= inner.unreadable


class Slot(NamedTuple):
    """An entry under its parent, and how many it starts with. It `replaces` a default of that price."""

    entry: Entry
    taken: int
    groups: tuple[Entry, ...]
    replaces: Fraction = Fraction()

    @property
    def hidden(self) -> bool:
        return self.entry.hidden or any(each.hidden for each in self.groups)

    @property
    def sometimes(self) -> bool:
        return any(each.sometimes for each in (*self.groups, self.entry))


class Pricing:
    """For one faction."""

    def __init__(self, cost_type: str, notes: Notes) -> None:
        self.cost_type, self.notes = cost_type, notes
        self._bundles: dict[Entry, Bundle] = {}
        self._slots: dict[Entry, list[Slot]] = {}
        self._choices: dict[Entry, list[str]] = {}
        self._depth = 0

    def slots(self, parent: Entry) -> list[Slot]:
        """Its children, out of their groups."""
        if parent not in self._slots:
            self._slots[parent], self._choices[parent] = [], []  # which stands if a link leads back here
            self._slots[parent] = list(self._under(parent, parent, ()))
        return self._slots[parent]

    def _under(self, parent: Entry, holder: Entry, groups: tuple[Entry, ...]) -> Iterator[Slot]:
        for child in holder.children:
            child.view.system.step()
            if child.never:
                self.notes.add(Why.HIDDEN, child.name)
            elif not child.is_group:
                slot = Slot(child, 0, groups)
                usual = max(child.in_parent.usually, int(number(child.attribute("defaultAmount")) or 0))
                yield slot if slot.hidden else slot._replace(taken=usual)
            elif child not in groups and len(groups) < DEEPEST:
                yield from self._filled(parent, child, list(self._under(parent, child, (*groups, child))))

    def _filled(self, parent: Entry, group: Entry, slots: list[Slot]) -> list[Slot]:
        """A default is taken only as far as the group needs one."""
        if group.has_other_limits:
            self.notes.add(Why.OTHER_LIMIT, group.name)
        shown = [slot for slot in slots if not slot.hidden]
        if (short := group.in_parent.usually - sum(slot.taken for slot in slots)) <= 0 or not shown:
            return slots
        id = group.attribute("defaultSelectionEntryId")
        named = [slot for slot in shown if id and id in (each.get("id") for each, _ in slot.entry.parts)]
        default = next(iter(named or shown * (len(shown) == 1)), None)
        most = default and default.entry.in_parent.most
        more = 0 if default is None else short if most is None else min(short, most - default.taken)
        if more < short:
            self._choices[parent].append(group.name)
        if default is None:
            return slots
        is_full = more == short and group.in_parent.most == group.in_parent.usually
        saved = self.bundle(default.entry).price if is_full else Fraction()
        return [
            slot._replace(taken=slot.taken + more) if slot is default else slot._replace(replaces=saved)
            for slot in slots
        ]

    def own(self, entry: Entry) -> Bundle:
        price, varies = entry.costs.get(self.cost_type, (Fraction(), False))
        others = {kind: cost for kind, (cost, _) in entry.costs.items() if cost and kind != self.cost_type}
        return Bundle(price or Fraction(), others, varies=varies, unreadable=price is None)

    def bundle(self, entry: Entry) -> Bundle:
        if entry not in self._bundles:
            self._bundles[entry] = Bundle(unreadable=True)  # what has to hold itself has no price
            if self._depth < DEEPEST:
                self._depth += 1
                self._bundles[entry] = self.without(entry, set())
                self._depth -= 1
        return self._bundles[entry]

    def without(self, entry: Entry, apart: set[Entry]) -> Bundle:
        bundle = self.own(entry)
        slots = self.slots(entry)
        bundle.choices = [] if apart else list(self._choices[entry])
        for slot in slots:
            if slot.entry in apart:
                continue
            if slot.taken:
                bundle.add(slot.entry, self.bundle(slot.entry), slot.taken)
                entry.view.system.step(len(bundle.kit))
            elif not slot.entry.in_parent.usually:
                continue
            bounds = [each.in_parent for each in (*slot.groups, slot.entry)]
            if slot.sometimes or any(each.least != each.usually for each in bounds):
                bundle.varies |= bool(self.bundle(slot.entry).price)
        return bundle

    def whole(self, name: str, bundle: Bundle, less: Fraction = Fraction()) -> int | None:
        """The price as a game file can have it, with a note of whatever that loses."""
        if bundle.unreadable or not 0 <= bundle.price <= DEAREST:
            self.notes.add(Why.ODD_PRICE, name)
            return None
        price = min(max(bundle.price - less, Fraction()), Fraction(DEAREST))
        lost = {
            Why.ROUNDED: price.denominator > 1,
            Why.PRICE_VARIES: bundle.varies,
            Why.OTHER_COST: any(bundle.others.values()),
            Why.SWAP: bool(less),
        }
        for why in filter(lost.__getitem__, lost):
            self.notes.add(why, name)
        for choice in bundle.choices:
            self.notes.add(Why.CHOICE, f"{name}: {choice}")
        return int(price + Fraction(1, 2))
