"""A sheet as people really save it gives what a clean one gives."""

import datetime

import pytest

from rules.kit.rosters.cells import in_writing
from rules.kit.rosters.readers import Which
from tests.rules.kit.rosters.files import build, check, read, unzipped, workbook, zipped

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
    "a list of prices below": CLEAN + "\nItem,Price\nDagger,8\nShield,5\n",
    "xlsx": workbook(CELLS),
    "xlsx with a title and a total": workbook([["Rats"], [], *CELLS, ["Total", None, None, "=SUM(D4:D5)"]]),
    "xlsx behind another tab": workbook([["Read me"]], [[None, *row] for row in CELLS]),
}


@pytest.mark.parametrize("how", SAVED)
def test_it_gives_the_clean_sheets_roster(how):
    checked = check(SAVED[how], limit=1320)

    assert (checked.cost, checked.models, checked.problems) == (1250 + 2 * 35, 3, [])
    lines = [(line.name, line.gear, line.cost) for line in in_writing(build(SAVED[how]).roster).lines]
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


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Старый охотник", "Весёлый механик", "Молодой разведчик", "Главарь банды пустоши"]),
        ("mac-roman", ["Begoña Núñez", "Chloé"]),
        ("cp1250", ["Michał Żuk", "Wiesława"]),
        ("cp1252", ["Jürgen Müller", "Käthe"]),
    ],
)
def test_a_file_that_is_not_unicode_is_read_and_says_how(encoding, names):
    reading = read("\r\n".join(["Name,Cost", *(f"{name},5" for name in names)]).encode(encoding))

    assert [line.name for line in reading.roster.lines] == names
    assert reading.warnings[0].startswith("The file is not Unicode, and was read as")
    assert "“CSV UTF-8”" in reading.warnings[0]


def test_a_formula_whose_saved_result_is_empty_is_an_empty_cell():
    parts = unzipped(workbook([["Name", "Cost", "Gear"], ["Kid", 40, '=IF(D2="","",D2)'], [None, "=A3"]]))
    sheet = parts["xl/worksheets/sheet1.xml"]
    for cell in (b'"C2"', b'"B3"'):
        sheet = sheet.replace(cell, cell + b' t="str"')

    [line] = check(zipped(parts | {"xl/worksheets/sheet1.xml": sheet})).roster.lines

    assert (line.name, line.gear, line.cost) == ("Kid", "", "40")


RATS, KINGS = "Name,Cost\nBoss,90\nGrunt,30\n", "Name,Cost\nChief,100\n"
SEVERAL = {
    "a Roster column": ("Roster,Name,Cost\nRats,Boss,90\n,Grunt,30\nKings,Chief,100\n", [120, 100, 220]),
    "a gap": (f"{RATS}\n{KINGS}", [120, 100, 220]),
    "titles": (f"Rats\n{RATS}\nKings\n{KINGS}", [120, 100, 220]),
    "totals": (f"{RATS}Total,120\n{KINGS}Total,100\n", [120, 100, 220]),
    "a price list": (f"{RATS}\nName,Type,Cost\nDagger,melee,8\n", [120, 8]),
    "other headings": ("Warband,Gold each,Number\nScout,15,4\n,,\nName,Type,Cost\nDagger,melee,8\n", [60, 8]),
    "unknown headings": ("Wer,Preis,Zahl\nChef,50,1\nHund,15,4\n\nName,Type,Cost\nDagger,melee,8\n", [8]),
}


@pytest.mark.parametrize("shape", SEVERAL)
def test_a_sheet_with_several_tables_asks_which_is_the_roster(shape):
    sheet, costs = SEVERAL[shape]
    with pytest.raises(Which) as asked:
        read(sheet)

    assert len(asked.value.readings) == len(costs)
    assert [check(sheet, table=number).cost for number in range(1, len(costs) + 1)] == costs


@pytest.mark.parametrize(("numbers", "models"), [("123", 3), ("142", 7)])
def test_a_number_column_counts_models_unless_it_numbers_the_rows(numbers, models):
    assert check("Number,Name,Cost\n" + "".join(f"{number},Lad,5\n" for number in numbers)).models == models


TWO = "Name,Cost\nBoss,100\nThug,20\n"


@pytest.mark.parametrize(
    "sheet",
    [
        TWO + "\nPoints spent,120\nPoints left,380\n",
        TWO + "Total,120\nRemaining,380\nLimit,500\n",
        TWO + "Warband total,120\nMax,500\nLeft,380\nModels,2\n",
        TWO + "Points limit,500\nTotal spent: 120\n",
        "Name,Cost\nBoss,100\nSubtotal heroes,100\nThug,20\nHenchmen sub-total,20\nTotal,120\n",
        "Name,Cost\nBoss,100\nTotal heroes,100\nThug,20\nHenchmen total,20\nGrand total,120\n",
    ],
)
def test_a_summary_row_is_no_fighter(sheet):
    checked = check(sheet)
    assert (checked.models, checked.cost, checked.faults, read(sheet).total) == (2, 120, [], "120")


@pytest.mark.parametrize("name", ["Max", "Left", "Total Carnage", "Sum Ting", "No Limit", "Rex 5", "'Limit"])
def test_a_fighter_may_have_a_name_like_a_summarys_or_a_counts(name):
    checked = check(f"{TWO}{name},7\n")
    assert (checked.models, checked.faults, checked.roster.lines[-1].name) == (3, [], name.lstrip("'"))


@pytest.mark.parametrize("name", ["3x Thug", "3 x Thug", "3×Thug", "Thug x3", "Thug ×3", "Thug (x3)"])
@pytest.mark.parametrize(
    "sheet", ["Name,Cost each\n{},20", "Name,Cost\n{},20\nTotal,60", "Name,Cost\n{},60\nTotal,60"]
)
def test_a_count_in_a_name_counts(name, sheet):
    checked = check(sheet.format(name))
    assert (checked.models, checked.cost, checked.faults, checked.roster.lines[0].name) == (3, 60, [], "Thug")


@pytest.mark.parametrize(
    ("name", "asked"), [("3x Thug", "is taken for each of the 3"), ("3 Thugs", "is several models")]
)
def test_a_count_that_could_be_read_in_two_ways_is_asked_about(name, asked):
    [fault] = check(f"Name,Cost\n{name},60").faults
    assert asked in fault


def test_a_workbooks_sheets_are_offered_as_tables_are():
    book = workbook([["Name", "Cost"], ["Knife", 5], ["Gun", 15]], [["Read me"]], CELLS)
    with pytest.raises(Which) as asked:
        read(book)
    assert [label.partition(".")[0] for label in asked.value.readings] == ["Sheet “Tab 1”", "Sheet “Tab 3”"]
    assert check(book, table=2).cost == 1320


def test_a_sheet_that_cannot_be_read_is_not_passed_over_unasked():
    with pytest.raises(Which, match="The sheet “Tab 2” cannot be read"):
        read(workbook(CELLS, [["Name", "Cost"], *[["Rat", 1]] * 2_001]))


def test_a_count_that_is_filled_in_leaves_the_name_alone():
    [line] = check("Name,Count,Cost\nMk x2,1,60").roster.lines
    assert (line.name, line.count) == ("Mk x2", "1")


def test_a_workbook_of_one_sheet_needs_no_warning():
    assert read(workbook(CELLS)).warnings == ()
