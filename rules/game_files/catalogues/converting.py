"""From BattleScribe's files to a game file, and a preview of what became of them."""

from math import ceil
from statistics import median
from textwrap import wrap
from typing import NamedTuple

import msgspec

from rules.core import words
from rules.core.data import FIXTURES
from rules.core.errors import Refused
from rules.core.values import Value
from rules.game_files.catalogues import factions, files, stats
from rules.game_files.catalogues.assembling import Assembly, Data, slug
from rules.game_files.catalogues.entries import View
from rules.game_files.catalogues.factions import Faction
from rules.game_files.catalogues.gear import LONGEST_NAME, clipped
from rules.game_files.catalogues.notes import Note, Notes, Why
from rules.game_files.catalogues.pricing import DEAREST
from rules.game_files.catalogues.system import Picked, System, number
from rules.game_files.format import loading, writing
from rules.game_files.format.document import GameFile
from rules.game_files.format.faults import Faulty
from rules.kit.rosters import cells
from rules.kit.rosters.readers.base import unreadable

USUAL_GANG = 10
LONGEST_RULING, MOST_RULINGS_A_NOTE = 3_900, 10


class Wishes(Value, frozen=True, kw_only=True):
    """Whatever is empty is worked out. A system or a cost type goes by its id or its name."""

    system: str = ""
    cost_type: str = ""
    name: str = ""
    funds: int | None = None


class Preview(Value, frozen=True, kw_only=True):
    """`id` is the one in the file. `factions` has how many profiles each can hire."""

    id: str
    name: str
    system: Picked
    cost_type: Picked
    funds: int
    why_funds: str
    factions: dict[str, int]
    profiles: int
    gear: int
    stats: list[str]
    left_out: list[Note]


class Converted(NamedTuple):
    source: bytes
    preview: Preview


def convert(given: files.Files, wishes: Wishes = Wishes()) -> Converted:  # noqa: B008 (it is frozen)
    """Raises `Refused`, with the cause."""
    notes = Notes()
    system = System(files.documents(given, notes), notes, wishes.system, wishes.cost_type)
    found = _factions(system)
    funds, why_funds = _funds(system, found, wishes.funds)
    name = (
        words.typed(wishes.name, "name") if wishes.name.strip() else clipped(system.rules.name, LONGEST_NAME)
    )
    data = _campaign(system, name, funds)
    own = {part: len(data[part]) for part in ("profiles", "gear")}
    columns = Assembly(data, found, notes).columns
    data["rulings"] += _rulings(notes.listed())
    preview = Preview(
        id=data["id"],
        name=name,
        system=system.picked,
        cost_type=system.cost_type,
        funds=funds,
        why_funds=why_funds,
        factions={
            it["name"]: len(each.fighters) for it, each in zip(data["factions"].values(), found, strict=True)
        },
        profiles=len(data["profiles"]) - own["profiles"],
        gear=len(data["gear"]) - own["gear"],
        stats=columns,
        left_out=notes.listed(),
    )
    del system, found  # the XML is most of the memory
    return Converted(_written(data), preview)


def _factions(system: System) -> list[Faction]:
    playable = [each for each in system.catalogues if each.root.get("library") != "true"]
    views = [View(system, each) for each in playable or [system.rules]]
    kinds = stats.stat_kinds(entry for view in views for entry in factions.nearby(view))
    found, met = [], set[str]()
    for view in views:
        reader = factions.Reader(view, kinds)
        if (faction := reader.faction()).fighters:
            found.append(faction)
        else:
            system.notes.add(Why.NO_FIGHTERS, faction.name)
        met |= reader.met
        view.forget()
    if not found:
        others = system.notes.of(Why.OTHER_SYSTEM)
        hint = f" These need another .gst file: {cells.some(others)}." * bool(others)
        raise system.failure(
            f"No catalogue (.cat) of {cells.quoted(system.rules.name)} has anyone to hire.{hint}"
        )
    hired = {fighter.name for faction in found for fighter in faction.fighters}
    for each in system.all(".//selectionEntry[@type='model']"):
        if each.get("id") not in met and (name := files.tidy(each.get("name"))) not in hired:
            system.notes.add(Why.UNREACHED, name)
    return found


