"""Files that are refused at once, and damaged files, which get a clean answer of one kind or the other."""

import re
from random import Random

import pytest

from rules.core.errors import Refused
from rules.games.registry import IDS
from tests.rules.kit.rosters.files import (
    as_json,
    as_ros,
    as_rosz,
    check,
    fighter,
    force,
    pick,
    read,
    tree,
    unzipped,
    workbook,
    zipped,
)
from tests.rules.kit.rosters.workbooks import CELLS, TAB, in_workbook, styled

MB = 1024 * 1024
ROSTER = tree(force(fighter("Boss", 70, pick("Axe", 5), customName="Zoë"), fighter("Runt", 30, number=3)))
SHEET = 'Rats\nName,Profile,Count,Gear,Cost\nZoë,Leader,1,"Axe, Knife",7½\n,Sniper,2,,1\nTotal,,,,9\n'
ENTITIES = '<?xml version="1.0"?><!DOCTYPE roster [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>'


def rows(count):
    return "Name,Cost\n" + "A,1\n" * count


def nested_xml(depth):
    filler = b"<x>" * (depth - 1) + b"</x>" * (depth - 1)
    return as_ros(ROSTER).replace(b"</roster>", filler + b"</roster>")


def nested_json(depth):
    return as_json(ROSTER)[:-1] + b', "[[[": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


def padded(size):
    return as_ros(ROSTER).ljust(size)


def one_sheet_many_times(xml):
    sheet = re.search(rb"<sheet .*?>", xml)[0]
    return xml.replace(sheet, sheet * 1000)


@pytest.mark.parametrize(
    ("make", "most", "reason"),
    [
        (padded, 5 * MB, "over 5 MB"),
        (lambda size: zipped({"a.ros": padded(size)}), 20 * MB, "over 20 MB once unzipped"),
        (rows, 2000, "over 2,000 rows"),
        (lambda count: workbook([["Name", "Cost"], *[["A", 1]] * count]), 2000, "over 2,000 rows"),
        (lambda count: as_json(tree(force(*[pick("A", 1, type="model")] * count))), 2000, "over 2,000 rows"),
        (nested_xml, 50, "more than 50 levels"),
        (nested_json, 50, "more than 50 levels"),
    ],
)
def test_each_limit_on_both_sides(make, most, reason):
    assert read(make(most)).roster.lines
    with pytest.raises(Refused, match=reason):
        read(make(most + 1))


REFUSED = {
    "declares entities": [
        ENTITIES,
        ENTITIES.encode("utf-16"),
        zipped({"a.ros": ENTITIES}),
        in_workbook(lambda xml: b'<!DOCTYPE w [<!ENTITY a "b">]>' + xml),
    ],
    "is empty": [b"", b"\xef\xbb\xbf \n"],
    "lists no fighters": ["Name,Cost\n", as_ros(tree(force(pick("Game size"))))],
    "no header row": ["Boss,120\nRunt,30", workbook([["Boss", 120]])],
    "Row 2 opens a quote": ['Name,Cost\n"Boss,120\nRunt,30\n"Dog",10'],
    "cut short": [as_ros(ROSTER)[:-9], as_json(ROSTER)[:-9], as_rosz(ROSTER)[:-30]],
    "not a roster from": ["<html></html>", '{"army": []}', "[[1]]"],
    "data files": ['<catalogue name="Scrappers"/>'],
    "holds 2 files": [zipped({"a.ros": as_ros(ROSTER), "b.ros": as_ros(ROSTER)})],
    "which is no number": [
        as_ros(tree(force(fighter("A", "lots")))),
        as_json(tree(force(fighter("A", float("nan"))))),
    ],
    "far larger": [
        in_workbook(lambda xml: xml.replace(b'<row r="3"', b'<row r="999999999999"')),
        styled(1_000_000),
        in_workbook(lambda xml: xml.replace(b"</row>", b"<c/>" * 400_000 + b"</row>", 1)),
        in_workbook(one_sheet_many_times, "xl/workbook.xml"),
    ],
    "not text": [b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(1, 200))],
    "old Excel": [b"\xd0\xcf\x11\xe0\xa1\xb1"],
    "a PDF": [b"%PDF-1.7"],
}


@pytest.mark.parametrize("reason", REFUSED)
def test_a_refusal_says_why(reason):
    for data in REFUSED[reason]:
        with pytest.raises(Refused, match=reason):
            read(data)


def test_a_workbook_that_has_gathered_styles_for_years_is_read():
    assert [line.name for line in read(styled(5_000)).roster.lines] == ["Zoë", ""]


JUNK = (
    b"\x00",
    b'"',
    b"\n",
    b",",
    b"<",
    b"&#0;",
    b"[",
    b"null",
    b"-",
    b"9" * 30,
    b"1e99",
    b"\\ud800",
    b"\xff",
    b"=",
)


def damaged(data, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        end = at + chance.choice([0, 1, 1, 4, 40])
        patch = chance.choice([b"", chance.choice(JUNK), chance.randbytes(end - at), data[at:end] * 2])
        data = data[:at] if chance.random() < 0.05 else data[:at] + patch + data[end:]
    return data


def members_of(data):
    """Without the one that holds the time, which would unseed the test."""
    return {name: content for name, content in unzipped(data).items() if name != "docProps/core.xml"}


def damaged_inside(data, chance):
    """Past the zip's checksums, where the reader proper has to cope."""
    members = members_of(data)
    name = TAB if TAB in members and chance.random() < 0.6 else chance.choice(sorted(members))
    return zipped(members | {name: damaged(members[name], chance)})


@pytest.mark.parametrize(
    ("whole", "damage", "tries"),
    [
        pytest.param(SHEET.encode(), damaged, 300, id="csv"),
        pytest.param(SHEET.replace(",", "\t").encode("utf-16"), damaged, 150, id="tsv"),
        pytest.param(as_ros(ROSTER), damaged, 300, id="ros"),
        pytest.param(as_json(ROSTER), damaged, 300, id="json"),
        pytest.param(as_rosz(ROSTER), damaged, 300, id="rosz"),
        pytest.param(as_rosz(ROSTER), damaged_inside, 100, id="inside a rosz"),
        pytest.param(zipped(members_of(workbook(CELLS))), damaged, 100, id="xlsx"),
        pytest.param(workbook(CELLS), damaged_inside, 100, id="inside an xlsx"),
    ],
)
def test_a_damaged_file_is_read_or_cleanly_refused(whole, damage, tries):
    chance, refusals = Random(5), []
    for _ in range(tries):
        try:
            checked = check(damage(whole, chance), chance.choice(IDS))
            messages = [*checked.problems, *checked.warnings]
        except Refused as refused:
            refusals += (messages := [refused.message])
        assert all(message.endswith(".") and message.isprintable() for message in messages), messages
    assert refusals
