"""A file's lists and charts, for the reference pages and the ruleset's JSON."""

from collections.abc import Iterator
from typing import Any, cast

from rules.core.display import Chapter, Table
from rules.engine.game import AnyGame, Game
from rules.engine.memory import Memory
from rules.engine.ruleset import Ruleset
from rules.game_files.band import Band
from rules.game_files.book import Book
from rules.game_files.display import cards
from rules.game_files.format import effects
from rules.game_files.format.catalogue import SHELVES, Ware
from rules.game_files.format.document import Grid, named
from rules.game_files.format.faults import Path, dotted
from rules.game_files.format.walking import survey
from rules.game_files.records import Gang, State
from rules.game_files.roster import fighters
from rules.game_files.scope import Focus, Scope
from rules.kit import reference


def hirable(book: Book, faction: str) -> Iterator[tuple[str, str, int]]:
    """Each profile that has a price, with its name and what it costs a gang that has nothing."""
    band = Band(book, Gang(seat=0, key=0, name="", faction=faction), {}, ())
    for id, profile in book.profiles_of(faction):
        if profile.cost:
            cost = profile.cost.constant
            if cost is None:
                cost = Scope(_blank(book), Focus(band, fighters.recruit_of(band, id))).number(profile.cost)
            yield id, book.names[id], cost


def _blank(book: Book) -> AnyGame:
    """A game that has no records, and whose switches are at their defaults."""
    switches = {switch.id: switch for ruling in book.file.rulings for switch in ruling.switches}
    game: AnyGame = Game(cast(Ruleset, None), Memory())
    game.put(State(settings={id: switch.default for id, switch in switches.items()}))
    return game


def catalogue(book: Book) -> dict[str, Any]:
    def listed(ware: Ware) -> dict[str, object]:
        return reference.priced(ware, ware.price, type=ware.entry.type, text=ware.entry.text)

    factions = [
        {
            "id": faction,
            "name": cards.faction_name(book, faction),
            "profiles": [
                {
                    "id": id,
                    "name": name,
                    "cost": cost,
                    "stats": book.stats_of(faction, id),
                    "rank": book.profiles[id].rank,
                }
                for id, name, cost in hirable(book, faction)
            ],
        }
        for faction in book.file.factions
    ]
    return reference.catalogue(
        factions=factions,
        tables={id: {"columns": grid.columns, "rows": grid.rows} for id, grid in book.file.tables.items()},
        prices={id: list(map(listed, wares.values())) for id, wares in book.shelves.items()},
        **{shelf: [listed(ware) for ware in book.wares.values() if ware.shelf == shelf] for shelf in SHELVES},
    )


def _faction(book: Book, faction: str) -> Table:
    costs = {id: cost for id, _, cost in hirable(book, faction)}
    rows = (
        (
            book.names[id],
            book.names.get(profile.rank, ""),
            f"{costs[id]:,}" if id in costs else "–",
            str(profile.most or (1 if profile.leads else "–")),
            " ".join(cards.figure(book, stat, value) for stat, value in book.stats_of(faction, id).items()),
            " ".join(filter(None, [", ".join(book.names[each] for each in profile.has), profile.text])),
        )
        for id, profile in book.profiles_of(faction)
    )
    columns = "Profile", "Rank", "Cost", "Most", " ".join(book.stat_labels.values()), "Has"
    return Table(
        faction, cards.faction_name(book, faction), columns, tuple(rows), book.file.factions[faction].text
    )


def _cost(ware: Ware) -> str:
    cost = ware.entry.cost
    return cost.source if cost and cost.throw else f"{ware.price:,}" if cost or ware.price else "–"


