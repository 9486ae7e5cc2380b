"""A small workbook, with one of its parts changed."""

from tests.rules.kit.rosters.files import (
    unzipped,
    workbook,
    zipped,
)

CELLS = [
    ["Name", "Profile", "Count", "Gear", "Cost"],
    ["Zoë", "Leader", 1, "Axe, Knife", 7.5],
    ["", "Juve", 2, "", 1],
]


TAB = "xl/worksheets/sheet1.xml"


def in_workbook(change, part=TAB):
    members = unzipped(workbook(CELLS))
    return zipped(members | {part: change(members[part])})


def styled(count):
    return in_workbook(
        lambda xml: xml.replace(b"</cellXfs>", b"<xf/>" * count + b"</cellXfs>"), "xl/styles.xml"
    )
