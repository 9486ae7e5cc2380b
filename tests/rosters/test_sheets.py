"""A sheet as people really save it gives what a clean one gives."""

import datetime

import pytest

from tests.rosters.files import build, check, read, workbook

CLEAN = "Name,Count,Gear,Cost\nZoë,1,Axe + Pistol,1250\nRunt,2,Knife,35\n"
CELLS = [["Name", "Count", "Gear", "Cost"], ["Zoë", 1, "Axe + Pistol", 1250.0], ["Runt", 2, "Knife", 35]]

SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "a hint at the separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Macs' line ends": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "a title": "My gang; spring league,,,\n\n" + CLEAN,
    "a title that names a column": "Name,The Rats\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "a totals row": CLEAN + "TOTAL:,3,,1320\n",
    "a totals row with its label in the middle": CLEAN + ",,Total points,1320\n",
    "a totals row with no label": CLEAN + ",,,1320\n",
    "the header twice": CLEAN.replace("Runt", "Name,Count,Gear,Cost\nRunt"),
    "case and order": "COST (pts),gear, name ,QTY\n1250,Axe;Pistol,Zoë,\n35,Knife,Runt,2\n",
    "a chat's code fence": f"```csv\n{CLEAN}```\n",
    "extra columns": 'Painted,Name,Count,Gear,Cost,\ny,Zoë,1,"Axe, Pistol","1,250",\n,Runt,2,Knife,35 pts,',
    "continental numbers": "Name;Count;Gear;Cost\nZoë;1;Axe, Pistol;1.250\nRunt;2,0;Knife;35,00\n",
    "gear over two lines": CLEAN.replace("Axe + Pistol", '"Axe\nPistol"'),
    "gear in two columns": "Name,Count,Gear,Gear,Cost\nZoë,1,Axe,Pistol,1250\nRunt,2,,Knife,35\n",
    "xlsx": workbook(CELLS),
    "xlsx with a title and a total": workbook([["Rats"], [], *CELLS, ["Total", None, None, "=SUM(D4:D5)"]]),
    "xlsx behind another tab": workbook([["Read me"]], [[None, *row] for row in CELLS]),
}


@pytest.mark.parametrize("how", SAVED)
def test_it_gives_the_clean_sheets_roster(how):
    checked = check(SAVED[how], limit=1320)

    assert (checked.cost, checked.models, checked.problems) == (1250 + 2 * 35, 3, [])
    lines = [(line.name, line.gear, line.cost) for line in build(SAVED[how]).roster.lines]
    assert lines == [("Zoë", "Axe + Pistol", "1250"), ("Runt", "Knife", "35"), ("Runt 2", "Knife", "35")]


def test_a_clean_sheet_has_no_warning_and_a_title_names_the_roster():
    checked = check("The Rats\n" + CLEAN + "Total,,,1320\n")
    assert (checked.roster.name, checked.warnings) == ("The Rats", [])


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        (SAVED["extra columns"], "Not used, since a roster has no such column: “Painted”."),
        (
            CLEAN + "Total,,,1300\n",
            "The file gives its total as 1,300. Its lines come to 1,320, which is used.",
        ),
        ("Player,Sam\n" + CLEAN, "Row 1 is above the header, and is left out: “Player, Sam”."),
        (
            "Name,Cost,Paint\nA,1,\n,,red\nB,1,",
            "Row 3 has nothing in the roster's columns, and is left out: “red”.",
        ),
        ("Name,Cost\nA,1\nSubtotal,1\nB,1", "Row 3 is a total, and is left out: “Subtotal, 1”."),
        ("Name,Cost\n# maybe more\nA,1", "Row 2 is a comment, and is left out: “# maybe more”."),
        ("Name,Cost\nA,35.000", "Row 2: The cost 35.000 is read as 35000, not as 35."),
        (SAVED["xlsx behind another tab"], "Only the sheet “Tab 2” was read, not “Tab 1”."),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "xlsx",
)
def test_nothing_is_dropped_silently(sheet, warning):
    assert warning in check(sheet).warnings


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        ("Name,Cost\n\nA,lots", "Row 3: Cost is “lots”, and must be a whole number"),
        ("Name,Cost\nA,12½", "Row 2: Cost is “12½”, and must be a whole number"),
        ("Name,Cost\nA,-5", "Row 2: Cost is “-5”"),
        ("Name,Cost\nA,", "Row 2: A line needs a cost"),
        ("Name,Cost\n,5\nB,5", "Row 2: A line needs a name"),
        ("Name,Count,Cost\nA,0,5", "Row 2: Count is “0”, and must be a whole number from 1 to 200"),
        ("Name,Cost\nA,1,250", "Row 2: It has more cells than the header, so “250” is in no column"),
        ("Name,Cost,Cost\nA,5,6", "Row 2: More than one column is headed Cost: “5” and “6”"),
        ("Name,Cost,Faction\nA,5,Rats\nB,5,Cats", "Row 3: Faction is “Cats” here, and “Rats” further up"),
        ("Name,Cost,Deploys late\nA,5,maybe", "Row 2: Deploys late is “maybe”, and must be yes or no"),
        ("Name,Count,Cost\nA,200,1\nB,1,1", "The roster has 201 models, and can have 200 at most"),
        (workbook([["Name", "Count", "Cost"], ["A", "=1+1", 5]]), "Row 2: Count is “=1+1”"),
        (workbook([["Name", "Cost"], ["A", 1.125]]), "Row 2: Cost is “1.1250”"),
        (workbook([["Name", "Cost"], ["A", datetime.date(2024, 1, 2)]]), "Row 2: Cost is “2024-01-02"),
    ],
    ids=lambda value: value[:25] if isinstance(value, str) else "xlsx",
)
def test_a_fault_names_its_row_and_cause(sheet, fault):
    checked = check(sheet)
    assert not checked.legal
    assert [found[: len(fault)] for found in checked.faults] == [fault]


def test_names_that_only_look_like_something_else_are_names():
    pasted = 'Name\tCost\nTotal Recall\t5\n"Mad" Max\t5\n#1\t5\n\'Enry\t5\n'
    assert [line.name for line in read(pasted).roster.lines] == ["Total Recall", '"Mad" Max', "#1", "'Enry"]


def test_another_script_in_an_old_encoding_is_read_with_a_warning():
    names = ["Старый охотник", "Весёлый механик", "Молодой разведчик", "Главарь банды пустоши"]
    reading = read("\n".join(["Name,Cost", *(f"{name},5" for name in names)]).encode("cp1251"))

    assert [line.name for line in reading.roster.lines] == names
    assert "not UTF-8" in reading.warnings[0]
