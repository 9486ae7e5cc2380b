"""The list of territories, collecting, deals, and the benefits that are not part of another step."""

import pytest

from rules.games.underhive.battle.fights import RollOff
from rules.games.underhive.book.contents import book
from rules.games.underhive.book.schema import EquipmentCard
from rules.games.underhive.records import Conduct, Showing
from rules.games.underhive.roster import ranks
from rules.games.underhive.roster.building import Disband, FoundGang, Muster, Recruit
from rules.games.underhive.roster.shop import BuyGear, SellGear
from rules.games.underhive.turn.deals import OfferTerritory, WithdrawOffer
from rules.games.underhive.turn.territories import StripTerritory
from tests.rules.games.underhive.scenes import NAMES, Scene


def test_a_type_comes_round_again_only_when_all_nine_are_taken():
    scene = Scene(10)
    scene.play(FoundGang(NAMES[0], "orlocks", "habs"), 1)
    for seat in range(2, 10):
        assert "until all nine" in scene.refusal(FoundGang("Late", "orlocks", "habs"), 10)
        scene.play(FoundGang(NAMES[seat - 1], "orlocks"), seat)

    scene.play(FoundGang("Late", "orlocks", "habs"), 10)

    assert len({scene.held(seat)[0] for seat in range(1, 10)}) == 9
    assert scene.held(10) == ["habs"]


def test_the_board_shows_who_holds_what():
    scene = Scene.started("orlocks", "nomad")

    tiles = [(tile.name, tile.owner) for tile in scene.ruleset.board(scene.look()).tiles]

    assert tiles[:2] == [("Tower", 1), ("Outsider ground", 2)]
    assert [owner for _, owner in tiles[2:]] == [None] * 8


@pytest.mark.parametrize(("others", "credits"), [(4, 1), (5, 2), (9, 2), (10, 3), (15, 3)])
def test_the_leader_collects_one_territory_and_each_five_others_another(others, credits):
    scene = Scene.started()
    for territory in ("habs", "garage"):
        scene.grant(1, territory)
    for _ in range(others - 4):
        scene.arrange(lambda game: ranks.enlist(game, 1, book().ranks["ganger"]))

    scene.fight()

    assert scene.has(1) == credits


def test_four_members_without_a_leader_collect_nothing():
    scene = Scene.started()

    scene.fight({(1, "Boss"): Showing("killed")})

    assert (scene.has(1), scene.has(2)) == (0, 1)


@pytest.mark.parametrize(("per_fight", "credits"), [(False, 1), (True, 2)])
def test_every_gang_collects_once_a_round_or_else_after_every_fight(per_fight, credits):
    scene = Scene.started("delaque", "cawdor", "nomad")
    if per_fight:
        scene.switch("collect-per-fight", True)
    scene.fight()
    scene.pass_prompts()
    scene.fight()

    scene.next_round()

    assert [scene.has(seat) for seat in (1, 2, 3)] == [credits] * 3


def test_stripping_pays_3_and_puts_it_back_on_the_list():
    scene = Scene.started("orlocks", "nomad")

    scene.play(StripTerritory("tower-1"), 1)

    assert (scene.has(1), scene.held(1)) == (3, [])
    assert ("Tower", None) in [(tile.name, tile.owner) for tile in scene.ruleset.board(scene.look()).tiles]
    assert scene.refusal(StripTerritory("outsider-1"), 2) == "Outsiders never gain or lose territory."


def test_a_trade_needs_both_sides():
    scene = Scene.started()
    scene.play(OfferTerritory("tower-1", 2, "1½", "tunnels-1"), 1)
    assert scene.prompt(2).title == "Ash offers you the Tower for the Tunnels and 1½ cr"
    assert list(scene.options(2)) == ["Decline"]
    assert scene.held(1) == ["tower"]

    scene.fund(2, credits=2)
    scene.pick(2, "Accept")

    assert (scene.held(1), scene.held(2), scene.has(1), scene.has(2)) == (["tunnels"], ["tower"], 1.5, 0.5)


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "stripped"])
def test_an_offer_that_comes_to_nothing(ending):
    scene = Scene.started()
    scene.play(OfferTerritory("tower-1", 2), 1)

    if ending == "declined":
        scene.pick(2, "Decline")
    else:
        scene.play(WithdrawOffer() if ending == "withdrawn" else StripTerritory("tower-1"), 1)

    assert (scene.prompt(2), scene.held(2)) == (None, ["tunnels"])


