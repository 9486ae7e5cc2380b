"""Small BattleScribe files, written from scratch."""

import io
import zipfile
from itertools import count

from rules.game_files.catalogues.converting import Wishes, convert
from rules.game_files.catalogues.notes import Why
from rules.game_files.format.loading import load

_HOLDERS = {
    "selectionEntry": "selectionEntries",
    "categoryEntry": "categoryEntries",
    "forceEntry": "forceEntries",
}
_ids = count()


def node(tag, *parts, text="", **attributes):
    """Each part goes into the list that holds its kind."""
    lists = {}
    for kind, xml in parts:
        lists[holder] = lists.get(holder := _HOLDERS.get(kind, f"{kind}s"), "") + xml
    inner = "".join(f"<{holder}>{xml}</{holder}>" for holder, xml in lists.items())
    written = "".join(f' {key}="{value}"' for key, value in {"id": f"n{next(_ids)}", **attributes}.items())
    return tag, f"<{tag}{written}>{text}{inner}</{tag}>"


def cost(value, kind="scrip"):
    return node("cost", name=f" {kind.title()}", typeId=kind, value=value)


def entry(name, price, *parts, type="upgrade", **attributes):
    return node("selectionEntry", cost(price), *parts, name=name, type=type, **attributes)


def profile(name, kind, **figures):
    listed = (node("characteristic", name=key, typeId=key, text=value) for key, value in figures.items())
    return node("profile", *listed, name=name, typeName=kind)


def stats(name, pace=5):
    return profile(name, "Drifter", Pace=pace, Aim="4+", Grit=2)


def model(name, price, *parts, **attributes):
    return entry(name, price, stats(name), *parts, **{"type": "model"} | attributes)


def group(name, *parts, default="", **attributes):
    return node("selectionEntryGroup", *parts, name=name, defaultSelectionEntryId=default, **attributes)


def link(target, *parts, **attributes):
    return node("entryLink", *parts, targetId=target, **attributes)


def least(value, scope="parent", **attributes):
    return node("constraint", type="min", value=value, scope=scope, field="selections", **attributes)


def most(value, scope="parent", **attributes):
    return node("constraint", type="max", value=value, scope=scope, field="selections", **attributes)


def modifier(type, field, value, *parts):
    return node("modifier", *parts, type=type, field=field, value=value)


def shared(part):
    return "sharedSelectionEntryGroup" if "Group" in part[0] else "sharedSelectionEntrie", part[1]


def catalogue(name, *parts, system="dust", **attributes):
    own = {"id": name, "name": name, "gameSystemId": system, "xmlns": "http://www.battlescribe.net/schema"}
    return node("catalogue", *parts, **own | attributes)[1].encode()


def system(*parts, id="dust", limit=-1):
    kinds = (
        node("costType", id="fame", name="Fame"),
        node("costType", id="scrip", name=" Scrip", defaultCostLimit=limit),
    )
    return node("gameSystem", *kinds, *parts, id=id, name=id.title())[1].encode()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def only(*parts):
    return {"dust.gst": system(), "rats.cat": catalogue("Rats", *parts)}


RIFLE = shared(entry("Rifle", 12, profile("Rifle", "Weapon", Range=24, Power=3), id="rifle"))
KNIFE = shared(entry("Knife", 2, profile("Knife", "Weapon", Range=1, Power=1), id="knife"))
DUST = {
    "dust.gst": system(RIFLE, KNIFE, limit=300),
    "rats.cat": catalogue(
        "Rats",
        model(
            "Boss", 50, least(1, "roster"), most(1, "roster"), link("knife", least(1)), link("rifle", most(1))
        ),
        model("Runt", 10, link("rifle", cost(9)), entry("Limp", 0), cost(1, "fame")),
    ),
    "crows.cat": catalogue("Crows", model("Crow", 20, link("rifle", most(1)))),
}


class Result:
    def __init__(self, files, **wishes):
        self.source, self.preview = convert(files, Wishes(**wishes))
        self.file = load(self.source)

    def profiles(self, faction="rats"):
        return {each.name: each for each in self.file.profiles.values() if faction in each.factions}

    def costs(self, faction="rats"):
        return {name: each.cost.constant for name, each in self.profiles(faction).items()}

    def prices(self, name, faction="rats"):
        gear, found = self.file.gear, {}
        for each in map(self.file.lists.get, self.profiles(faction)[name].lists):
            found |= {
                gear[id].name: each.prices.get(id, gear[id].cost.constant) for id in (*each.has, *each.prices)
            }
        return found

    def noted(self, why: Why):
        return next((note.names for note in self.preview.left_out if note.why == why.value), [])
