"""Floor plans: what can be built where, and what becomes of it."""

import pytest

from rules.engine.game import Game
from rules.engine.secrets import Censored, Viewer, shown
from rules.games.wasteland import treasury
from rules.games.wasteland.book.loading import book
from rules.games.wasteland.strongholds.building import BuildGate, BuildRoom, Fortify, MoveRoom
from rules.kit.features.strongholds import Strongholds
from tests.rules.games.wasteland.scenes import BLUES, REDS, Scene
from tests.rules.games.wasteland.towns import FUNDS, Town

PRINTED = {
    "Armory": (0, (5, 5)),
    "Barracks": (0, (5, 2)),
    "General Stores": (0, (3, 3)),
    "Mess Hall": (0, (5, 5)),
    "Cell": (0, (2, 5)),
    "Vault": (300, (4, 4)),
    "Garage": (200, (3, 3)),
    "Slave Pen": (400, (4, 4)),
    "Rifle Range": (250, (3, 3)),
    "Judo Mats": (250, (2, 2)),
    "Fortification": (100, (0, 0)),
    "Outpost": (600, (6, 6)),
    "Pit Trap": (150, (1, 1)),
    "Tactical Headquarters": (350, (7, 7)),
    "Gate": (200, (0, 0)),
    "Laboratory": (600, (3, 3)),
    "Torture Chamber": (350, (3, 3)),
}


def plan(town, block="A1", seat=REDS):
    game = Game(town.ruleset, Censored(town.memory, Viewer(frozenset({seat}))))
    return town.ruleset.part(Strongholds).plan(game, block, seat)


def names(town, *arguments):
    return [piece.name for piece in plan(town, *arguments).pieces]


def test_sizes_and_prices_are_as_printed():
    assert {each.name: (each.cost, each.size) for each in book().upgrades.values()} == PRINTED


def test_a_stronghold_starts_with_five_rooms_and_an_outpost_with_its_shell():
    town = Town()
    town.hold(REDS, "A2")

    assert {piece.name: piece.door_kind for piece in plan(town).pieces} == {
        "Armory": "fire door",
        "Barracks": "wooden door",
        "General Stores": "wooden door",
        "Mess Hall": "wooden door",
        "Cell": "safe door",
    }
    assert names(town, "A2") == ["Outpost"]


@pytest.mark.parametrize("block", ["A1", "A2"])
def test_every_upgrade_can_be_built_where_the_plan_suggests(block):
    town = Town()
    town.hold(REDS, "A2")
    for number in range(9):
        blueprint = plan(town, block).blueprints[number]
        town.play(BuildRoom(block, blueprint.id, blueprint.x, blueprint.y), REDS)

    assert treasury.to_spend(town.look(), REDS) == FUNDS - 2850
    assert "Vault" in names(town, block)
    assert "General Stores" not in names(town, block)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (BuildRoom("A1", "range", 21, 33), "the Armory is in the way"),
        (BuildRoom("A1", "range", 46, 0), "fit on the table"),
        (BuildRoom("A1", "range", 0, -1), "fit on the table"),
        (BuildRoom("A1", "vault", 0, 0), "has to cover that room"),
        (BuildRoom("A1", "armory", 0, 0), "upgrades that are listed"),
        (BuildRoom("A1", "outpost", 0, 0), "upgrades that are listed"),
        (BuildRoom("C1", "range", 0, 0), "its own bases"),
        (MoveRoom("A1", "cell", 17, 29), "the Armory is in the way"),
        (MoveRoom("A1", "range", 0, 0), "no such room"),
        (Fortify("A1", "cell", "north", 3), "2 inches left"),
        (Fortify("A1", "cell", "north", -1), "2 inches left"),
        (BuildGate("A1", "vault"), "no such room"),
    ],
)
def test_what_cannot_be_built(command, why):
    assert why in Town().refusal(command, REDS)


