import pytest

from rules.core.errors import BadData
from rules.game_files.editing import pasting


@pytest.mark.parametrize("dash", ["-", "–", "—", "−", "‑", " - ", " to ", "\u00a0–\u00a0"])
def test_a_range_can_have_any_dash(dash):
    assert pasting.chart(f"11{dash}36 Dead\n41{dash}66 Fine") == (
        "d66",
        [("11-36", "Dead", ""), ("41-66", "Fine", "")],
    )


@pytest.mark.parametrize(
    "text",
    [
        "Roll\tResult\tEffect\r\n1-2\tDead\tStrike it off, for good.\r\n3-6\tFine\t",
        '1-2\tDead\t"Strike it off,\nfor good."\n3-6\tFine',
        '1-2,Dead,"Strike it off, for good."\n3-6,Fine,',
        "INJURIES (1D6)\n1-2 Dead. Strike it\noff, for good.\n\n3+ Fine",
        "D6\n2 or less\nDead\nStrike it off, for good.\n3 or more: Fine",
        "| 1-2 | Dead | Strike it off, for good. |\n| 3-6 | Fine | |",
        "1-2 – Dead – Strike it off, for good.\n3-6 – Fine",
    ],
)
def test_one_chart_from_many_sources(text):
    assert pasting.chart(text) == ("d6", [("1-2", "Dead", "Strike it off, for good."), ("3-6", "Fine", "")])


@pytest.mark.parametrize(
    ("text", "dice", "totals"),
    [
        ("2-6 A\n7 B\n8-12 C", "2d6", ["2-6", "7", "8-12"]),
        ("11-15 A\n16, 21 B\n22-66 C", "d66", ["11-15", "16, 21", "22-66"]),
        ("01-95 A\n96-00 B", "d100", ["1-95", "96-99, 0"]),
        ("1-5 +1 Move\n6-20 -1 Move", "d20", ["1-5", "6-20"]),
        ("1 10 credits\n2 20 credits\n3 Nothing", "d3", ["1", "2", "3"]),
    ],
)
def test_the_rows_tell_the_dice(text, dice, totals):
    found, rows = pasting.chart(text)
    assert (found, [row.totals for row in rows]) == (dice, totals)


def test_a_sentence_can_break_ahead_of_a_number():
    rows = pasting.chart("1-3 Hurt: misses the next\n2 games.\n4-6 Fine")[1]
    assert rows == [("1-3", "Hurt", "misses the next 2 games."), ("4-6", "Fine", "")]


def test_a_result_keeps_its_sign():
    assert [row.name for row in pasting.chart("1-3 +1 Move\n4 -1 Move\n5-6\t−1 Fight")[1]] == [
        "+1 Move",
        "-1 Move",
        "−1 Fight",
    ]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Dead\nFine", "No line starts with a roll"),
        ("1 A\n05-Feb\tB\n6 C", "Line 2.*date"),
        ("1-3 Hurt: out for\n2 battles.\n4-6 Fine", "Line 2.*roll of 2.*line 1"),
        ("1-3 A\n4+ B", "several dice"),
        ("1-3 A\n4-5 B", "from 1 to 5"),
        ("d6\n1-3 A\n4-8 B", "Line 3.*cannot be rolled on d6"),
        ("1-5 A\n6", "no result"),
        ("1-6 " + "word " * 20, "name ends"),
    ],
)
def test_a_doubtful_chart_is_refused_with_the_reason(text, why):
    with pytest.raises(BadData, match=why):
        pasting.chart(text)


@pytest.mark.parametrize(
    ("text", "name", "cost"),
    [
        ("Sword 10", "Sword", "10"),
        ("Sword . . . . . 10 gc", "Sword", "10"),
        ("Sword – 10pts", "Sword", "10"),
        ("Sword (10 credits)", "Sword", "10"),
        ("Rope, 30 ft – 4 sh", "Rope, 30 ft", "4"),
        ("Blunderbuss 30/-", "Blunderbuss", "30"),
        ("Sword,10", "Sword", "10"),
        ("Sword\t$1,200", "Sword", "1200"),
        ("Cloak 100 + 2D6 gc Rare 12", "Cloak", "100+2d6"),
        ("Mk 2 rifle\t35", "Mk 2 rifle", "35"),
        ("Mk 2 rifle 35 scrap", "Mk 2 rifle", "35"),
        ("Dagger\tFree", "Dagger", "0"),
        ("Weapon\tRange\tCost\nBow\t24\t15", "Bow", "15"),
    ],
)
def test_a_price(text, name, cost):
    assert [each[:2] for each in pasting.prices(text, ["Scrap"])[0]] == [(name, cost)]


def test_a_line_with_no_price_is_reported():
    assert pasting.prices("WEAPONS\nAxe 5")[1] == ["WEAPONS"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Bow\t24\t15", "several numbers"),
        ("Axe 5 gc\nBow 3 pts", "one currency"),
        ("Lamp 5 gc Net 8 gc", "a line of its own"),
        ("Axe 2.5", "whole number"),
        ("Axe 5\naxe 6", "twice"),
        ("Axe 5-10", "no price that can be read"),
        ("Axe", "No line has a price"),
    ],
)
def test_a_doubtful_price_is_refused_with_the_reason(text, why):
    with pytest.raises(BadData, match=why):
        pasting.prices(text)
