import re

import pytest

from rules.core.values import replace
from rules.game_files.format import language
from tests.rules.game_files.files import DOCS, Scene

PARTS = """
maximums: {quick: [9, 5]}
tables:
  pay: {rows: {1-3: 10, 4: 20, 5+: 30, reds: 7}}
  grid: {columns: [1, 2+], rows: {1: [1, 2], 2+: [3, 4]}}
formulas: {might: move + fight, "over(one, two)": one - two}
counters: {war-cry: {}}
report: {fighter: {climbed: {}}, side: {crates: {most: 5}}, noted: {strength: count(true)}}
scenarios: {raid: {}}
gear: {fine: {name: Fine …, of: weapon, times-its-cost: 3, counts-as-it: true}}
rulings: [{id: r, name: R, text: T, switches: [{id: top-up, name: S, default: 4}]}]
"""
SIDES = """
gang:
  funds: {gems: 2}
  counters: {fame: 3}
  has: [mine, sword, sword]
  last: {won: 1, scenario: raid, crates: 2, strength: 5, recorded: 1}
  fighters:
    Ann: {counters: {xp: 5, war-cry: 1}, has: [sword, sprint, limp, limp, limp], last: {kills: 2, climbed: 1}}
    Bob: {counters: {misses: 1}, last: {fought: 0}}
    Grunts: {counters: {xp: 1}, has: [knife], last: {down: 2}}
rival: {last: {drew: 1}}
"""

OF_THE_GANG = {
    "gold": 50, "gems": 2, "fame": 3, "luck": 2, "top_up": 4, "crates": 2, "strength": 5,
    "faction": "reds", "drafting": 0, "battles": 1, "won": 1, "drew": 0, "scenario": "raid", "recorded": 1,
    "wins": 3, "draws": 2, "losses": 1,
    "leader.xp": 5, "gang.gold": 50, "rival.gold": 30, "rival.drew": 1, "rival.leader.fight": 4,
    "rivals.gold": 30, "anyone.gold": 50, "anyone.has('blues')": 1, "rival.has('warm')": 0,
    "has('warm')": 1, "has('mine')": 1, "has('weapon')": 1, "has('boss')": 0,
    "number('sword')": 2, "owns('sword')": 3, "owns('weapon')": 7,
    "count(true)": 5, "count(has('hero'))": 2, "sum(xp)": 8, "most(move)": 6, "rival.count(true)": 1,
    "total('gear', it.price)": 20,
    "table('pay', 3)": 10, "table('pay', 4)": 20, "table('pay', 99)": 30, "table('pay', 0)": 0,
    "table('pay', faction)": 7, "table('grid', 5, 1)": 3, "table('grid', 1, 9)": 2, "table('grid', 1, 0)": 0,
    "over(9, gems)": 7, "'sword'.rarity": 7, "'scout'.price": 20,
    # With no fighter or thing in hand
    "move": 0, "xp": 0, "models": 0, "fighter": 0, "it.price": 0, "culprit.move": 0, "own('move')": 0,
}  # fmt: skip
OF_ANN = {
    "move": 3, "fight": 5, "might": 8, "xp": 5, "war_cry": 1, "size": 3, "luck": 2, "climbed": 1,
    "profile": "boss", "models": 1, "cost": 30, "is_leader": 1, "fit": 1, "captive": 0, "new": 0,
    "fought": 1, "down": 0, "kills": 2, "fighter == leader": 1,
    "has('quick', 'skill')": 1, "has('hero')": 1, "has('mine')": 0, "gang.has('mine')": 1,
    "number('limp')": 3,
    "total('gear', it.price)": 10, "total('limp', 2)": 6, "highest('weapon', it.rarity)": 7,
    "own('move')": 4, "own('move', 'skill')": 6, "maximum('fight')": 6,
}  # fmt: skip
OF_OTHERS = [
    ("Bob", "fit", 0), ("Bob", "fought", 0), ("Bob", "misses", 1), ("Bob", "is_leader", 0), ("Bob", "new", 1),
    ("Bob", "maximum('fight')", 5), ("Bob", "total('gear', it.fixed)", 1),
    ("Grunts", "models", 3), ("Grunts", "down", 2), ("Grunts", "number('knife')", 1),
    ("Grunts", "culprit.profile", "boss"), ("Grunts", "culprit.gold", 30),
    ("Grunts", "total('gear', it.paid)", 2), ("Grunts", "total('gear', it.carried)", 1),
]  # fmt: skip
OF_A_THING = [
    ("sword", "it", "sword"), ("sword", "it.price", 10), ("sword", "it.list_price", 8),
    ("sword", "it.listed", 1),
    ("sword", "it.held", 1), ("sword", "it.type", "weapon"), ("sword", "it.rarity", 7),
    ("sword", "it.has('armoury')", 1), ("sword", "it.has('boss')", 0), ("sword", "it.carried", 0),
    ("relic", "it.price", 20), ("relic", "it.listed", 0), ("relic", "it.stocked", 2),
    ("knife", "it.rarity", 0),
    ("fine-sword", "it.of", "sword"), ("fine-sword", "it.price", 30), ("fine-sword", "it.has('weapon')", 1),
]  # fmt: skip


