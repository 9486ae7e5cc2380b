"""What a result changes, battles that are never played, and battles outside the turn's orders."""

import pytest

from rules.core.records import Debrief
from rules.games.wasteland.battle.scenarios import AddBattle
from rules.games.wasteland.map.bases import BuildOutpost
from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.roster.recruiting import Recruit
from rules.kit import battles
from rules.kit.battles import SettleBattle
from rules.kit.ending import EndCampaign
from rules.kit.results import CorrectResult
from rules.kit.seats import GoAway
from rules.kit.turns import MoveOn, holdups
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.games.wasteland.scenes import BLUES, GOLDS, GREENS, PLAIN_BLOCK, RAIDERS, REDS, SWAT, Scene

REDS_PURSE, BLUES_PURSE = 10_000 - 2_110, 10_000 - 1_565


@pytest.fixture
def scene():
    return Scene()


@pytest.mark.parametrize(
    ("scenario", "winner", "owner"),
    [
        ("assault", REDS, REDS),
        ("assault", BLUES, BLUES),
        ("assault", "draw", BLUES),
        ("skirmish", REDS, BLUES),
    ],
)
def test_only_a_won_assault_takes_an_outpost_and_none_pays_when_fought_over(scene, scenario, winner, owner):
    scene.attack(scenario)

    scene.fight(winner=winner)
    scene.finish_aftermath()

    assert (scene.block("B1").owner, scene.block("B1").base) == (owner, "outpost")
    assert (scene.funds(REDS), scene.funds(BLUES)) == (REDS_PURSE + 200, BLUES_PURSE + 200)


def storm_the_stronghold(scene):
    scene.hold(REDS, "B1")
    scene.attack(block="C1")
    scene.fight(winner=REDS)


def test_a_gang_that_loses_its_last_stronghold_promotes_an_outpost_and_keeps_its_stores(scene):
    scene.hold(BLUES, "D1")
    scene.hold(BLUES, "D2", income=500)
    scene.give(BLUES, "rope")
    storm_the_stronghold(scene)

    assert {option.value for option in scene.skip_to(BLUES, "Stronghold").options} == {"D1", "D2"}
    scene.choose(BLUES, "D1")

    assert scene.holdings(BLUES) == {"D1": "stronghold", "D2": "outpost"}
    assert scene.holdings(REDS) == {"A1": "stronghold", "B1": "outpost", "C1": "stronghold"}
    assert (scene.stores(BLUES), scene.funds(BLUES)) == ({"rope": 1}, BLUES_PURSE + 320)  # 800 gross


def test_with_no_outpost_it_starts_again_on_a_free_block(scene):
    storm_the_stronghold(scene)

    assert len(scene.skip_to(BLUES, "Stronghold").options) == 36 - 3
    scene.choose(BLUES, "F6")

    assert scene.holdings(BLUES) == {"F6": "stronghold"}


def test_with_no_free_block_it_is_out():
    scene = Scene(map_size=3)
    for key in ("A2", "A3", "B2", "B3", "C2", "C3"):
        scene.hold(REDS, key)
    storm_the_stronghold(scene)

    scene.next_turn()

    assert scene.gang(BLUES).status == "retired"


@pytest.mark.parametrize(("winner", "taken"), [(REDS, 1), (BLUES, 0), ("draw", 0)])
def test_a_won_raid_carries_off_one_stored_item(scene, winner, taken):
    scene.give(BLUES, "medkit", 3)
    scene.attack("raid")

    scene.fight(winner=winner)
    scene.finish_aftermath()

    assert (scene.stores(REDS).get("medkit", 0), scene.stores(BLUES)["medkit"]) == (taken, 3 - taken)


def test_a_raid_on_empty_stores_yields_nothing(scene):
    scene.attack("raid")

    scene.fight(winner=REDS)
    scene.next_turn()

    assert scene.stores(REDS) == {}