def _shelf(book: Book, shelf: str) -> Iterator[Table]:
    headed: dict[str, list[Ware]] = {}
    for ware in book.wares.values():
        if ware.shelf == shelf and ware.on_offer and not ware.type.hidden:
            headed.setdefault(ware.entry.type, []).append(ware)
    for id, wares in headed.items():
        figures = dict.fromkeys(name for ware in wares for name in ware.entry.figures)
        priced = any(_cost(ware) != "–" for ware in wares)
        rows = (
            (
                ware.name,
                *[_cost(ware)] * priced,
                *(str(ware.entry.figures.get(name, "–")) for name in figures),
                _rules(book, ware),
            )
            for ware in wares
        )
        columns = (
            "Name",
            *["Cost"] * priced,
            *(name.replace("-", " ").replace("_", " ").capitalize() for name in figures),
            "Rules",
        )
        yield Table(id or shelf, wares[0].heading, columns, tuple(rows), wares[0].type.text)


def _rules(book: Book, ware: Ware) -> str:
    changes = ", ".join(f"{book.stat_labels[id]} {change:+}" for id, change in ware.entry.changes.items())
    return " · ".join(filter(None, [changes.replace("-", "−"), ware.entry.text]))


def _lists(book: Book) -> Iterator[Table]:
    on: dict[str, list[str]] = {id: [] for id in book.file.lists}
    for ware in book.wares.values():
        for id in () if ware.of else ware.marks & on.keys():
            prices = book.file.lists[id].prices
            on[id].append(ware.name + (f" ({prices[ware.id]})" if ware.id in prices else ""))

    if rows := tuple((named(id, each), ", ".join(on[id])) for id, each in book.file.lists.items()):
        yield Table("lists", "Lists", ("List", "Has"), rows)
    if rows := tuple(
        (book.names.get(tag, tag.capitalize()), " ".join(map(str, line)))
        for tag, line in book.file.maximums.items()
    ):
        yield Table("maximums", "Maximums", ("For", " ".join(book.stat_labels.values())), rows)


def _grid(book: Book, id: str, grid: Grid) -> Table:
    rows = (
        (book.names.get(key, key), *map(str, row if isinstance(row, tuple) else [row]))
        for key, row in grid.rows.items()
    )
    columns = [book.names.get(key, key) for key in grid.columns] or ["Gives"]
    return Table(id, named(id, grid), ("For", *columns), tuple(rows), grid.text)


def _place(book: Book, path: Path) -> str:
    if path[0] != "charts":
        return dotted(path[:2])
    chart = book.file.charts[str(path[1])]
    return f"{named(str(path[1]), chart)}, {path[3]}: {chart.rows[str(path[3])].name}"


def _play(book: Book) -> Iterator[Table]:
    file = book.file
    if rows := tuple((named(id, each), each.roll or "–", each.text) for id, each in file.scenarios.items()):
        yield Table("scenarios", "Scenarios", ("Scenario", file.scenario_dice or "Roll", "Rules"), rows)
    if actions := tuple((named(id, each), each.text) for id, each in file.actions.items()):
        yield Table("actions", f"Between {file.words.battle}s", ("You can", "How"), actions)
    marks = (
        (named(id, each), ", ".join(map(str, track.at)))
        for id, each in file.counters.items()
        for track in each.tracks
    )
    if tracks := tuple(marks):
        yield Table("tracks", "Tracks", ("Counter", "Marks"), tracks)
    yield from (_grid(book, id, grid) for id, grid in file.tables.items())
    by_hand = ((path, each) for path, each in survey(file).effects if isinstance(each, effects.ByHand))
    if uses := tuple((_place(book, path), each.by_hand.source) for path, each in by_hand):
        yield Table(
            "by-hand", "Applied by hand", ("Where", "What"), uses, "The app opens the edits, and logs them."
        )


def chapters(book: Book) -> tuple[Chapter, ...]:
    file, gangs = book.file, f"{book.file.words.gang.capitalize()}s"
    found = (
        Chapter("factions", gangs, tables=(*(_faction(book, id) for id in file.factions), *_lists(book))),
        *(Chapter(shelf, shelf.capitalize(), tables=tuple(_shelf(book, shelf))) for shelf in SHELVES),
        Chapter("play", "Scenarios and tables", tables=tuple(_play(book))),
        Chapter("charts", "Charts", charts=tuple(book.charts)),
    )
    return tuple(
        Chapter(each.id, each.name, file.notice, each.tables, each.charts)
        for each in found
        if each.tables or each.charts
    )
