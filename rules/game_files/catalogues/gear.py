"""A fighter's tree of options as a flat price list."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.game_files.catalogues.entries import Entry
from rules.game_files.catalogues.notes import Why
from rules.game_files.catalogues.pricing import Bundle, Pricing, Slot
from rules.kit.rosters import cells

LONGEST_NAME, LONGEST_TEXT = 60, 400
GEAR = "Gear"


class Gear(NamedTuple):
    """`most` is for each fighter. `price` is `full_price`, less that of a default that it replaces."""

    name: str
    heading: str
    text: str
    price: int = 0
    full_price: int = 0
    most: int | None = None
    most_in_gang: int | None = None


class _Offer(NamedTuple):
    slot: Slot
    heading: str
    part_of: str  # the piece of gear that it improves
    hidden: bool
    sometimes: bool


def clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1].rstrip()}…"


def qualified(name: str, by: str) -> str:
    return f"{clipped(name, 36)} ({clipped(by, LONGEST_NAME - 3 - min(len(name), 36))})"


def in_words(figures: dict[str, str]) -> str:
    filled = {name: value for name, value in figures.items() if not cells.blank(value)}
    return ", ".join(value if len(figures) == 1 else f"{name} {value}" for name, value in filled.items())


def other_costs(entry: Entry, bundle: Bundle) -> list[str]:
    names = entry.view.system.cost_names
    return [f"{names.get(kind, kind)} {cells.figure(cost)}" for kind, cost in bundle.others.items() if cost]


def described(entry: Entry, more: Iterable[str] = ()) -> str:
    def told(info: Entry) -> str:
        body = in_words(info.table.figures)
        if info.name == entry.name:
            return body
        return f"{info.name}: {body}" if body and info in entry.profiles else info.name

    return clipped(" · ".join(dict.fromkeys(filter(None, [*more, *map(told, entry.info)]))), LONGEST_TEXT)


class Outfitter:
    """For one faction."""

    def __init__(self, pricing: Pricing) -> None:
        self.pricing, self.notes = pricing, pricing.notes
        self._gear: dict[tuple[_Offer, str], Gear | None] = {}

    def is_wrapper(self, entry: Entry) -> bool:
        """An entry such as "Equipment", which only holds others."""
        return bool(entry.children) and not (
            entry.profiles or entry.costs.get(self.pricing.cost_type, (0,))[0]
        )

    def _offers(self, slots: Iterable[Slot], apart: set[Entry]) -> Iterator[_Offer]:
        """Each entry once, nearest first, since links can lead to it in very many ways."""
        queue = deque(_Offer(slot, GEAR, "", False, False) for slot in slots)
        seen = set[tuple[Entry, str]]()
        while queue:
            slot, heading, part_of, hidden, sometimes = queue.popleft()
            entry = slot.entry
            entry.view.system.step()
            if entry in apart or (entry, part_of) in seen:
                continue
            seen.add((entry, part_of))
            heading = slot.groups[-1].name if slot.groups else heading
            hidden, sometimes = hidden or slot.hidden, sometimes or slot.sometimes
            bundle = self.pricing.bundle(entry)
            only_holds = self.is_wrapper(entry) and bool(slot.taken or not bundle.price)
            most = entry.in_parent.most
            if not only_holds and (not slot.taken or (bundle.price and (most is None or most > slot.taken))):
                yield _Offer(slot, heading, part_of, hidden, sometimes)
            inner = (entry.name, part_of) if only_holds else (heading, entry.name)
            queue += (_Offer(each, *inner, hidden, sometimes) for each in self.pricing.slots(entry))

    def price_list(self, slots: Iterable[Slot], apart: set[Entry]) -> list[Gear]:
        by_name: dict[str, list[_Offer]] = {}
        for offer in self._offers(slots, apart):
            entry = offer.slot.entry
            bundle = self.pricing.bundle(entry)
            if bundle.price or bundle.unreadable or (entry.profiles and not offer.hidden):
                by_name.setdefault(entry.name, []).append(offer)
            elif bundle.varies:
                self.notes.add(Why.PRICE_VARIES, entry.name)
            else:
                self.notes.add(Why.HIDDEN if entry.profiles else Why.FREE_OPTION, entry.name)
        found: dict[str, Gear] = {}
        for offers in by_name.values():
            for offer, name in self._told_apart([each for each in offers if not each.hidden] or offers):
                if (offer, name) not in self._gear:
                    self._gear[offer, name] = self._priced(offer, name)
                if gear := self._gear[offer, name]:
                    first = found.setdefault(gear.name, gear)
                    if first.price != gear.price:
                        self.notes.add(Why.PRICE_VARIES, name)
                    if first is not gear:  # as with a pistol for each hand
                        most = first.most and gear.most and first.most + gear.most
                        found[gear.name] = first._replace(most=most)
        return list(found.values())

    def _told_apart(self, offers: list[_Offer]) -> Iterator[tuple[_Offer, str]]:
        """Where one name has several prices, all but the plainest say where they are from."""
        prices = [self.pricing.bundle(each.slot.entry).price - each.slot.replaces for each in offers]
        whole = (
            (each.sometimes, price) for price, each in zip(prices, offers, strict=True) if not each.part_of
        )
        _, plain = min(whole, default=(False, None))
        differ = len(set(prices)) > 1
        for price, offer in zip(prices, offers, strict=True):
            name = offer.slot.entry.name
            yield (
                offer,
                qualified(name, offer.part_of or offer.heading) if differ and price != plain else name,
            )

    def _priced(self, offer: _Offer, name: str) -> Gear | None:
        entry = offer.slot.entry
        bundle = self.pricing.bundle(entry)
        if (price := self.pricing.whole(name, bundle, offer.slot.replaces)) is None:
            return None
        lost = {
            Why.SOMETIMES: offer.sometimes,
            Why.LIMIT_VARIES: entry.in_parent.varies or entry.in_gang.varies,
            Why.OTHER_LIMIT: entry.has_other_limits,
            Why.SHORTENED: len(name) > LONGEST_NAME,
        }
        for why in filter(lost.__getitem__, lost):
            self.notes.add(why, name)
        comes = [f"With {', '.join(each.name for each in bundle.kit)}"] * bool(bundle.kit)
        return Gear(
            clipped(name, LONGEST_NAME),
            offer.heading,
            described(entry, [*other_costs(entry, bundle), *comes]),
            price,
            round(bundle.price) if offer.slot.replaces else price,
            None if offer.part_of else entry.in_parent.most,  # each weapon can have its own
            entry.in_gang.most,
        )
