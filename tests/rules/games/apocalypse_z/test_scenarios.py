import pytest

from rules.games.apocalypse_z import patrol
from rules.games.apocalypse_z.army_lists import scenario_for
from rules.games.apocalypse_z.book import book
from rules.games.apocalypse_z.records import Showing, Token, Unit
from rules.games.apocalypse_z.report import ReportBattle
from rules.games.apocalypse_z.scenarios import PickScenario
from rules.games.apocalypse_z.units import AddUnit
from rules.kit.league.rounds import StartCampaign
from tests.rules.kit.league.scenes import (
    ENCLAVE,
    ZOMBIES,
    agree_on,
    battle_of,
    entered,
    hand_in,
    refused,
    sheet,
    standings,
    started,
    win_breakthrough,
)

ENDINGS = [  # with the league points of the humans and of the zombies
    ("breakthrough", "no-zombies", 3, 0),
    ("extraction", "no-zombies", 3, 0),
    ("extraction", "no-humans", 0, 3),
    ("introductory", "sealed", 3, 0),
    ("introductory", "open", 0, 3),
    ("breakthrough", "through", 3, 0),
    ("breakthrough", "held", 0, 3),
    ("extraction", "all-aboard", 3, 0),
    ("extraction", "scientist", 2, 0),
    ("extraction", "wrecked", 0, 3),
    ("extraction", "eaten", 0, 3),
    ("extraction", "stranded", 1, 1),
    ("area-cleansing", "cleansed", 3, 0),
    ("area-cleansing", "half-clear", 2, 0),
    ("area-cleansing", "overrun", 0, 3),
]


def test_the_table_here_covers_every_ending():
    endings = {(each.id, ending.id) for each in book().scenarios.values() for ending in each.endings}
    assert endings == {row[:2] for row in ENDINGS}


@pytest.mark.parametrize(("scenario", "ending", "humans", "zombies"), ENDINGS)
def test_each_ending_gives_its_league_points(scenario, ending, humans, zombies):
    table = started(ZOMBIES, ENCLAVE, scenario=scenario)
    agree_on(table, ReportBattle(1, ending))
    assert {seat: points for _, seat, points, *_ in standings(table)} == {1: zombies, 2: humans}


def test_the_preview_gives_the_grade_and_the_points():
    table = started(ZOMBIES, ENCLAVE, scenario="extraction")
    assert ReportBattle(1, "scientist").preview(table.look(), 1) == (
        "Bolt wins a minor victory. League points: 2 for Bolt and 0 for Ash."
    )
    with refused("Say how the battle ended"):
        table.play(ReportBattle(1, "sealed"), 1)


def test_rounds_go_through_the_four_full_scenarios():
    game = entered("apocalypse-z").look()
    assert [scenario_for(game, number).id for number in range(1, 6)] == [
        "resource-patrol",
        "breakthrough",
        "extraction",
        "area-cleansing",
        "resource-patrol",
    ]


def test_two_armies_of_a_kind_take_turns_with_the_other_part():
    table = started(ENCLAVE, ENCLAVE)
    assert battle_of(table, 1).playing("zombies") == 2
    win_breakthrough(table, 1)
    hand_in(table)
    assert battle_of(table, 1).playing("zombies") == 1


@pytest.mark.parametrize(
    ("scenario", "humans", "zombies"),
    [
        ("breakthrough", "5 units.", "Up to 3 units may"),
        ("area-cleansing", "Up to 7 models may", "Up to 1 unit may"),
    ],
)
def test_the_briefing_works_out_the_reserves(scenario, humans, zombies):
    table = entered("apocalypse-z", ZOMBIES, ENCLAVE)
    table.play(PickScenario(scenario))
    for seat, profile in [(1, "zombie-horde")] * 7 + [(2, "militia-squad")] * 5:
        table.play(AddUnit(profile=profile), seat)
    hand_in(table)
    table.play(StartCampaign())
    notes = {note.name: note.text for note in battle_of(table, 1).briefing}
    assert humans in notes["The humans: Bolt"]
    assert zombies in notes["The zombies: Ash"]


def test_the_briefing_has_the_scenarios_chart():
    note = battle_of(started(ZOMBIES, ENCLAVE, scenario="resource-patrol"), 1).briefing[-1]
    assert note.text.startswith("1–2: ×2; 3–5: ×3; 6–7: ×4. Add 1")


def test_the_outbreak_chart():
    assert [book().charts.outbreak.row(face).number for face in range(1, 7)] == [0, 1, 1, 2, 2, 3]


@pytest.mark.parametrize(
    ("showing", "rolls", "humans", "zombies"),
    [
        (Showing(0), [], "75", "0"),
        (Showing(1), [], "37½", "0"),
        (Showing(3), [], "37½", "0"),
        (Showing(4), [], "0", "37½"),
        (Showing(6), [], "0", "75"),
        (Showing(0, left=True), [], "0", "37½"),
        (Showing(2, left=True), [], "0", "37½"),
        (Showing(3, left=True), [], "0", "0"),
        (Showing(4, left=True), [], "0", "37½"),
        (Showing(0), [(2, False)], "150", "0"),
        (Showing(0), [(2, True)], "225", "0"),
        (Showing(0), [(5, False)], "225", "0"),
        (Showing(0), [(5, True)], "300", "0"),
        (Showing(0), [(6, True)], "300", "0"),
        (Showing(4, left=True), [(1, False)], "150", "37½"),
        (Showing(1), [(1, False), (6, False)], "450", "0"),
    ],
)
def test_what_a_unit_of_six_costing_75_scores_in_resource_patrol(showing, rolls, humans, zombies):
    unit = Unit(seat=1, key=1, gang=1, name="Squad", profile="", title="", cost=75, models=6)
    score = patrol.score(book(), unit, showing, [Token(1, *roll) for roll in rolls])
    assert tuple(map(patrol.VICTORY_POINTS.figure, score[:2])) == (humans, zombies)


@pytest.mark.parametrize(
    ("showing", "winners", "outcome"),
    [
        (Showing(1), (2,), "Bolt wins, 30 to 0 victory points."),
        (Showing(6), (1,), "Ash wins, 60 to 0 victory points."),
        (Showing(3, left=True), (), "A draw, 0 to 0 victory points."),
    ],
)
def test_resource_patrol_goes_to_the_higher_score(showing, winners, outcome):
    table = started(ZOMBIES, ENCLAVE, scenario="resource-patrol")
    battle = agree_on(table, ReportBattle(1, units={str(sheet(table, 2).cards[0].key): showing}))
    assert (battle.winners, battle.outcome) == (winners, outcome)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"ending": "through"}, "decided by victory points"),
        ({"units": {"99": Showing()}}, "Only the humans' units"),
        ({"units": {"2": Showing(7)}}, "6 models to lose"),
        ({"units": {"2": Showing(-1)}}, "6 models to lose"),
        ({"tokens": {"4": Token(2, 1)}}, "third token"),
        ({"tokens": {"1": Token(2)}}, "Roll a D6"),
        ({"tokens": {"1": Token(2, 7)}}, "Roll a D6"),
        ({"tokens": {"1": Token(99, 1)}}, "that survives"),
        ({"tokens": {"1": Token(2, 1)}, "units": {"2": Showing(6)}}, "that survives"),
    ],
)
def test_an_impossible_patrol_is_refused(arguments, message):
    with refused(message):
        started(ZOMBIES, ENCLAVE, scenario="resource-patrol").play(ReportBattle(1, **arguments), 1)
