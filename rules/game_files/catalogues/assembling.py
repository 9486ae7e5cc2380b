"""Factions as the parts of a game file. What several of them share is written once."""

import re
import unicodedata
from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Any

from rules.game_files.catalogues import stats
from rules.game_files.catalogues.factions import Faction, Fighter
from rules.game_files.catalogues.gear import GEAR, LONGEST_NAME, Gear, clipped
from rules.game_files.catalogues.notes import Notes, Why
from rules.game_files.format.catalogue import SHELVES
from rules.game_files.format.document import MISSES
from rules.game_files.format.language import BUILT_IN, FUNCTIONS, spelt
from rules.game_files.format.sizes import MOST
from rules.kit.rosters import cells
from rules.kit.steps import DONE

Data = dict[str, Any]

SHORT = 100  # the longest list of a profile, and its highest `most`
LONGEST_RULE, LONGEST_REMARKS = 1_000, 400
CARRIED = "most-carried"
SHOP = {"name": "Equipment", "sells": ["gear"], "to": "fighter", "if": "it.listed", "price": "it.list_price"}


def slug(name: str, otherwise: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower().replace("'", "")
    return "-".join(re.findall("[a-z0-9]+", plain))[:38].strip("-") or otherwise


class Ids:
    """One for each key, and none twice."""

    def __init__(self, taken: Iterable[str]) -> None:
        self.taken, self.given, self.tries = set(taken), dict[Hashable, str](), Counter[str]()

    def of(self, kind: str, name: str, *key: Hashable) -> str:
        if (kind, name, key) not in self.given:
            id = stem = slug(name, kind)
            while id in self.taken:
                self.tries[stem] += 1
                id = f"{stem}-{self.tries[stem] + 1}"
            self.taken.add(id)
            self.given[kind, name, key] = id
        return self.given[kind, name, key]


class Assembly:
    """`data` starts as the game that it is built on."""

    def __init__(self, data: Data, factions: list[Faction], notes: Notes) -> None:
        self.data, self.notes = data, notes
        data |= {"factions": {}, "ranks": {}, "abilities": {}, "lists": {}, "shops": {"equipment": SHOP}}
        self.ids = Ids([DONE, *SHELVES, *data["profiles"], *data["types"], *data["gear"]])
        self.columns = stats.columns([each.stats for it in factions for each in it.fighters], notes)
        words = [*BUILT_IN, *FUNCTIONS, MISSES, CARRIED, *data["counters"], *data["currencies"]]
        stat_ids = Ids(spelt(word).replace("_", "-") for word in words)
        if self.columns:
            data["stats"] = {stat_ids.of("stat", name): {"name": _name(name)} for name in self.columns}
        self.uses: dict[str, list[Gear]] = {}
        self.limits: dict[tuple[str, str, str], list[str]] = {}
        self.lists: dict[str, dict[str, int]] = {}
        ids = [self.ids.of("faction", each.name, index) for index, each in enumerate(factions)]
        names = Counter[str]()
        for id, faction in zip(ids, factions, strict=True):
            names[faction.name] += 1
            again = f" ({names[faction.name]})" * (names[faction.name] > 1)
            data["factions"][id] = {"name": clipped(faction.name, LONGEST_NAME - len(again)) + again}
            self.add_fighters(id, faction)
        self.price_gear()
        self.write_limits()

    def add_fighters(self, id: str, faction: Faction) -> None:
        quotas = {key: each for key, each in faction.quotas.items() if each.least or each.most}
        leader = next((each for each in faction.fighters if each.bounds[:2] == (1, 1)), None)
        units = Counter(each.unit for each in faction.fighters)
        used = set[str]()
        for fighter in faction.fighters:
            tags = [self.ids.of("tag", name, key) for key, name in quotas if key in fighter.categories]
            used.update(tags)
            profile = self.profile(fighter) | {"tags": tags[:SHORT], "leads": fighter is leader}
            if fighter.unit not in ("", fighter.name) and units[fighter.unit] == 1 and not fighter.is_company:
                profile["plural"] = _name(fighter.unit)  # which is what a roster file may call it
            batch = len(self.data["factions"]) // SHORT
            own = self.ids.of("profile", fighter.name, repr(profile), batch)
            self.data["profiles"].setdefault(own, profile | {"factions": []})["factions"].append(id)
            if (least := fighter.bounds.least) and fighter is not leader:
                self.limit(
                    id, f"count(has('{own}')) >= {least}", f"needs {least} × {fighter.name}", "warning"
                )
        for (key, name), (least, most, *_) in quotas.items():
            tag = self.ids.of("tag", name, key)
            count = f"count(has('{tag}'))" if key else "count(true)"
            if most and (tag in used or not key):
                self.limit(id, f"{count} <= {most}", f"can have {most} at most of: {name}", "always")
            if least and (tag in used or not key):
                self.limit(id, f"{count} >= {least}", f"needs {least} at least of: {name}", "warning")

    def limit(self, faction: str, needs: str, says: str, holds: str) -> None:
        said = clipped(f"The gang {re.sub('[{}]', '', says)}.", 200)
        self.limits.setdefault((needs, said, holds), []).append(faction)

    def profile(self, fighter: Fighter) -> Data:
        figures = {stats.key(name): value for name, value in fighter.stats.items()}
        line = {stats.key(name): figures.get(stats.key(name), "") for name in self.columns}
        line = {name: value if len(value) <= stats.LONGEST else "" for name, value in line.items()}
        spilt = [
            f"{name}: {value}"
            for name, value in fighter.stats.items()
            if not cells.blank(value) and not line.get(stats.key(name))
        ]
        has = [*map(self.gear, fighter.kit), *(self.rule(*each) for each in fighter.rules.items())]
        if len(has) > SHORT:
            self.notes.add(Why.SHORTENED, fighter.name)
        most = fighter.bounds.most
        return {
            "name": fighter.name,
            "text": clipped(" · ".join([*fighter.remarks, *spilt]), LONGEST_REMARKS),
            "rank": self.heading("ranks", fighter.rank) if fighter.rank else "",
            "cost": fighter.cost,
            "most": most if most and most <= SHORT else None,
            "stats": list(map(stats.figure, line.values())) if any(line.values()) else [],
            "lists": [self.price_list(fighter)] if fighter.options else [],
            "has": has[:SHORT],
        }

    def heading(self, part: str, name: str) -> str:
        """Once a game has nearly as many as it can, the rest share one."""
        if len(self.data[part]) >= MOST[part] - 1 and (part, _name(name), ()) not in self.ids.given:
            name = "Other"
        id = self.ids.of(part, _name(name))
        self.data[part].setdefault(id, {"name": _name(name)})
        return id

    def rule(self, name: str, text: str) -> str:
        id = self.ids.of("rule", name, text)
        kind = self.heading("types", "Special rules")
        self.data["abilities"][id] = {"name": _name(name), "text": clipped(text, LONGEST_RULE), "type": kind}
        return id

    def gear(self, gear: Gear) -> str:
        id = self.ids.of("item", gear.name, gear.text)
        self.data["gear"].setdefault(id, {"name": gear.name, "text": gear.text})
        return id

    def price_list(self, fighter: Fighter) -> str:
        prices = {}
        for each in fighter.options:
            prices[id := self.gear(each)] = each.price
            self.uses.setdefault(id, []).append(each)
        key = ("list", frozenset(prices.items()))
        if key not in self.ids.given:
            id = self.ids.given[key] = self.ids.of("list", f"{fighter.name} list", key)
            self.lists[id] = prices
            self.data["lists"][id] = {"name": fighter.name}
        return self.ids.given[key]

    def price_gear(self) -> None:
        """A thing has its commonest price, and a list has its own where that differs."""
        gear = self.data["gear"]
        for id, thing in gear.items():
            if uses := self.uses.get(id):
                thing["type"] = self.heading("types", _commonest(each.heading for each in uses))
                thing["cost"] = _commonest(each.full_price for each in uses)
                if most := self.loosest(thing["name"], {each.most for each in uses}):
                    thing["figures"] = {CARRIED: min(most, SHORT)}
                if most := self.loosest(thing["name"], {each.most_in_gang for each in uses}):
                    thing["needs"] = f"owns('{id}') < {min(most, SHORT)}"
            elif "type" not in thing:
                thing["type"] = self.heading("types", GEAR)
        for id, prices in self.lists.items():
            own = {item: price for item, price in prices.items() if price != gear[item]["cost"]}
            self.data["lists"][id] |= {"has": [item for item in prices if item not in own], "prices": own}

    def loosest(self, name: str, mosts: set[int | None]) -> int | None:
        if len(mosts) > 1:
            self.notes.add(Why.LIMIT_VARIES, name)
        return None if None in mosts else max(filter(None, mosts), default=None)

    def write_limits(self) -> None:
        limits: list[Data] = []
        if any("figures" in thing for thing in self.data["gear"].values()):
            most = f"it.{spelt(CARRIED)}"
            says = f"{{fighter}} can have {{{most}}} × {{it}} at most."
            limits.append({"of": "gear", "for": most, "needs": f"it.held <= {most}", "says": says})
        factions = self.data["factions"]
        for (needs, says, holds), ids in self.limits.items():
            if len(limits) == MOST["limits"]:
                self.notes.add(Why.OTHER_LIMIT, says)
                continue
            limit = {"needs": needs, "says": says, "holds": holds}
            if len(ids := list(dict.fromkeys(ids))) < len(factions):
                tag = ids[0] if len(ids) == 1 else self.ids.of("tag", "some factions", tuple(ids))
                for id in ids if len(ids) > 1 else ():
                    factions[id]["tags"] = list(dict.fromkeys([*factions[id].get("tags", ()), tag]))
                limit["for"] = f"gang.has('{tag}')"
            limits.append(limit)
        self.data["limits"] = limits


def _name(text: str) -> str:
    return clipped(text, LONGEST_NAME)


def _commonest(values: Iterable[Hashable]) -> Any:
    return Counter(values).most_common(1)[0][0]
