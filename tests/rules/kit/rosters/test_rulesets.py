"""Each game's lines: their prices from the book, their faults, and the way out and back in."""

import csv
import io
from itertools import count
from random import Random

import pytest

from rules.core.errors import Refused
from rules.engine.parsing import parse_command
from rules.games.registry import IDS, ruleset
from rules.kit.features.rosters import rostering
from rules.kit.rosters import cells, export
from rules.kit.rosters.drafts import SEAT, Workbench
from rules.simulation import MemoryTable, Simulation
from tests.rules.kit.rosters.files import build, check
from tests.rules.monkey import filled_in

HEAD = "Name,Profile,Count,Gear,Cost\n"


def test_wasteland_prices_are_the_books_and_the_profiles_tell_the_faction():
    checked = check(HEAD + "Kay,LIEUTENANT,,,1.700\n,patrol officers,3,,950", "wasteland")

    assert (checked.roster.faction, checked.cost, checked.models) == ("swat", 1700 + 3 * 900, 4)
    assert checked.warnings == ["Row 3: The cost is given as “950”. The book makes it 900, which is used."]
    assert checked.legal


def test_underhive_counts_in_halves_and_has_a_stash():
    sheet = HEAD + "Vex,leader,,Bolter + knife,8½\n,Ganger,2,2 Stub Guns; Club,3.500\n,Stash,,Bike,"
    checked = check(sheet, "underhive", "escher")

    assert (checked.cost, checked.models) == (6 + 2 + 0.5 + 2 * (2 + 1 + 0.5) + 6, 3)
    assert (checked.problems, checked.warnings) == ([], [])


def test_an_apocalypse_z_row_is_one_unit_at_its_smallest_unless_counted():
    sheet = HEAD + ",Zombie Horde,,,\n,zombie horde,12,2 Brutes + Claws,\nRex,Zombie Hounds,6,,"
    checked = check(sheet, "apocalypse-z")

    assert [verdict.cost for verdict in checked.verdicts] == [
        "100 pts",
        f"{100 + 20 + 20 + 10} pts",
        "66 pts",
    ]
    assert (checked.roster.faction, checked.models, checked.legal) == ("zombie-hordes", 28, True)


def test_another_armys_unit_pays_its_surcharge():
    checked = check(
        "Name,Profile,Cost,Kind\n,Militia Squad,,\nTruck,,101,vehicle\nMarines,,80,", "apocalypse-z"
    )
    assert (checked.roster.faction, checked.cost, checked.legal) == ("enclave", 60 + 152 + 80, True)


@pytest.mark.parametrize(
    ("game", "faction", "sheet", "cost"),
    [
        ("wasteland", "swat", HEAD + ",Patrol Officer,40,,", 36_000),
        ("underhive", "orlocks", HEAD + ",Leader,,,\n,Ganger,12,,", 30),
        ("apocalypse-z", "", HEAD + ",Zombie Horde,,,", 100),
        ("punkapocalyptic", "", "Name,Cost,Bullets,Bullets cost\nBoss,480,2,20", 500),
        ("uprising", "", "Name,Cost\nBoss,40", 40),
    ],
)
def test_a_roster_is_legal_at_its_limit_and_not_a_point_over(game, faction, sheet, cost):
    at, over = check(sheet, game, faction, cost), check(sheet, game, faction, cost - 1)

    assert (at.cost, at.problems) == (cost, [])
    assert (over.cost, over.legal, len(over.problems)) == (cost, False, 1)
    assert "over the limit" in over.problems[0]


def test_a_brats_bonus_buys_weapons_and_not_members():
    gang = HEAD + ",Leader,,,\n,Ganger,9,,\n"
    assert check(gang + ",Juve,,Bolt Pistol,", "underhive", "brat").legal
    assert "buy weapons, not members" in check(gang + ",Ganger,,,", "underhive", "brat").faults[0]


@pytest.mark.parametrize(
    ("game", "faction", "rows", "problem"),
    [
        (
            "wasteland",
            "swat",
            ",Snyper,,,",
            "Row 2: “Snyper” is not a profile of SWAT. The nearest is “Sniper”.",
        ),
        ("wasteland", "swat", ",Sniper,,Shotgun,", "Row 2: A new gang cannot buy Shotgun"),
        ("wasteland", "", ",Sergeant,,,", "at different costs. Name the faction."),
        (
            "underhive",
            "escher",
            ",Leader,,Boltr,",
            "Row 2: “Boltr” is not on the weapon list. The nearest is “Bolter”.",
        ),
        ("underhive", "escher", ",Leader,2,,", "Row 2: A gang may have 1 Leader."),
        (
            "underhive",
            "escher",
            "Vex,Leader,,Flamer,",
            "Row 2: Vex is a Leader, and cannot use heavy weapons.",
        ),
        ("underhive", "escher", ",Ganger,,,", "A gang needs a Leader."),
        ("apocalypse-z", "", ",Milita Squad,,,60", "The nearest is “Militia Squad”."),
        (
            "apocalypse-z",
            "",
            ",Zombie Horde,,Claw + Wings,",
            "Row 2: “Wings” is not an option for Zombie Horde.",
        ),
        ("apocalypse-z", "", ",Zombie Horde,21,,", "has 21 models, and must have 10 to 20."),
        ("apocalypse-z", "", ",Plague Zombies,,,", "the army needs 2 Zombie Hordes."),
    ],
)
def test_a_problem_names_its_cause(game, faction, rows, problem):
    [found] = check(HEAD + rows, game, faction).problems
    assert problem in found