def test_one_table_goes_through_its_aftermath_while_another_still_plays():
    scene = Scene(SWAT, RAIDERS, RAIDERS, RAIDERS)
    scene.hold(BLUES, "A2")
    scene.hold(GOLDS, "B3")
    scene.move({REDS: "A2", GREENS: "B3"})

    scene.fight({"Bob": "melee"}, battle=1, winner=REDS)
    scene.skip_to(REDS)
    scene.play(Recruit("cadet"), REDS)

    assert scene.funds(REDS) == REDS_PURSE + 200 - 300
    assert (scene.prompt(BLUES).title, scene.battle(2).status) == ("Bob: Melee wounds", "open")


def test_the_app_never_invents_a_result(scene):
    scene.attack()

    assert "need a decision each" in scene.refusal(MoveOn())
    assert "Nobody has reported" in scene.refusal(SettleBattle(1))
    assert "which side is absent" in scene.refusal(ResolveUnplayed(1, how="forfeit"))


def test_a_postponed_battle_is_next_turns_battle_and_income_is_paid_once_in_each(scene):
    scene.attack()

    scene.play(ResolveUnplayed(1, how="postpone"))
    assert scene.funds(REDS) == REDS_PURSE + 200
    scene.next_turn()
    assert (scene.phase, scene.funds(REDS)) == ("battles", REDS_PURSE + 200)  # neither has a move

    scene.fight()
    scene.finish_aftermath()
    assert (battles.last_key(scene.look()), scene.funds(REDS)) == (1, REDS_PURSE + 400)


@pytest.fixture
def postponed():
    scene = Scene(SWAT, RAIDERS, RAIDERS)
    scene.attack()
    scene.play(ResolveUnplayed(1, how="postpone"))
    scene.next_turn()
    return scene


def test_a_gang_with_a_postponed_battle_neither_moves_nor_is_attacked(postponed):
    assert "postponed battle" in postponed.refusal(GiveOrder("explore", "A2"), REDS)

    postponed.move({GREENS: "B1"})

    assert "already has its battle" in postponed.prompt(GREENS).detail


def test_a_forfeit_has_its_prize_but_no_casualties_or_experience(scene):
    scene.attack("assault")
    fighters = [scene.fighter(name) for name in ("Ada", "Bea")]

    scene.play(ResolveUnplayed(1, how="forfeit", absent=BLUES))

    assert (scene.block("B1").owner, scene.gang(BLUES).lost) == (REDS, 1)
    assert (scene.prompt(REDS), scene.prompt(BLUES)) == (None, None)
    assert [scene.fighter(name) for name in ("Ada", "Bea")] == fighters


def test_a_battle_against_a_stand_in_goes_ahead_while_its_player_is_away_and_an_organizer_settles_it(scene):
    scene.attack()
    scene.play(ResolveUnplayed(1, how="stand-in", absent=BLUES))
    scene.play(GoAway(), BLUES)
    assert (scene.battle().status, scene.battle().turn) == ("open", 1)

    scene.report({"Bob": "melee"})
    assert holdups(scene.look()) == [(0, "Settle Skirmish at B1: Reds v Blues")]

    scene.play(SettleBattle(1))
    assert scene.gang(REDS).won == 1


def test_a_postponed_battle_with_a_stand_in_is_not_called_off_for_its_player_being_away(scene):
    scene.attack()
    scene.play(GoAway(), BLUES)
    scene.play(ResolveUnplayed(1, how="stand-in", absent=BLUES))

    scene.next_turn()

    assert scene.battle().status == "open"


def test_a_battle_postponed_again_before_the_moves_gives_both_gangs_their_orders_back(postponed):
    postponed.play(ResolveUnplayed(1, how="postpone"))

    postponed.move({REDS: "A2", BLUES: "D1"})

    assert [postponed.look().seat(seat).entered for seat in (REDS, BLUES)] == ["A2", "D1"]