def test_a_room_fits_in_a_corner_of_the_headquarters_cross_but_not_in_an_arm():
    town = Town()
    town.play(BuildRoom("A1", "headquarters", 0, 0), REDS)
    assert "in the way" in town.refusal(BuildRoom("A1", "mats", 1, 0), REDS)

    town.play(BuildRoom("A1", "mats", 0, 0), REDS)

    assert "already" in town.refusal(BuildRoom("A1", "mats", 10, 10), REDS)


def test_starting_rooms_move_until_something_is_built_or_a_battle_is_set():
    town = Town()
    town.play(MoveRoom("A1", "cell", 40, 60, turned=True, door="west"), REDS)
    assert "5″ × 2″, 40″ from the left and 60″ from the top. Safe door to the west." in [
        piece.where for piece in plan(town).pieces
    ]
    town.build("garage")
    assert "never move" in town.refusal(MoveRoom("A1", "cell", 30, 60), REDS)

    besieged = Scene()
    besieged.hold(BLUES, "B1")
    besieged.attack(attacker=BLUES, block="A1")
    assert "never move" in besieged.refusal(MoveRoom("A1", "cell", 30, 60), REDS)


def test_leftover_points_build_before_the_first_move_and_later_only_after_income():
    scene = Scene()
    scene.play(BuildRoom("A1", "mats", 0, 0), REDS)
    scene.next_turn()

    assert "after the turn's moves" in scene.refusal(BuildRoom("A1", "range", 5, 0), REDS)


def test_gates_and_walls_are_bought_by_the_door_and_the_inch():
    town = Town()
    for command in (
        BuildGate("A1", "stores"),
        Fortify("A1", "stores", "east", 2),
        Fortify("A1", "stores", "east", 1),
    ):
        town.play(command, REDS)
    stores = next(piece for piece in plan(town).pieces if piece.id == "stores")

    assert town.funds(REDS) == FUNDS - 200 - 300
    assert (stores.door_kind, [(wall.x, wall.y, wall.down) for wall in stores.fortified]) == (
        "gate",
        [(27, 36, 3)],
    )
    assert "gate already" in town.refusal(BuildGate("A1", "stores"), REDS)
    assert "0 inches left" in town.refusal(Fortify("A1", "stores", "east", 1), REDS)


def test_pit_traps_are_the_owner_s_secret_and_may_lie_indoors():
    town = Town()
    for x in (18, 19):
        town.play(BuildRoom("A1", "pit-trap", x, 30), REDS)
    rival = Viewer(frozenset({BLUES}), turn=99, ended=True)

    assert names(town).count("Pit Trap") == 2
    assert "Pit Trap" not in names(town, "A1", BLUES)
    assert not [line for line in town.lines if "Pit" in line.text and shown(line, rival)]
    assert "in the way" in town.refusal(BuildRoom("A1", "pit-trap", 18, 30), REDS)


def test_a_fallen_stronghold_takes_its_rooms_and_slaves_along_but_not_the_stores():
    town = Town()
    for upgrade in ("slave-pen", "pit-trap"):
        town.build(upgrade)
    town.hold(REDS, "A1", "stronghold", slaves=True, workers=3)
    town.give(REDS, "rope")
    town.hold(BLUES, "B1")
    town.next_turn()

    town.attack(attacker=BLUES, block="A1")
    town.fight(winner=BLUES)
    town.finish_aftermath()

    assert {"Slave Pen", "Pit Trap"} < set(names(town, "A1", BLUES))
    assert "Pit Trap" not in names(town, "A1", REDS)
    assert (town.block("A1").slaves, town.block("A1").workers, town.stores(REDS)) == (True, 3, {"rope": 1})
    [home] = town.holdings(REDS)
    assert len(names(town, home)) == 5


@pytest.mark.parametrize(
    ("site", "upgrade"), [("educational", "laboratory"), ("jail", "slave-pen"), ("fire-station", "garage")]
)
def test_some_sites_come_with_an_upgrade(site, upgrade):
    town = Town()
    town.hold(REDS, "A2", site=site)

    assert "already" in town.refusal(BuildRoom("A2", upgrade, 0, 0), REDS)
    assert "free with the site" in plan(town, "A2").notes[0].name