def built_at_random(game, seed):
    """With every command that the builder offers, short of more casters than the Deep Ones may buy."""
    bench, chance = Workbench(ruleset(game)), Random(seed)
    for step in count():
        if step >= 45 and bench.roster.lines:
            break
        offers = [offer for offer in bench.offers() if not offer.refusal]
        offers = [offer for offer in offers if offer.command != "change-faction"]
        tag = chance.choice(sorted({offer.command for offer in offers}))
        if tag not in ("dismiss", "remove-line", "return-gear") or chance.random() < 0.2:
            before = bench.images()
            try:
                bench.give(
                    filled_in(chance.choice([each for each in offers if each.command == tag]), chance, 0.5)
                )
            except Refused:
                continue
            if any("caster" in problem for problem in bench.ruleset.sheet(bench.game, SEAT).problems):
                bench = Workbench(bench.ruleset, before)
    return bench


def outline(bench):
    sheet = bench.ruleset.sheet(bench.game, SEAT)
    cards = [(card.title, card.value, card.stats, card.badges, card.sections) for card in sheet.cards]
    return sheet.faction, sheet.figures, cards


@pytest.mark.parametrize("game", IDS)
@pytest.mark.parametrize("seed", range(4))
def test_an_export_imports_again_unchanged(game, seed):
    bench = built_at_random(game, seed)
    exported = export.as_csv(bench.game, SEAT)

    again = build(exported, game)

    assert bench.roster.lines
    assert check(exported, game).warnings == []
    assert export.as_csv(again.game, SEAT) == exported
    assert outline(again) == outline(bench)


def test_wasteland_carries_swaps_spells_and_gear_handed_round():
    factions = ruleset("wasteland").book.factions
    swapper = next((key, each) for key in factions for each in factions[key].profiles if each.swaps)
    plain = next(each for each in factions["deep-ones"].profiles if not (each.spells or each.free_spells))

    swapped = build(f"Profile,Gear\n{swapper[1].name},Mist projector", "wasteland", swapper[0])
    assert cells.written(swapped.roster.lines[0].gear).casefold() == "mist projector"
    handed = "Profile,Gear,Without,Leader\nSniper,Flash bang,,yes\nLieutenant,,Flash bang,"
    sniper, lieutenant = cells.in_writing(build(handed, "wasteland", "swat").roster).lines
    assert (sniper.more, sniper.gear) == ({"leader": "yes"}, lieutenant.more["without"])
    caster = build(f"Profile,Spells,Spells cost\n{plain.name},Tide + Fog,150", "wasteland", "deep-ones")
    assert cells.in_writing(caster.roster).lines[0].more == {"spells": "Tide; Fog", "spells-cost": "150"}
    assert caster.game.gang(SEAT).funds == {"points": 10_000 - plain.cost - 150}


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+cmd", "-x", "@A1", "'=quoted", "Total", "#1", 'a,"b";c', "影", "x;=1+1;", "x;'=1", "＝1"],
)
def test_any_name_stays_text_and_comes_back(name):
    bench = Workbench(ruleset("punkapocalyptic"))
    bench.give({"command": "found-gang", "name": name, "faction": name})
    bench.give({"command": "add-line", "line": {"name": name, "cost": 5, "gear": [name, "Axe"]}})

    exported = export.as_csv(bench.game, SEAT)

    for separator in ",;\t":
        cells = [
            cell for row in csv.reader(io.StringIO(exported.decode()), delimiter=separator) for cell in row
        ]
        assert not any(cell.startswith(("=", "+", "-", "@", "＝")) for cell in cells)
    assert build(exported).roster == bench.roster


def test_text_for_a_chat():
    bench = build("Roster,Name,Profile,Cost,Gear\nRats,Vex,Boss,120,Axe + Pistol\n,Runt,,30,", "uprising")
    assert export.as_text(bench.game, SEAT).splitlines()[1:] == [
        "Points 150 · Models 2",
        "",
        "• Vex (Boss): 120",
        "   Axe, Pistol",
        "• Runt: 30",
    ]


@pytest.mark.parametrize("game", IDS)
def test_a_draft_takes_only_the_builders_commands(game):
    bench = built_at_random(game, 1)
    assert set(bench.adapter.builder) <= bench.ruleset.commands.keys()
    for command in ("muster", "end-campaign", "add-seat"):
        parse_command(bench.ruleset, {"command": command})
        with pytest.raises(Refused, match="is for a campaign"):
            bench.give({"command": command})


@pytest.mark.parametrize("game", IDS)
def test_every_gang_of_a_campaign_under_way_can_be_exported(game):
    bots = Simulation(table := MemoryTable(ruleset(game), 2), 2)
    bots.seat_bots(3)
    bots.play_turns(4)
    played = table.look()
    for gang in played.gangs():
        names = [line.name for line in rostering(played.ruleset).roster(played, gang.seat).lines if line.name]
        assert sorted(names) == sorted(card.name for card in played.ruleset.sheet(played, gang.seat).cards)
        assert all(name in export.as_csv(played, gang.seat).decode() for name in names)
        assert all(name in export.as_text(played, gang.seat) for name in names)
