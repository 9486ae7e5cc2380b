"""Every row of the charts that are rolled on the map, reached by a move."""

import itertools

import pytest

from rules.games.wasteland.map.orders import GiveOrder
from tests.rules.games.wasteland.scenes import BLUES, REDS, Scene

TYPES = {"C": "commercial", "I": "industrial", "R": "residential", "U": "urban-jungle", "T": "technology"}
# The block's type, income and site, by d66. `?` is a special site, and `+` a subway.
AREAS = """
    C:300:?+  C:300:  C:400:drug-store+  C:400:supermarket+  C:450:diy-depot  C:500:mall+
    I:400:  I:500:scrap-yard  I:600:factory+  I:550:power-station+  I:450:diy-depot  I:400:?
    R:200:?  R:200:+  R:150:wasteland  R:250:convenience-store+  R:200:apartments  R:150:apartments+
    U:200:  U:100:wasteland  U:100:apocalypse  U:150:parkland+  U:150:apartments  U:100:?
    T:250:  T:150:wasteland+  T:250:educational+  T:300:hospital  T:250:apocalypse  T:200:?+
    U:100:wasteland+  I:400:train-yard  R:250:apartments+  T:300:hospital+  I:500:factory+  C:600:mall+
"""
SPECIAL_SITES = [
    "army-base",
    "educational",
    "apocalypse",
    "jail",
    "theater",
    "hospital",
    "fire-station",
    "train-yard",
]
RACES = ["rad-ghoul"] * 2 + ["super-mutant"] * 2 + ["csd-mk1"] * 2
SCENARIOS = ["Skirmish", "Advance", "Ambush", "Patrol", "Skirmish", "Raid", "Assault", "Assault"]
MONSTERS = {
    3: {"rad-ghoul": 8, "blazing-ghoul": 2},
    4: {"super-mutant": 4},
    5: {"asd-mk1": 1, "csd-mk1": 3},
    6: {"super-mutant": 4, "tough-super-mutant": 1},
    7: {"rabid-dog": 3},
    8: {"ursa-major": 1},
    9: {"rabid-dog": 3},
    10: {"wild-boar": 2},
    11: {"rad-ghoul": 6},
    12: {"csd-mk1": 1, "csd-mk2": 1},
    13: {"asd-mk2-minigun": 2, "asd-mk2-missile": 1},
    14: {"wild-boar": 2, "ursa-major": 1},
    15: {"rad-ghoul": 3, "blazing-ghoul": 1},
    16: {"rabid-dog": 3, "wild-boar": 2, "rad-ghoul": 1},
    17: {"super-mutant": 4, "tough-super-mutant": 2},
    18: {"asd-mk1": 1, "csd-mk1": 4, "csd-mk2": 1},
}


class Outings:
    """Each outing is a fresh campaign. Between them they should reach every row of a chart."""

    def __init__(self):
        self.scenes = []

    def go(self, *faces, outpost=None, **switches):
        """Reds move into B1, which is unexplored unless it is given the fields of an Outpost of Blues."""
        scene = Scene(**switches)
        if outpost is not None:
            scene.hold(BLUES, "B1", **outpost)
        scene.load_dice(*faces)
        scene.move({REDS: "B1"})
        assert not scene.loaded, "a die was never rolled"
        self.scenes.append(scene)
        return scene

    def rows_missed(self, chart):
        return set.intersection(*(set(scene.rows_missed(chart)) for scene in self.scenes))


@pytest.fixture
def outings():
    return Outings()


def test_every_area(outings):
    for faces, area in zip(itertools.product(range(1, 7), repeat=2), AREAS.split(), strict=True):
        kind, income, site = area.removesuffix("+").split(":")

        block = outings.go(*faces, *[5] * (site == "?")).block("B1")

        assert (block.type, block.income, block.owner) == (TYPES[kind], int(income), None), faces
        assert (block.site, block.subway) == (site.replace("?", "theater"), area.endswith("+")), faces
        assert bool(block.infestation) == (site == "apocalypse"), faces
    assert not outings.rows_missed("area")


def test_every_special_site(outings):
    assert [outings.go(2, 6, face).block("B1").site for face in range(1, 9)] == SPECIAL_SITES
    assert not outings.rows_missed("special-sites")


def test_every_apocalypse_race(outings):
    assert [outings.go(4, 3, face).block("B1").infestation for face in range(1, 7)] == RACES
    assert not outings.rows_missed("apocalypse-race")


def test_every_scenario(outings):
    assert [outings.go(face, outpost={}).battle().name for face in range(1, 9)] == SCENARIOS
    assert not outings.rows_missed("scenario")


def test_every_band_of_wandering_monsters(outings):
    for total, monsters in MONSTERS.items():
        faces = ((total + 2) // 3, (total + 1) // 3, total // 3)

        assert outings.go(1, 6, *faces, outpost={}).battle().monsters == monsters, total
    assert not outings.rows_missed("wandering-monsters")


@pytest.mark.parametrize(("kind", "threshold"), [("C", 5), ("I", 4), ("R", 6), ("U", 3), ("T", 5)])
def test_monsters_come_on_the_blocks_threshold_or_more(outings, kind, threshold):
    outpost = {"type": TYPES[kind]}

    assert not outings.go(1, threshold - 1, outpost=outpost).battle().monsters
    assert outings.go(1, threshold, outpost=outpost).battle().monsters


def test_an_apocalypse_site_adds_a_die_next_door_and_three_more_at_home():
    scene = Scene()
    scene.hold(BLUES, "B1", site="apocalypse", infestation="rad-ghoul")
    scene.hold(None, "B2", site="apocalypse", infestation="super-mutant")
    scene.hold(None, "C2", site="apocalypse", infestation="csd-mk1")  # only a corner touches
    scene.load_dice(1, 6, 3, 4, 4, 2, 2)  # a Skirmish; monsters; 11 is six Rad Ghouls; a 2 for each site

    scene.move({REDS: "B1"})

    assert scene.battle().monsters == {"rad-ghoul": 6 + 2 + 3, "super-mutant": 2}
    assert "Rad Ghoul ×11" in [note.name for note in scene.battle().briefing]


def test_a_stronghold_is_always_assaulted_and_never_has_monsters():
    scene = Scene(reroll_assault=True)
    scene.hold(REDS, "B1", site="apocalypse", infestation="rad-ghoul")

    scene.move({REDS: "C1"})

    assert (scene.battle().scenario, scene.battle().monsters) == ("assault", {})


def test_the_switch_that_rerolls_an_assault(outings):
    assert outings.go(7, 8, 4, outpost={}, reroll_assault=True).battle().name == "Patrol"


def test_the_switch_that_lets_an_attacker_choose_assault():
    scene, order = Scene(), GiveOrder("attack", "B1", assault=True)
    scene.hold(BLUES, "B1")
    assert "is rolled" in scene.refusal(order, REDS)

    scene.switch(always_assault=True)
    scene.play(order, REDS)
    scene.load_dice(1)
    scene.all_pass()

    assert scene.battle().name == "Assault"


@pytest.mark.parametrize(("face", "night"), [(3, True), (7, True), (1, False), (6, False)])
def test_only_an_assault_or_an_ambush_is_fought_by_night(face, night):
    scene = Scene()
    scene.hold(BLUES, "B1")
    scene.play(GiveOrder("attack", "B1", night=True), REDS)
    scene.load_dice(face)

    scene.all_pass()

    assert scene.battle().night is night
