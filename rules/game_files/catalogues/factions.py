"""A catalogue as a faction: who can be hired, at what price, and with what."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from rules.game_files.catalogues import gear
from rules.game_files.catalogues.entries import Bounds, Entry, View, tightest
from rules.game_files.catalogues.gear import Gear, Outfitter
from rules.game_files.catalogues.notes import Why
from rules.game_files.catalogues.pricing import Bundle, Pricing, Slot
from rules.kit.rosters import cells

MOST_OF_A_KIND = 20  # in one fighter's kit


@dataclass(frozen=True)
class Fighter:
    name: str
    unit: str
    rank: str
    cost: int
    stats: dict[str, str]
    remarks: list[str]
    rules: dict[str, str]
    kit: list[Gear]
    options: list[Gear]
    bounds: Bounds
    categories: set[str]
    is_company: bool  # it goes with its `unit`, which is hired apart


class Faction(NamedTuple):
    """`quotas` are by the id and name of a category, and under an empty id for the whole force."""

    name: str
    fighters: list[Fighter]
    quotas: dict[tuple[str, str], Bounds]


def nearby(view: View) -> Iterator[Entry]:
    """The entries at the top and just under it, where fighters are."""
    level = view.roots()
    for _ in range(3):
        yield from level
        level = list(
            dict.fromkeys(child for each in level if each.type != "model" for child in each.children)
        )


class Reader:
    def __init__(self, view: View, stat_kinds: set[str]) -> None:
        self.view, self.stat_kinds, self.notes = view, stat_kinds, view.notes
        self.pricing = Pricing(view.system.cost_type.id, view.notes)
        self.outfitter = Outfitter(self.pricing)
        self.met: set[str] = set()  # the ids of the models that have been accounted for
        self.has_units = False
        # Both are asked of shared options again for each fighter.
        self._is_model = cache(self._looks_like_a_model)
        self._members = cache(self._find_members)

    def faction(self) -> Faction:
        fighters, shared = list[Fighter](), list[Slot]()
        for slot in self._roots():
            if found := list(self._fighters_in(slot)):
                fighters += found
            elif self.pricing.bundle(slot.entry).price:
                shared.append(slot)
            else:
                self.notes.add(Why.NOT_A_FIGHTER, slot.entry.name)
        for_all = self.outfitter.price_list(shared, set())
        fighters = [
            replace(each, options=[*{item.name: item for item in (*for_all, *each.options)}.values()])
            for each in _named_apart(fighters)
        ]
        return Faction(self.view.catalogue.name, fighters, self._quotas())

    def _roots(self) -> Iterator[Slot]:
        for entry in self.view.roots():
            if entry.never:
                self.met.add(entry.element.get("id", ""))
                self.notes.add(Why.HIDDEN, entry.name)
            elif entry.is_group:
                yield from (slot._replace(taken=0) for slot in self.pricing.slots(entry))
            else:
                yield Slot(entry, 0, ())

    def _stats(self, entry: Entry) -> list[Entry]:
        return [each for each in entry.profiles if each.table.kind in self.stat_kinds]

    def _looks_like_a_model(self, entry: Entry) -> bool:
        """Weapons are sometimes typed as models, and models as upgrades."""
        is_weapon = any("weapon" in each.table.kind.lower() for each in entry.profiles) and not entry.children
        return bool(self._stats(entry)) or (entry.type == "model" and not is_weapon)

    def _find_members(self, parent: Entry) -> list[Slot]:
        """The nearest models and units under it."""
        found, holders = dict[Entry, Slot](), dict.fromkeys([parent])
        queue = [parent]
        for holder in queue:
            for slot in self.pricing.slots(holder):
                self.view.system.step()
                if self._is_model(slot.entry) or slot.entry.type == "unit":
                    found.setdefault(slot.entry, slot)
                elif slot.entry not in holders:
                    holders[slot.entry] = None
                    queue.append(slot.entry)
        return list(found.values())

    def _fighters_in(self, slot: Slot, above: tuple[Entry, ...] = ()) -> Iterator[Fighter]:
        entry = slot.entry
        self.met.add(entry.element.get("id", ""))
        members = [each for each in self._members(entry) if each.entry not in above] if len(above) < 3 else []
        apart = {each.entry for each in members}
        if self._only_gathers(entry, members):
            self.has_units = True
            if sum(each.taken for each in members) > 1:
                self.notes.add(Why.SPLIT_UNIT, entry.name)
            for member in members:
                yield from self._fighters_in(member, (*above, entry))
            return
        bundle = self.pricing.bundle(entry)
        has_stats = any(map(self._stats, (entry, *bundle.kit)))
        is_typed = entry.type == "unit" or self._is_model(entry) or bool(bundle.price and not self.stat_kinds)
        if has_stats or (is_typed and (bundle.price or members or above or not self.stat_kinds)):
            if sum(bundle.kit.get(each, 0) for each in apart) > 1:
                self.has_units = True
                self.notes.add(Why.WHOLE_UNIT, entry.name)
            yield from self._fighter(slot, above, bundle)
        for member in members:  # a companion, or one more for the unit
            self.met.add(member.entry.element.get("id", ""))
            most, price = member.entry.in_parent.most, self.pricing.bundle(member.entry).price
            if member.entry.type != "upgrade" and price and (most is None or most > member.taken):
                lone = Slot(member.entry, 0, member.groups)
                yield from self._fighter(lone, (), self.pricing.bundle(member.entry), company=entry)

    def _only_gathers(self, entry: Entry, members: list[Slot]) -> bool:
        """Whether it is a heading or a unit whose models carry the whole price."""
        if not members or self.pricing.without(entry, {each.entry for each in members}).price:
            return False
        (first, *others), is_typed = members, entry.type in ("model", "unit")
        if (
            is_typed
            and not others
            and first.entry.type == "upgrade"
            and first.taken == first.entry.in_parent.most == 1
        ):
            return False  # its one child only holds its stats
        if not self._stats(entry) and entry.type != "model":
            return True
        troops = [each for each in members if each.taken or not self._stats(each.entry)]
        if entry.type == "model" or not self._stats(entry):
            return sum(each.taken for each in troops) > 1 or not (troops or self._stats(entry))
        return any(each.entry.type == "model" or self.pricing.bundle(each.entry).price for each in troops)

    def _line(self, entry: Entry, holders: list[Entry]) -> dict[str, str]:
        for holder in holders:
            if found := self._stats(holder):
                named = cells.match(entry.name, {each.name: each for each in reversed(found)})
                if len(found) > 1 and not named:
                    self.notes.add(Why.SEVERAL_STATS, entry.name)
                chosen = named or found[0]
                changes = (
                    each for field, listed in chosen.modifiers.items() for each in listed if field != "name"
                )
                if any(not each.sure for each in changes):
                    self.notes.add(Why.STATS_VARY, entry.name)
                return chosen.table.figures
        self.notes.add(Why.NO_STATS, entry.name)
        return {}

    def _fighter(
        self, slot: Slot, above: tuple[Entry, ...], bundle: Bundle, company: Entry | None = None
    ) -> Iterator[Fighter]:
        entry, unit = slot.entry, above[-1] if above else None
        kit, slots, apart = dict(bundle.kit), list(self.pricing.slots(entry)), set[Entry]()
        if unit:  # what it has and offers goes for each of its models
            apart = {each.entry for each in self._members(unit)}
            common = self.pricing.without(unit, apart)
            kit |= {each: count for each, count in common.kit.items() if each not in apart}
            slots += self.pricing.slots(unit)
            bundle = replace(bundle, varies=bundle.varies or common.varies)
        if (cost := self.pricing.whole(entry.name, bundle)) is None:
            return
        bounds = entry.in_gang if company else _bounds(slot, above)
        lost = {
            Why.SOMETIMES: slot.sometimes or any(each.sometimes for each in above),
            Why.LIMIT_VARIES: bounds.varies,
            Why.OTHER_LIMIT: entry.has_other_limits,
            Why.SHORTENED: len(entry.name) > gear.LONGEST_NAME
            or max(kit.values(), default=0) > MOST_OF_A_KIND,
        }
        for why in filter(lost.__getitem__, lost):
            self.notes.add(why, entry.name)
        outer = [*reversed(above), *filter(None, [company])]
        holders = [entry, *bundle.kit, *outer, *(each.entry for each in slots)]
        info = (each for holder in (entry, *above[-1:]) for each in holder.info)
        carried = (each for each in kit if not self.outfitter.is_wrapper(each) and not self._is_model(each))
        ranks = (name for each in (*reversed(outer), entry) for name in each.categories.values())
        yield Fighter(
            name=entry.name,
            unit=outer[0].name if outer else "",
            rank=next(filter(None, ranks), ""),
            cost=cost,
            stats=self._line(entry, holders),
            remarks=[*gear.other_costs(entry, bundle), *(f"Choose: {each}" for each in bundle.choices)],
            rules={
                e.name: gear.in_words(e.table.figures) for e in info if e.table.kind not in self.stat_kinds
            },
            kit=[
                Gear(gear.clipped(each.name, gear.LONGEST_NAME), gear.GEAR, gear.described(each))
                for each in carried
                if each.info or self.pricing.own(each).price or kit[each] == 1  # the rest are tallies
                for _ in range(min(kit[each], MOST_OF_A_KIND))
            ],
            options=self.outfitter.price_list(slots, apart),
            bounds=bounds._replace(least=0) if slot.hidden or slot.sometimes or company else bounds,
            categories=set(entry.categories),
            is_company=company is not None,
        )

    def _quotas(self) -> dict[tuple[str, str], Bounds]:
        """With several kinds of force, the loosest counts."""
        view, found = self.view, dict[tuple[str, str], list[Bounds]]()
        documents = view.system.linked(view.catalogue)
        forces, categories = (
            [
                it
                for each in documents
                for element in each.root.iterfind(path)
                if (it := view.entry(element, each))
            ]
            for path in ("forceEntries/*", "categoryEntries/*")
        )
        linked = set()
        for force in (each for each in forces if not each.hidden):
            found.setdefault(("", "Models"), []).append(Bounds() if self.has_units else force.as_root)
            links = list(force.linked("categoryLinks/*"))
            linked |= {each.element for each in links}
            for each in (force, *links):
                if each.has_other_limits:
                    self.notes.add(Why.OTHER_LIMIT, each.name)
            for link in links:
                found.setdefault((link.element.get("id", ""), link.name), []).append(link.as_root)
        for each in categories:
            if each.element not in linked:
                found[each.element.get("id", ""), each.name] = [each.in_gang]
        quotas = {}
        for category, listed in found.items():
            mosts = [each.most for each in listed if each.most]
            most = max(mosts) if len(mosts) == len(listed) else None
            quotas[category] = Bounds(min(each.least for each in listed), most)
            if any(each.varies or each[:2] != listed[0][:2] for each in listed):
                self.notes.add(Why.LIMIT_VARIES, category[1])
        return quotas


def _bounds(slot: Slot, above: tuple[Entry, ...]) -> Bounds:
    """How many a gang can have: so many in each unit, times the units."""
    if not above:
        return slot.entry.as_root
    least, most, varies, _ = above[0].as_root
    for each in (*above[1:], slot.entry):
        inside = tightest(
            each.in_parent.most, *(it.in_parent.most for it in slot.groups if each is slot.entry)
        )
        most = tightest(most and inside and most * inside, each.in_gang.most)
        least = max(least * each.in_parent.least, each.in_gang.least)
        varies |= each.in_parent.varies or each.in_gang.varies
    return Bounds(least, most, varies)


def _named_apart(fighters: list[Fighter]) -> Iterator[Fighter]:
    """A roster finds a profile by its name, so no two of a faction can share one."""
    distinct: dict[object, Fighter] = {}
    for each in sorted(fighters, key=lambda each: bool(each.unit)):
        key = each.name, each.cost, *each.stats.values(), *(item.name for item in each.kit)
        if (first := distinct.setdefault(key, each)) is not each:
            options = {item.name: item for item in (*each.options, *first.options)}
            most = first.bounds.most and each.bounds.most and max(first.bounds.most, each.bounds.most)
            distinct[key] = replace(
                first, options=[*options.values()], bounds=first.bounds._replace(most=most)
            )
    taken = Counter[str]()
    for each in distinct.values():
        name = gear.clipped(each.name, gear.LONGEST_NAME)
        if taken[cells.fold(name)] and each.unit not in ("", each.name):
            name = gear.qualified(each.name, each.unit)
        taken[cells.fold(name)] += 1
        number = taken[cells.fold(name)]
        yield replace(each, name=gear.qualified(name, str(number)) if number > 1 else name)