def test_deals_that_cannot_be_offered():
    scene = Scene.started("orlocks", "nomad", "escher")

    assert "Outsiders" in scene.refusal(OfferTerritory("tower-1", 2), 1)
    assert "does not hold" in scene.refusal(OfferTerritory("stores-1", 3), 1)
    assert "less than 0" in scene.refusal(OfferTerritory("tower-1", 3, -1), 1)
    scene.set_up(stake="tower-1")
    assert "at stake" in scene.refusal(OfferTerritory("tower-1", 3), 1)


@pytest.mark.parametrize(("winner", "holds"), [("escher", ["tower", "tunnels"]), ("nomad", ["outsider"])])
def test_the_winner_takes_the_territory_at_stake_unless_an_outsider(winner, holds):
    scene = Scene.started("orlocks", winner)

    scene.fight(terms={"stake": "tower-1"}, winners=(2,))

    assert scene.held(2) == holds


def test_the_winner_picks_a_free_territory():
    scene = Scene.started()
    scene.fight(terms={"stake": "free"}, winners=(1,))
    assert len(scene.options(1)) == 7

    scene.pick(1, "Habs")

    assert scene.held(1) == ["habs", "tower"]


@pytest.mark.parametrize(("territory", "sales"), [("tower", 1), ("bunker", 2)])
def test_one_weapon_is_sold_after_each_fight_or_two_with_a_bunker(territory, sales):
    scene = Scene.started(territory=territory)
    bolters = [scene.give(1, "bolter") for _ in range(4)]
    assert "after each fight" in scene.refusal(SellGear(bolters[0]), 1)
    scene.fight()
    scene.pass_prompts()

    for _ in range(sales):
        scene.play(SellGear(bolters.pop()), 1)

    assert scene.has(1) == 1 + 2 * sales
    assert "after each fight" in scene.refusal(SellGear(bolters[0]), 1)
    scene.fight()
    scene.pass_prompts()
    scene.play(SellGear(bolters[0]), 1)


@pytest.mark.parametrize(("territory", "left"), [("tower", 0), ("garage", 2)])
def test_a_garage_saves_2_on_a_car(territory, left):
    scene = Scene.started(territory=territory)
    scene.fund(1, credits=8)

    scene.play(BuyGear("charger"), 1)

    assert scene.has(1) == left


def test_a_refinery_gives_a_fuel_chit():
    scene = Scene.started(territory="refinery")

    scene.fight()

    assert (scene.gear(1), scene.gear(2)) == (["fuel"], [])


def test_stores_give_a_card_after_a_blip_game_without_one():
    scene = Scene.started(territory="stores")
    scene.fight(terms={"blips": True})
    scene.skip_to(1, "Stores")

    scene.answer(1, text="Medkit")
    scene.answer(1, text="2½")

    assert [(item.name, item.value) for item in scene.items(1)] == [("Medkit", 10)]


@pytest.mark.parametrize(("blips", "found"), [(False, {}), (True, {"1": EquipmentCard("Lamp", 1)})])
def test_stores_give_nothing_otherwise(blips, found):
    scene = Scene.started(territory="stores")

    scene.fight(terms={"blips": blips}, gangs={"1": Conduct(cards=found)})
    scene.pass_prompts()

    assert len(scene.items(1)) == len(found)


def test_tunnels_and_towers_add_1_to_their_rolls():
    scene = Scene.started()  # Ash has the Tower, and Bolt the Tunnels
    fight = scene.set_up()
    scene.load_dice(3, 3, 3, 4, 2, 2)  # the roll for first move ties at 4, and is made again

    scene.play(RollOff(fight), 1)

    notes = [(note.name, note.text) for note in scene.last_fight().briefing[:2]]
    assert notes == [("First placement", "Bolt"), ("First move", "Ash")]
    assert "settled already" in scene.refusal(RollOff(fight), 2)


def test_a_gang_that_starts_again_makes_no_deals_until_it_has_fought():
    scene = Scene.started()
    for command in (Disband(), FoundGang("Again", "orlocks", "habs"), Recruit("leader"), Muster()):
        scene.play(command, 2)
    gift = OfferTerritory("habs-1", 1)

    assert "until it has fought" in scene.refusal(gift, 2)
    assert "until it has fought" in scene.refusal(OfferTerritory("tower-1", 2, 19), 1)

    scene.fight()
    scene.pass_prompts()
    scene.play(gift, 2)
    scene.choose(1, "accept")

    assert sorted(scene.held(1)) == ["habs", "tower"]
