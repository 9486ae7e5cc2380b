"""Seat 1 has two Zombie Hordes of 10, and seat 2 one Militia Squad, unless a test adds more."""

import pytest

from rules.core.values import replace
from rules.games.apocalypse_z.records import Unit
from rules.games.apocalypse_z.scenarios import PickScenario
from rules.games.apocalypse_z.units import AddUnit
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.league.rounds import StartCampaign
from tests.rules.kit.league.scenes import ENCLAVE, ZOMBIES, entered, hand_in
from tests.rules.kit.tabletop.phones import Phones

DEAD, LIVING = 1, 2
POOL = "pool.1.zombie-horde"


class Outbreak(Phones):
    def __init__(self, scenario, *more_zombies):
        scene = entered("apocalypse-z", ZOMBIES, ENCLAVE)
        if scenario != "resource-patrol":
            scene.play(PickScenario(scenario))
        for profile in ("zombie-horde", "zombie-horde", *more_zombies):
            scene.play(AddUnit(profile=profile), DEAD)
        scene.play(AddUnit(profile="militia-squad"), LIVING)
        hand_in(scene)
        scene.play(StartCampaign())
        super().__init__(scene)
        self.hordes = [f"1-{unit.key}" for unit in scene.look().scan(Unit, DEAD)]
        [self.squad] = scene.look().scan(Unit, LIVING)
        self.militia = f"2-{self.squad.key}"

    def kill(self, unit, models):
        self.tap(f"{unit}.models", -1, times=models)

    def find_token(self, roll):
        return self.tap(f"{self.militia}.search", roll=(roll,))


def taps(control, value, times=1):
    return [(control, value)] * times


ABOARD, KILLED = [("scientist", "aboard")], [("scientist", "killed")]


@pytest.mark.parametrize(
    ("scenario", "tapped", "ending", "winner", "minor"),
    [
        ("introductory", taps("sealed", "on"), "sealed", LIVING, False),
        ("introductory", [], "open", DEAD, False),
        ("breakthrough", taps("through", "on"), "through", LIVING, False),
        ("breakthrough", [], "held", DEAD, False),
        ("extraction", ABOARD + taps("aboard", 1, 4), "all-aboard", LIVING, False),
        ("extraction", ABOARD + taps("aboard", 1, 3), "scientist", LIVING, True),
        ("extraction", ABOARD + taps("helicopter", -1, 6), "wrecked", DEAD, False),
        ("extraction", KILLED + taps("killed", 1, 4), "eaten", DEAD, False),
        ("extraction", KILLED + taps("aboard", 1, 4) + taps("helicopter", -1, 5), "stranded", None, False),
        ("area-cleansing", taps("half-clear", "on"), "half-clear", LIVING, True),
        ("area-cleansing", [], "overrun", DEAD, False),
    ],
)
def test_each_ending_after_ten_turns(scenario, tapped, ending, winner, minor):
    game = Outbreak(scenario)
    for control, value in [*tapped, *taps("turn", "", 11)]:
        game.tap(control, value)

    assert game.view().ending
    battle = game.end()
    assert (battle.report.ending, battle.winners, battle.minor) == (
        ending,
        (winner,) if winner else (),
        minor,
    )


def all_zombies_down(scenario):
    game = Outbreak(scenario)
    game.tap("turn")
    for horde in game.hordes:
        game.kill(horde, game.value(f"{horde}.models"))
    return game


@pytest.mark.parametrize("scenario", ["breakthrough", "extraction"])
def test_zombies_are_not_wiped_out_while_their_pool_can_return(scenario):
    game = all_zombies_down(scenario)

    assert (game.view().ending, game.view().result) == ("", "Say how the battle ended.")
    assert game.warnings() == ["Every zombie is down, but more can come"]


@pytest.mark.parametrize("scenario", ["breakthrough", "extraction"])
@pytest.mark.parametrize("tapped", [taps("turn", "", 10), taps(POOL, -1, 11)], ids=["no turn", "no unit"])
def test_the_humans_win_once_no_zombie_can_return(scenario, tapped):
    game = all_zombies_down(scenario)
    for control, value in tapped:
        game.tap(control, value)

    assert game.view().ending == "Ash has no unit left in the battle."
    battle = game.end()
    assert (battle.winners, battle.minor) == ((LIVING,), False)