@pytest.mark.parametrize("how", ["postpone", "call-off"])
def test_a_postponed_battle_that_is_off_after_the_moves_leaves_a_late_move_into_a_free_block(postponed, how):
    postponed.move({GREENS: "A2"})

    postponed.play(ResolveUnplayed(1, how=how))

    assert [option.value for option in postponed.prompt(BLUES).options] == ["C2", "D1", "pass"]
    assert postponed.prompt(REDS) is None  # Blues hold B1, and Greens stand in A2
    postponed.load_dice(*PLAIN_BLOCK)
    postponed.choose(BLUES, "D1")
    postponed.play(BuildOutpost("D1"), BLUES)
    assert postponed.holdings(BLUES)["D1"] == "outpost"


def test_a_battle_postponed_in_the_turn_of_its_attack_gives_no_second_move(scene):
    scene.attack()

    scene.play(ResolveUnplayed(1, how="postpone"))

    assert scene.prompt(REDS) is None


def test_a_forfeit_says_first_that_it_costs_a_stronghold_and_both_summaries_say_so_after(scene):
    scene.hold(REDS, "B1")
    scene.hold(BLUES, "D1")
    scene.attack(block="C1")
    [offer] = scene.offers(0, "resolve-unplayed", organizer=True)
    assert [side.detail for side in offer.fields[1].options] == [
        "",
        "If it forfeits: Reds takes the Stronghold at C1 from Blues.",
    ]

    scene.play(ResolveUnplayed(1, how="forfeit", absent=BLUES))
    scene.finish_aftermath()

    reds, blues = (scene.look().peek(Debrief, 0, seat).stories[0].notes for seat in (REDS, BLUES))
    assert [note.name for note in reds] == ["Gained the Stronghold at C1"]
    assert [note.name for note in blues] == ["Lost the Stronghold at C1", "Gained the Stronghold at D1"]


def test_correcting_a_result_mends_the_records_and_says_what_it_leaves(scene):
    scene.attack("assault")
    scene.fight(winner=REDS)
    scene.next_turn()

    scene.play(CorrectResult(battle=1, winners=(BLUES,), reason="Tapped the wrong side"))

    assert [(scene.gang(seat).won, scene.gang(seat).lost) for seat in (REDS, BLUES)] == [(0, 1), (1, 0)]
    assert (scene.look().turn, scene.block("B1").owner) == (2, REDS)
    assert "Not taken back: Reds takes the Outpost at B1 from Blues." in scene.log


def test_ending_the_campaign_plays_out_a_reported_assault_before_the_standings_are_final(scene):
    scene.attack("assault")
    scene.report({"Bob": "melee"}, winner=REDS)

    scene.play(EndCampaign({"1": "settle"}))

    assert scene.block("B1").owner == REDS
    assert scene.look().peek(Debrief, 0, BLUES).battle == 1
    assert scene.log.endswith("First place: Reds.")


def test_a_battle_called_off_never_happened(scene):
    scene.attack("assault")

    scene.play(ResolveUnplayed(1, how="call-off"))
    scene.next_turn()

    blues = scene.gang(BLUES)
    assert (blues.won, blues.drawn, blues.lost, scene.block("B1").owner) == (0, 0, 0, BLUES)
    assert scene.funds(BLUES) == BLUES_PURSE + 300  # both its blocks pay


@pytest.mark.parametrize("before_the_orders", [True, False])
def test_extra_battles_have_a_full_aftermath_and_income_is_paid_once(scene, before_the_orders):
    if not before_the_orders:
        scene.all_pass()

    for _ in range(2):
        scene.fight()
        scene.finish_aftermath()
    scene.next_turn()

    assert (scene.fighter("Abe").threshold, scene.fighter("Abe").battles) == (4, 2)
    assert scene.funds(REDS) == REDS_PURSE + 200


def test_an_extra_assault_leaves_the_map_alone(scene):
    scene.play(AddBattle(REDS, BLUES, "assault"))

    scene.fight(winner=REDS)

    assert scene.holdings(BLUES) == {"C1": "stronghold"}


def test_an_extra_battle_takes_two_gangs_in_play(scene):
    assert "cannot fight itself" in scene.refusal(AddBattle(REDS, REDS))
    assert "have to be in play" in scene.refusal(AddBattle(REDS, GREENS))
    assert "first turn" in Scene(SWAT, RAIDERS, start=False).refusal(AddBattle(REDS, BLUES))