def _least(faction: Faction) -> int:
    """What its smallest gang costs."""
    needed = sum(each.cost * each.bounds.least for each in faction.fighters if each.bounds[:2] == (1, 1))
    return max(needed, min(each.cost for each in faction.fighters))


def _funds(system: System, found: list[Faction], wanted: int | None) -> tuple[int, str]:
    dearest = max(found, key=_least)
    least = min(_least(dearest), DEAREST)
    if wanted is not None:
        if not least <= wanted <= DEAREST:
            why = f" No gang of {dearest.name} can start with less." * (wanted < least and least > 0)
            message = f"Starting funds can be from {least:,} to {DEAREST:,}.{why}"
            raise Refused(message, field="funds", code="invalid")
        return wanted, "You chose them."
    for kind in system.all("costTypes/*"):
        limit = int(number(kind.get("defaultCostLimit")) or 0)
        if kind.get("id") == system.cost_type.id and max(least, 1) <= limit <= DEAREST:
            return limit, "That is the data's own limit."
    costs = [each.cost for faction in found for each in faction.fighters if each.cost]
    enough = max(ceil(USUAL_GANG * median(costs or [10])), 2 * least)
    step = 50 if enough >= 200 else 10
    why = f"The data sets no limit, so this is about {USUAL_GANG} typical fighters. Check your rulebook."
    return min(ceil(enough / step) * step, DEAREST), why


def _campaign(system: System, name: str, funds: int) -> Data:
    data: Data = writing.as_data(loading.load((FIXTURES / "games" / "any-game.yaml").read_bytes()))
    money, author = system.cost_type.name, files.tidy(system.rules.root.get("authorName"))
    currency = {"name": clipped(money[0].upper() + money[1:], LONGEST_NAME), "unit": money[:12].strip()}
    return data | {
        "id": f"{slug(name, 'game')}-catalogue",  # never that of a shipped game, whose edition it would be
        "name": name,
        "summary": "Build gangs from its lists, and enter what your rulebook gives you after each battle.",
        "credit": clipped(f"BattleScribe data{f' by {author}' * bool(author)}", 200),
        "notice": "Converted from BattleScribe data. The rulings list what was left out or simplified.",
        "currencies": {next(iter(data["currencies"])): currency | {"start": funds}},
        "typed": data["typed"] | {"paid": True},
        "resale": {
            "if": "it.paid",
            "price": "it.paid / 2",
        },  # lists differ, so the usual price could pay more
    }


def _rulings(notes: list[Note]) -> list[Data]:
    """So that players see them too, and not only whoever converted it."""
    return [
        {
            "id": f"conversion-{index}-{part}",
            "name": f"Conversion, note {index}",
            "source": "ours",
            "text": text,
        }
        for index, note in enumerate(notes, 1)
        for part, text in enumerate(
            wrap(f"{note.why}. {'; '.join(note.names)}.", LONGEST_RULING, max_lines=MOST_RULINGS_A_NOTE), 1
        )
    ]


def _written(data: Data) -> bytes:
    for part in ("profiles", "gear", "abilities", "lists"):
        data[part] = {
            id: {key: value for key, value in entry.items() if value or key == "cost"}
            for id, entry in data[part].items()
        }
    order = [field.encode_name for field in msgspec.structs.fields(GameFile)]
    source = writing.as_yaml({key: data[key] for key in order if data.get(key)}).encode()
    try:
        loading.load(source)
    except Faulty as faulty:
        why = faulty.faults[0].message
        raise unreadable(
            f"The data does not fit in one game file. {why} Leave some catalogues out."
        ) from None
    return source
