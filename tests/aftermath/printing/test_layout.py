"""Sheets drawn from made-up views, at the extremes of what players can type."""

import re
from random import Random

import pytest
from django.conf import settings

from aftermath.printing.sheets import battle, board, cards, parts, roster
from aftermath.printing.sheets.page import Paper
from rules.core.display import Board, Card, Column, Note, Section, Sheet, Standing, Stat, Tile
from rules.core.records import Gang
from rules.kit.features.tabletop import Briefing, Drawing, Shape
from tests.aftermath.printing.reading import POINTS, Pdf

on_both_papers = pytest.mark.parametrize("size", POINTS)
MM = 72 / 25.4


def gang(name="Rust Dogs", seat=1):
    return Gang(seat=seat, key=1, name=name, faction="", colours=(seat - 1) % 12)


def card(name, gear=(), rules=()):
    sections = (Section("Rules", tuple(rules)),) if rules else ()
    stats = (Stat("Move", "6″", "good"), Stat("Hits", "2"))
    return Card(key=1, name=name, title="Thug", value="100", stats=stats, gear=tuple(gear), sections=sections)


def sheet(*fighters, **more):
    return Sheet(faction="Raiders", figures=(Stat("Treasury", "1,250"),), cards=fighters, **more)


def drawn(module, *views, size="a4", title="Sheet"):
    return Pdf(module.draw(Paper(size, title, "Dust, turn 3"), *views))


def every_sheet(text):
    """With the text wherever a player's or an organizer's words can come."""
    note = Note(text, text)
    fighter = Card(
        key=1, name=text, title=text, value=text, stats=(Stat(text, text),), badges=(note,), gear=(note,)
    )
    whole = Sheet(faction=text, figures=(), cards=(fighter,), stores=(note,), problems=(text,))
    table = Drawing(48, 48, (Shape(kind="zone", x=0, y=0, width=48, depth=12, label=text, seat=1),), text)
    briefing = Briefing(title=text, summary=text, drawing=table, sections=(Section(text, (note,)),))
    tiles = Board(1, 1, (Tile(key="A1", column=0, row=0, name=text, site=text, owner=1, notes=(note,)),))
    standings = ({1: gang(text)}, [Column("wins", "Wins")], [Standing(seat=1, figures=(1,), rank=1)])
    return [
        drawn(roster, gang(text), whole, title=text),
        drawn(cards, gang(text), whole, title=text),
        drawn(battle, briefing, [battle.Force(text, gang(text), whole)], title=text),
        drawn(board, tiles, *standings, True, title=text),
        drawn(board, tiles, *standings, False, title=text),
    ]


@pytest.mark.parametrize(
    "name", ["Zażółć gęślą jaźń Łucji", "Ἀχιλλεύς ο Ψυχρός", "Щукарь Їжак Ђорђе", "Nguyễn"]
)
def test_names_are_intact(name):
    for pdf in every_sheet(name):
        assert pdf.count(name) >= 3
        assert "□" not in pdf


@pytest.mark.parametrize(
    "text",
    ["<b>Bold</b> & co", '<img src="no-such.png"/>', "</para><a href='x'>", "&amp; &#65; {0}", "(a) \\ b)"],
)
def test_text_is_never_markup(text):
    for pdf in every_sheet(text):
        assert pdf.count(text) >= 3
        assert not any(page.images or page.annotations for page in pdf.reader.pages)


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Ken 健太", "Ken □□"),
        ("Avi אבי", "Avi □□□"),
        ("Zo\u0301\u0142w", "Zółw"),
        ("a\u202e\x07b\u200dc", "abc"),
    ],
)
def test_letters_that_the_font_lacks_are_boxes(typed, printed):
    assert printed in drawn(roster, gang(), sheet(card(typed)))


def test_the_longest_unbroken_names_fit_every_sheet():
    for pdf in every_sheet("W" * 80):
        assert "W" * 80 in pdf


@on_both_papers
def test_eight_short_cards_fill_a_page(size):
    pdf = drawn(cards, gang(), sheet(*(card(f"Fighter {letter}") for letter in "ABCDEFGHI")), size=size)
    assert [page.count("Fighter") for page in pdf.pages] == [8, 1]
    at = {text: (x, y) for text, _, x, y in pdf.placed()}
    assert at["Fighter A"][1] - at["Fighter B"][1] == pytest.approx(63 * MM, abs=0.1)
    assert at["Fighter E"][0] - at["Fighter A"][0] == pytest.approx(88 * MM, abs=0.1)


