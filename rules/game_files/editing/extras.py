"""Controls that stand for more than one field: a row's totals, pasted rows, a track's marks, an income."""

from collections.abc import Callable
from typing import Protocol

from rules.core import words
from rules.core.dice import parse
from rules.core.errors import BadData, Refused
from rules.game_files.editing import draft, forms, labels, limits, pasting, stats, territories, wording
from rules.game_files.editing.forms import Control, typed_in
from rules.game_files.editing.phrases import Phrases
from rules.game_files.editing.places import Data
from rules.game_files.format.document import ChartRow, GameFile, named
from rules.game_files.format.faults import Path
from rules.game_files.format.spans import spans
from rules.game_files.format.writing import as_data
from rules.kit.house_rules.base import Hint

ON_SALE = "on-sale"

_HINTS = {
    "totals": Hint("Rolled on", help="Such as 7, 2-5 or 12+."),
    "pasted": Hint(
        "Paste its rows", help="From a spreadsheet or a PDF, one row a line: 11-16 Dead: what it means."
    ),
    "marks": Hint(
        "Marks on its track", help="Such as 2, 5, 9, 14. Each earns an advance, and it stops at the last."
    ),
    "income": Hint("Income after each battle", help=labels.AMOUNT),
    "bound": Hint("How many"),
}


class Draft(Protocol):
    data: Data
    file: GameFile
    notes: list[str]


def start(file: GameFile, path: Path) -> Data:
    """What a new entry of a list begins with."""
    if path == ("holdings",):
        return {"type": territories.TYPE, "repeats": True}
    if path == ("charts",):
        return {"dice": ""}
    return {"plotted": True} if path == ("ranking",) else {}


def around(data: Data, phrases: Phrases, path: Path, form: list[Control]) -> list[Control]:
    """The path of a new entry ends in ""."""

    def extra(key: str, value: str, read: Callable[[str], object], optional: bool = True) -> Control:
        return typed_in(key, _HINTS[key], value, read, optional)

    match path:
        case ("charts", _):
            return [*form, extra("pasted", "", str)._replace(style="paste")]
        case ("charts", _, "rows", str(totals)):
            return [extra("totals", totals, pasting.totals, optional=False), *form]
        case ("counters", str(id)) if has_one_track(counter := data.get("counters", {}).get(id, {})):
            marks = ", ".join(str(mark) for track in counter.get("tracks", ()) for mark in track["at"])
            return [form[0], extra("marks", marks, forms.numbers), *form[1:]]
        case ("holdings", str(id)):
            income = extra(
                "income", territories.income(data, id), lambda text: text and forms.amount(text, phrases)
            )
            rest = [each._replace(rare=each.key != "text") for each in form[1:]]
            return [form[0], income, *rest]
        case ("limits", int(at)) if bound := limits.number_of(data["limits"][at]):
            rest = [each._replace(rare=each.rare or each.key in ("of", "needs")) for each in form]
            return [extra("bound", bound, forms.number, optional=False), *rest]
    return form


def has_one_track(counter: Data) -> bool:
    tracks = counter.get("tracks", ())
    return len(tracks) < 2 and not any("for" in track for track in tracks)


def taken_from(changed: Data) -> Data:
    return {key: changed.pop(key) for key in _HINTS if key in changed} | {
        "no dice": changed.get("dice", "") is None
    }


def apply(editing: Draft, path: Path, value: Data, given: Data) -> None:
    data = editing.data
    match path:
        case ("charts", _):
            dice = "" if given["no dice"] else value.get("dice", "d6")
            _chart(editing, value, given.get("pasted", ""), dice)
        case ("limits", _) if "bound" in given:
            if given["bound"] < 0:
                raise Refused("Give 0 or more.", field="bound")
            if not limits.set_number(value, given["bound"]):
                editing.notes.append("Check that what a player is told still fits.")
        case ("profiles", _):
            editing.notes += stats.spot_targets(editing.file, data)
        case ("charts", chart, "rows", str(key)) if given.get("totals", key) != key:
            rows = data["charts"][chart]["rows"]
            if given["totals"] in rows:
                raise Refused("Another row has just those totals.", field="totals")
            rows[given["totals"]] = rows.pop(key)
            data["charts"][chart]["rows"] = dict(sorted(rows.items(), key=lambda row: spans(row[0])))
        case ("counters", _) if "marks" in given:
            value["tracks"] = [{"at": sorted(set(given["marks"]))}] if given["marks"] else []
            if given["marks"] and not value.get("earns"):
                value["earns"] = draft.unused("advances", {*draft.names_in(editing.file), *data["counters"]})
                hidden = {"name": "Advances", "shown": False, "of": value.get("of", "fighter")}
                data["counters"][value["earns"]] = hidden
        case ("holdings", str(id)):
            if "income" in given or value.get("name", "") != getattr(
                editing.file.holdings.get(id), "name", ""
            ):
                territories.set_income(data, id, given.get("income", territories.income(data, id)))


def notation(text: str) -> str:
    """As it is typed, such as 1D6."""
    if text := text.lower().replace(" ", "").removeprefix("1" * text.lower().startswith("1d")):
        try:
            parse(text)
        except BadData:
            raise Refused("Give dice such as d6, 2d6, d20, d66 or d100.", field="dice") from None
    return text


def _chart(editing: Draft, chart: Data, pasted: str, dice: str) -> None:
    """A pasted row keeps the effects that were given by hand to the one that had its name."""
    chart["dice"] = notation(dice) or "d6"
    if pasted:
        try:
            chart["dice"], rows = pasting.chart(pasted, notation(dice))
        except BadData as error:
            raise Refused(str(error), field="pasted") from None
        had = {row.get("name", "").casefold(): row for row in chart.get("rows", {}).values()}
        chart["rows"] = {
            totals: had.get(name.casefold(), {}) | {"name": name} | ({"text": text} if text else {})
            for totals, name, text in rows
        }
        read = 0
        for row in chart["rows"].values():
            old = had.get(row["name"].casefold())
            if not old or old.get("do", []) == _stated(editing.file, old):
                row["do"] = _stated(editing.file, row)
                read += bool(row["do"])
        if read:
            editing.notes.append(f"Effects were read from {words.count(read, 'row')}: check them.")
        if idle := sum(not row.get("do") for row in chart["rows"].values()):
            editing.notes.append(f"{words.count(idle, 'row')} will do nothing until given an effect.")


def _stated(file: GameFile, row: Data) -> list[Data]:
    """As a saved draft has them, so that they can be compared."""
    effects = wording.effects_of(file, row.get("name", ""), row.get("text", ""))
    saved: Data = as_data(draft.typed({"name": "Row", "do": effects}, ChartRow))
    return list(saved.get("do", ()))


def price_list(file: GameFile, text: str) -> tuple[list[pasting.Priced], list[str]]:
    units = [unit for id, each in file.currencies.items() for unit in (each.unit, named(id, each)) if unit]
    return pasting.prices(text, units)


def put_on_sale(data: Data, id: str) -> None:
    gear, shops = data["gear"][id], data.setdefault("shops", {})
    if not shops:
        shops["market"] = {"sells": ["gear"]}
    marks = {"gear", gear.get("type"), *gear.get("tags", ())}
    open_to_all = (shop for shop in shops.values() if not shop.keys() & {"if", "to"})
    if not any(marks.intersection(shop.get("sells", ())) for shop in open_to_all):
        gear["tags"] = [*gear.get("tags", ()), ON_SALE]
        shops.setdefault(ON_SALE, {"name": "Other gear", "sells": [ON_SALE]})