def test_the_introductory_outbreak_goes_on_with_no_zombie_on_the_table():
    game = Outbreak("introductory")
    game.tap("turn")
    game.kill("1-1", 6)
    game.kill("1-2", 6)
    assert (game.view().ending, game.view().result) == ("", "Say how the battle ended.")

    game.tap("sealed", "on")
    assert game.end().winners == (LIVING,)


@pytest.mark.parametrize(
    ("scenario", "tapped", "winners"),
    [
        ("breakthrough", [], (DEAD,)),
        ("extraction", KILLED + taps("killed", 1, 3) + taps("aboard", 1), (DEAD,)),
        ("extraction", ABOARD + taps("killed", 1, 4), (LIVING,)),
    ],
)
def test_the_humans_wiped_out_lose_unless_their_mission_was_done(scenario, tapped, winners):
    game = Outbreak(scenario)
    game.tap("turn")
    game.kill(game.militia, game.squad.models)
    assert bool(game.view().ending) == (scenario == "breakthrough")  # the Scientist's team is on foot
    for control, value in tapped:
        game.tap(control, value)

    assert game.view().ending
    assert game.end().winners == winners


def test_clearing_the_table_is_a_total_victory_even_with_zombies_in_reserve():
    game = Outbreak("area-cleansing")
    game.tap(f"{game.hordes[1]}.place", "reserve")
    assert game.warnings() == ["Ash has too much in reserve"]  # a quarter of two units is none
    game.tap("turn")
    game.kill(game.hordes[0], 10)

    assert POOL not in game.controls()
    assert (game.end().report.ending, game.view().ending) == ("cleansed", "The mission is decided.")


def test_resource_patrol_is_won_by_either_side_or_drawn():
    unharmed, destroyed, halved = (Outbreak("resource-patrol") for _ in range(3))
    size, cost = unharmed.squad.models, unharmed.squad.cost
    destroyed.kill(destroyed.militia, size)
    halved.scene.put(replace(halved.squad, models=10))
    halved.kill(halved.militia, 5)
    halved.tap(f"{halved.militia}.place", "left")  # exactly half, off the table: neither side scores

    assert (unharmed.scores(), unharmed.end().winners) == ([str(cost), "0"], (LIVING,))
    assert (destroyed.scores(), destroyed.end().winners) == (["0", str(cost)], (DEAD,))
    assert (halved.scores(), halved.end().winners) == (["0", "0"], ())


def test_searches_get_harder_with_tokens_in_play_and_easier_with_ambushes():
    game = Outbreak("resource-patrol")

    assert "finds nothing" in game.find_token(3)
    assert game.find_token(4) == "Needing 4+: Militia Squad finds a token."
    assert game.find_token(4).startswith("Needing 5+: Militia Squad finds nothing")
    game.tap("ambushes", 1, times=2)
    assert game.find_token(3) == "Needing 3+: Militia Squad finds a token."
    game.kill(game.militia, game.squad.models - 4)
    assert f"{game.militia}.search" not in game.controls()


def test_three_tokens_end_the_game_and_multiply_their_carriers_cost():
    game = Outbreak("resource-patrol")
    game.tap("turn")
    for _ in range(3):
        game.find_token(6)
    game.tap("token-2.far", "on")
    for number, roll in enumerate((2, 2, 6), 1):  # worth 2, 3 for the far one, and 4
        assert not game.view().ending or number > 1
        game.tap(f"token-{number}.off", roll=(roll,))

    assert game.view().ending == "The mission is decided."
    assert game.end().outcome == f"Bolt wins, {9 * game.squad.cost:,} to 0 victory points."


def test_a_destroyed_unit_drops_its_token():
    game = Outbreak("resource-patrol")
    game.find_token(6)
    assert game.value("token-1.carrier") == game.militia
    game.kill(game.militia, game.squad.models)

    assert game.value("token-1.carrier") == ""
    assert game.refusal("token-1.off") == "Say which unit carries it first."


def test_endless_horde_returns_on_4_and_is_harder_after_each_unit():
    game = Outbreak("breakthrough")
    game.tap("turn")
    game.kill(game.hordes[0], 9)
    assert f"{POOL}.form" not in game.controls()
    game.kill(game.hordes[0], 1)
    game.kill(game.hordes[1], 10)
    ten = {"answers": {"models": 10}}

    assert "from 10 to 20" in game.refusal(f"{POOL}.form", answers={"models": 9})
    assert "joins the reserves" in game.tap(f"{POOL}.form", roll=(4,), **ten)
    assert game.tap(f"{POOL}.form", roll=(4,), **ten) == "Needing 5+: 10 zombies stay in the pool."
    assert (game.value(POOL), game.badges("1-risen-1")) == (10, ["In reserve"])
    assert f"{POOL}.form" not in game.controls()
    game.tap("turn")
    assert game.tap(f"{POOL}.form", roll=(4,), **ten).startswith("Needing 4+")
    assert game.value(POOL) == 0


