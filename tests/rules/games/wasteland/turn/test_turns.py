"""Income, closing a turn, standings, settings and the end."""

import pytest

from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.roster.recruiting import FoundGang
from rules.games.wasteland.turn.sequence import EndTurn
from rules.kit import turns
from rules.kit.corrections import RemoveFighter
from rules.kit.ending import EndCampaign
from rules.kit.settings import ChangeSettings
from rules.kit.turns import Advance, MoveOn
from tests.rules.games.wasteland.scenes import BLUES, GREENS, RAIDERS, REDS, SWAT, Scene


def income(scene):
    before = scene.funds(REDS)
    scene.all_pass()
    return scene.funds(REDS) - before


def cadets(count, gross, **switches):
    scene = Scene(("swat", *["cadet"] * count), RAIDERS, **switches)
    scene.hold(REDS, "A1", "stronghold", income=gross)
    return scene


@pytest.mark.parametrize(
    ("fighters", "gross", "net"),
    [
        (1, 0, 0),
        (4, 200, 100),
        (4, 201, 200),
        (4, 600, 300),
        (5, 600, 350),
        (9, 600, 320),
        (33, 3_001, 2_100),
    ],
)
def test_net_income_goes_by_gross_and_head_count(fighters, gross, net):
    assert income(cadets(fighters, gross)) == net


def test_the_income_scale_rounds_down():
    assert income(cadets(5, 1_000, income_scale=150)) == 1_012  # of 675


@pytest.mark.parametrize(("fighters", "net"), [(5, 300), (1, 0)])
def test_the_dead_are_not_counted(fighters, net):
    scene = cadets(fighters, 600)
    scene.play(RemoveFighter("Fell", scene.fighter("Ada").key, "dead"), REDS)

    assert income(scene) == net


def test_income_comes_after_the_wounds_and_leaves_out_a_prisoner():
    scene = cadets(5, 600)
    scene.set_funds(REDS, 0)
    scene.attack()
    scene.fight({"Ada": "melee"})
    assert scene.funds(REDS) == 0

    scene.roll(REDS, 1, 2)
    scene.finish_aftermath()

    assert scene.funds(REDS) == 300  # five would make 350


def test_a_turn_closes_when_everyone_has_ended_it_and_the_next_has_new_initiative():
    scene = Scene()
    scene.all_pass()
    scene.play(EndTurn(), REDS)
    assert "already" in scene.refusal(EndTurn(), REDS)
    assert "Not everyone is ready" in scene.refusal(Advance())
    assert [holdup.seat for holdup in turns.holdups(scene.look())] == [BLUES]
    scene.load_dice(2, 3)

    scene.play(EndTurn(), BLUES)

    assert (scene.look().turn, scene.look().state.initiative) == (2, (BLUES, REDS))


def test_a_second_tap_on_moving_on_does_not_skip_the_next_phase():
    scene = Scene()
    [offer] = scene.offers(0, "move-on", organizer=True)
    assert offer.detail == "Passes for 2 players."

    scene.play(MoveOn(**offer.fixed))

    assert "moved on since you looked" in scene.refusal(MoveOn(**offer.fixed))


def test_moving_on_answers_open_prompts_and_leaves_time_to_build():
    scene = Scene()
    scene.attack()
    scene.fight()

    scene.play(MoveOn())

    assert (scene.prompt(REDS), scene.fighter("Abe").threshold) == (None, 5)
    assert (scene.look().turn, [holdup.seat for holdup in turns.holdups(scene.look())]) == (1, [REDS, BLUES])


@pytest.mark.parametrize(("levels", "status"), [(49, "active"), (50, "retired")])
def test_a_gang_retires_at_100_living_levels_when_the_turn_ends(levels, status):
    scene = Scene()
    scene.change("Ada", level=50)
    scene.change("Abe", level=levels)
    scene.change("Amy", level=7)
    scene.play(RemoveFighter("Fell", scene.fighter("Amy").key, "dead"), REDS)

    scene.next_turn()

    assert (scene.gang(REDS).status, bool(scene.holdings(REDS))) == (status, status == "active")


def test_the_player_of_a_retired_gang_starts_with_nothing_of_it():
    scene = Scene()
    scene.change("Ada", level=100)
    scene.give(REDS, "rope")
    scene.next_turn()

    scene.play(FoundGang("Heirs", "cultists"), REDS)

    sheet = scene.ruleset.sheet(scene.look(), REDS)
    assert (sheet.cards, sheet.former, sheet.stores) == ((), (), ())


def test_standings_go_by_blocks_and_equals_share_a_rank():
    scene = Scene(SWAT, RAIDERS, RAIDERS)
    assert [(row.seat, row.rank) for row in turns.standings(scene.look())] == [
        (REDS, 1),
        (BLUES, 2),
        (GREENS, 2),
    ]

    scene.hold(GREENS, "B3", income=0)

    assert [row.seat for row in turns.standings(scene.look())] == [GREENS, REDS, BLUES]


def test_the_turn_limit_ends_the_campaign():
    scene = Scene(turn_limit=2)
    scene.hold(BLUES, "D1")
    scene.next_turn()
    scene.all_pass()

    scene.play(MoveOn())

    assert (scene.look().turn, scene.phase) == (2, "ended")
    assert "First place: Blues." in scene.log


def test_an_organizer_can_end_the_campaign_at_any_time():
    scene = Scene()
    scene.attack()

    scene.play(EndCampaign())

    assert (scene.battle().status, turns.holdups(scene.look())) == ("called-off", [])
    assert scene.refusal(GiveOrder("pass"), REDS) == "The campaign has ended."


@pytest.mark.parametrize(
    ("switches", "message"),
    [
        ({"gravity": 1}, "no setting “gravity”"),
        ({"magic": "maybe"}, "on or off"),
        ({"base-move": 0}, "from 1 to 24"),
        ({"base-move": "25"}, "from 1 to 24"),
        ({"base-move": True}, "from 1 to 24"),
        ({"base-move": "6"}, "No setting was changed"),
    ],
)
def test_bad_settings_are_refused(switches, message):
    assert message in Scene(start=False).refusal(ChangeSettings(switches=switches))


def test_a_deadline_is_not_blamed_on_an_organizer():
    assert Scene().play(MoveOn(at_deadline=True))[0].lines[0].text == "The deadline has passed."


def test_each_gang_is_shown_its_own_place_in_the_turn():
    def now(seat):
        return [phase.name for phase in scene.ruleset.phases(scene.look(), seat) if phase.state == "now"]

    scene = Scene(SWAT, RAIDERS, RAIDERS, start=False)
    assert now(REDS) == ["Gangs"]
    scene.start()
    assert now(REDS) == ["Orders"]
    scene.attack()
    assert (now(REDS), now(GREENS)) == (["Battle"], ["Build"])
    scene.fight()
    scene.play(EndTurn(), GREENS)
    assert (now(REDS), now(GREENS)) == (["Aftermath"], [])
