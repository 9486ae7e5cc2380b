"""Small roster files, made up for these tests."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

from openpyxl import Workbook

from rules.core.values import replace
from rules.games.registry import ruleset
from rules.kit.features.rosters import rostering
from rules.kit.rosters import drafts, readers

PUNK = "punkapocalyptic"


def read(data, game=PUNK, table=0):
    data = data.encode() if isinstance(data, str) else data
    return readers.read(data, rostering(ruleset(game)).layout, table=table)


def check(data, game=PUNK, faction="", limit="", table=0):
    reading = read(data, game, table)
    reading = replace(reading, roster=replace(reading.roster, faction=faction or reading.roster.faction))
    return drafts.check(ruleset(game), reading, drafts.read_limit(ruleset(game), str(limit)))


def build(data, game=PUNK, faction="", limit=""):
    roster = check(data, game, faction, limit).roster
    return drafts.Workbench.of(ruleset(game), roster, drafts.read_limit(ruleset(game), str(limit)))


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook(*sheets):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Tab {number}")
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def costs(points=None, **others):
    listed = [{"name": f" {name}", "typeId": f"id-{name}", "value": value} for name, value in others.items()]
    return listed + ([] if points is None else [{"name": " Points", "typeId": "id-1", "value": points}])


def profile(kind, **figures):
    listed = [{"name": name, "$text": str(value)} for name, value in figures.items()]
    return {"name": kind, "typeName": kind, "characteristics": listed}


BODY = profile("Model", Move=5, Wounds=2)
BLADE = profile("Weapon", Range=1, Attacks=2, Strength=4)


def pick(name, points=0, *children, type="upgrade", number=1, has=(), **more):
    node = {"name": name, "type": type, "number": number, "costs": costs(points), "profiles": list(has)}
    return {**node, "selections": list(children), **more}


def fighter(name, points=0, *children, **more):
    return pick(name, points, *children, **{"type": "model", "has": [BODY], **more})


def force(*selections, **more):
    return {"name": "Force", "catalogueName": "Scrappers", "selections": list(selections), **more}


def tree(*forces, total=None, **more):
    return {"name": "Night Shift", "costs": costs(total), "forces": list(forces), **more}


def as_json(roster):
    def trimmed(node):
        if isinstance(node, dict):
            return {key: trimmed(value) for key, value in node.items() if value not in ([], "")}
        return list(map(trimmed, node)) if isinstance(node, list) else node

    return json.dumps({"roster": trimmed(roster)}).encode()


def as_ros(roster):
    def fill(element, node):
        for key, value in node.items():
            if isinstance(value, list):
                group = SubElement(element, key)
                for each in value:
                    fill(SubElement(group, key[:-1]), each)
            elif key == "$text":
                element.text = value
            else:
                element.set(key, str(value))
        return element

    root = fill(Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema"), roster)
    return tostring(root, "utf-8", xml_declaration=True)


def as_rosz(roster):
    return zipped({"Night Shift.ros": as_ros(roster)})