def test_in_extraction_other_zombies_return_too_with_no_roll():
    elsewhere, game = Outbreak("breakthrough", "plague-zombies"), Outbreak("extraction", "plague-zombies")
    game.kill(game.hordes[2], 5)

    assert "pool.1.plague-zombies" not in elsewhere.controls()
    assert "5 strong" in game.tap("pool.1.plague-zombies.form", answers={"models": 5})
    assert not game.taps[-1].rolls


@pytest.mark.parametrize(("turn", "needed"), [(1, 6), (2, 6), (3, 5), (6, 2)])
def test_breakthrough_reserves_arrive_more_easily_after_turn_2(turn, needed):
    game = Outbreak("breakthrough")
    for horde in game.hordes:
        game.tap(f"{horde}.place", "reserve")
    game.tap("turn", times=turn)
    game.tap(f"{game.hordes[0]}.call", roll=(needed - 1,))
    game.tap(f"{game.hordes[1]}.call", roll=(needed,))

    assert [game.value(f"{horde}.place") for horde in game.hordes] == ["reserve", "table"]
    assert f"{game.hordes[0]}.call" not in game.controls()


def test_the_introduction_has_fixed_forces_and_an_outbreak_each_turn():
    game = Outbreak("introductory")
    game.tap("turn")

    assert game.scores() == ["12", "12"]
    assert game.tap("outbreak", roll=(4,)) == "The outbreak: 2 zombies from the centre."
    assert not {"outbreak", POOL} & game.controls().keys()


@pytest.fixture
def lurking():
    game = Outbreak("resource-patrol")
    game.scene.put(replace(game.scene.look().scan(Unit, DEAD)[0], options={"ambush": 1}))
    game.tap(f"{game.hordes[0]}.place", "ambush")
    game.tap(f"{game.hordes[0]}.hide", answers={"place": "the old barn"})
    return game


def test_a_hiding_place_is_secret_until_its_player_springs_the_ambush(lurking):
    lurking.tap("turn")
    assert "barn" not in repr(lurking.view(LIVING))
    assert f"{lurking.hordes[0]}.hide" not in lurking.controls(LIVING)
    assert "no such control" in lurking.refusal(
        f"{lurking.hordes[0]}.hide", answers={"place": "x"}, by=LIVING
    )
    assert "barn" not in lurking.tap(f"{lurking.hordes[0]}.place", "table", by=LIVING)
    lurking.tap("take-back", lurking.taps[-1].key)

    lurking.tap(f"{lurking.hordes[0]}.place", "table")

    said = "Zombie Horde springs its ambush from “the old barn”, noted at set-up."
    assert lurking.view(LIVING).history[0].text == said
    assert lurking.value("ambushes", LIVING) == 1


def test_an_ambush_expires_with_turn_3_unless_it_was_sprung_in_time(lurking):
    horde = lurking.hordes[0]
    lurking.tap("turn", times=3)
    assert lurking.warnings() == ["Ambushes expire with this turn"]
    lurking.tap("turn")

    assert lurking.badges(horde) == ["Ambush expired"]
    assert "is lost" in lurking.refusal(f"{horde}.place", "table")
    lurking.tap(f"{horde}.place", "table", turn=3)  # from a phone that was offline
    assert lurking.value(f"{horde}.models") == 10


def test_the_outbreak_chart_changes_in_a_battle_that_is_already_set():
    game = Outbreak("introductory")
    game.tap("turn")
    game.scene.play(SetHouseRow("outbreak", 6, 6, "A surge", "They run.", {"number": 5}))

    assert game.notes("Special rules")["Outbreak chart"] == (
        "1: no zombies; 2–3: 1 zombie; 4–5: 2 zombies; 6: 5 zombies (A surge) (house). They run."
    )
    assert game.tap("outbreak", roll=(6,), by=LIVING) == (
        "The outbreak: 5 zombies (A surge) (house) from the centre."
    )