@pytest.fixture(scope="module")
def scene():
    scene = Scene(parts=PARTS, sides=SIDES)
    scene.put(replace(scene.look().gang(1), won=3, drawn=2, lost=1, stock={"relic": 2}))
    scene.change("Ann", cost=30)
    scene.change("Bob", joined=1)
    scene.change("Grunts", last={"down": 2, "culprit": scene.member("Zed").ref})
    return scene


@pytest.mark.parametrize(
    ("name", "expression", "value"),
    [
        *((None, *each) for each in OF_THE_GANG.items()),
        *(("Ann", *each) for each in OF_ANN.items()),
        *OF_OTHERS,
    ],
)
def test_names_and_functions(scene, name, expression, value):
    assert scene.value(expression, name) == value


@pytest.mark.parametrize(("thing", "expression", "value"), OF_A_THING)
def test_names_of_a_thing(scene, thing, expression, value):
    assert scene.value(expression, "Ann", thing) == value


def test_every_name_is_in_the_docs():
    quoted = " ".join(re.findall("`[^`\n]+`", (DOCS / "game-files.md").read_text(encoding="utf-8")))
    assert {*language.BUILT_IN, *language.FUNCTIONS} - {*re.findall(r"\w+", quoted), "true"} == set()


def test_a_text_has_names_in_place_of_ids(scene):
    text = scene.text("{fighter} of {gang} ({faction}) owes {-gold * 100} for a {it}.", "Ann", "fine-sword")
    assert text == "Ann of Side 1 (Reds) owes −5,000 for a Fine sword."


def test_row_gives_the_name_of_a_row(scene):
    assert scene.text("{row('fate', 0)}, {row('fate', 3)}, {row('fate', 9)}") == "Poor, Fair, Rich"


def test_changes_stop_at_the_bounds_unless_the_profile_is_past_them():
    parts = (
        "{profiles: {boss: {stats: [4, 6]}, scout: {stats: [6, 8]}}, gear: {knife: {changes: {fight: 1}}}}"
    )
    scene = Scene(parts=parts)
    assert (scene.value("fight", "Ann"), scene.value("fight", "Bob")) == (6, 8)


def test_a_holding_changes_those_whom_it_is_for():
    scene = Scene(parts="holdings: {mine: {changes: {move: 1}, for: mob}}", sides="gang: {has: [mine]}")
    assert (scene.value("move", "Ann"), scene.value("move", "Grunts")) == (4, 5)


@pytest.mark.parametrize(
    ("follows", "fight"), [("leader.fight - 2", 3), ("fight + 1", 3), ("anyone.most(fight)", 5)]
)
def test_a_stat_follows_another_without_going_round(follows, fight):
    scene = Scene(parts={"profiles": {"scout": {"follows": {"fight": follows}}}})
    assert scene.value("fight", "Bob") == fight


def test_the_deepest_expressions_leave_room_on_the_stack():
    formulas = {f"f{n}": f"f{n + 1}" for n in range(58)} | {"f58": "fight"}
    formulas |= {f"g{n}": f"g{n + 1}" for n in range(18)} | {"g18": "3"}
    scene = Scene(parts={"formulas": formulas, "profiles": {"scout": {"follows": {"fight": "g0"}}}})
    assert scene.value("f0", "Bob") == 3