@on_both_papers
def test_no_card_is_split_however_long(size):
    chance = Random(1)
    lengths = [chance.randrange(1, 45) for _ in range(9)]
    lengths[5] = 160  # twice what a typed-in line can hold
    fighters = [
        card(f"#{number}:name", [Note(f"#{number}:{index}.", "heavy " * 12) for index in range(length)])
        for number, length in enumerate(lengths)
    ]
    pdf = drawn(cards, gang(), sheet(*fighters), size=size)
    placed, (width, height) = pdf.placed(), POINTS[size]
    assert len(pdf.pages) > 2
    for number, length in enumerate(lengths):
        assert pdf.count(f"#{number}:") == length + 1
        runs = [(page, x < width / 2, y) for text, page, x, y in placed if f"#{number}:" in text]
        assert len({run[:2] for run in runs}) == 1, "one column of one page"
        assert all(15 * MM < y < height - 10 * MM for *_, y in runs)


@on_both_papers
def test_a_long_roster_keeps_each_fighter_on_one_page(size):
    fighters = [card(f"#{n}:name", [Note(f"#{n}:gear", "long " * 9 * (n % 7))]) for n in range(60)]
    pdf = drawn(roster, gang(), sheet(*fighters), size=size)
    assert len(pdf.pages) > 2
    assert all(len(pdf.pages_with(f"#{n}:")) == 1 and pdf.count(f"#{n}:") == 2 for n in range(60))


@pytest.mark.parametrize(("fighters", "stored"), [(0, 1), (0, 200), (17, 30), (19, 9), (21, 1), (22, 9)])
def test_the_notes_after_a_roster_are_whole_wherever_the_page_ends(fighters, stored):
    stores = tuple(Note(f"Crate {index}.", "full " * (index % 30)) for index in range(stored))
    pdf = drawn(roster, gang(), sheet(*[card("Rex")] * fighters, stores=stores))
    assert pdf.count("Crate") == stored


def test_a_long_rule_is_spelt_out_once_unless_it_differs():
    rule = "It shrugs off the first hit of every battle, whatever caused it."
    fighters = [card(name, rules=[Note("Tough", rule), Note("Oath", name + " swears " * 9)]) for name in "AB"]
    pdf = drawn(roster, gang(), sheet(*fighters))
    assert (pdf.count("Tough"), pdf.count(rule)) == (3, 1)
    assert "Oath A swears" in pdf
    assert "Oath B swears" in pdf


def test_the_table_is_to_scale_with_north_at_the_top():
    markers = [("P", 12, 12), ("Q", 60, 12), ("R", 12, 36)]
    table = Drawing(72, 48, tuple(Shape(kind="marker", x=x, y=y, label=label) for label, x, y in markers))
    pdf = drawn(battle, Briefing(title="Raid", summary="", drawing=table, sections=()), [])
    at = {text: (x, y) for text, _, x, y in pdf.placed()}
    east, south = at["Q"][0] - at["P"][0], at["P"][1] - at["R"][1]
    assert south > 0
    assert east / south == pytest.approx(48 / 24, rel=0.01)


@on_both_papers
def test_the_largest_map_lists_what_its_blocks_have_no_room_for(size):
    gangs = {seat: gang(f"Gang {seat}.", seat) for seat in range(1, 101)}
    tiles = tuple(
        Tile(key=f"K{n}", column=n % 26, row=n // 26, name="Slum", site=f"Site {n}.", owner=n % 100 + 1)
        if n % 5 == 0
        else Tile(key=f"K{n}", column=n % 26, row=n // 26)
        for n in range(26 * 26)
    )
    standings = [Standing(seat=seat, figures=(1,), rank=1) for seat in gangs]
    pdf = drawn(board, Board(26, 26, tiles), gangs, [Column("blocks", "Blocks")], standings, True, size=size)
    assert pdf.pages[0].count("K") == 26 * 26
    assert all(f"Site {n}." in pdf for n in range(0, 26 * 26, 5))
    assert all(each.name in pdf for each in gangs.values())


def test_gangs_have_the_colours_of_the_light_theme():
    css = (settings.ASSETS_DIR / "static" / "aftermath.css").read_text()
    assert parts.COLOURS.split() == re.findall(r"--g\d+: #(\w+)", css)[12:]
