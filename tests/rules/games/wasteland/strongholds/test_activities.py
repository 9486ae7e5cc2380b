"""One activity a turn: training, the conference, research and production; torture and slaves."""

import pytest

from rules.games.wasteland.map import orders
from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.records import Skill
from rules.games.wasteland.roster.corrections import ReportSlaves
from rules.games.wasteland.strongholds.laboratory import TreatInLaboratory
from rules.games.wasteland.strongholds.torture import Torture
from rules.games.wasteland.trade.black_market import BuySlaves, SellCaptive
from rules.games.wasteland.turn.activities import SendFighters
from tests.rules.games.wasteland.scenes import BLUES, RAIDERS, REDS
from tests.rules.games.wasteland.towns import FUNDS, QUIET, Town

FAILS, PASSES = (1, 1), (6, 6)


def choices(town, name):
    [offer] = town.offers(REDS, "send-fighters")
    return next(field for field in offer.fields if field.label == name)


def test_one_command_sends_everybody_and_next_turn_starts_from_it():
    town = Town()
    town.build("range")
    town.play(town.sending(Ada="stay", Abe="armory", Amy="range"), REDS)
    town.next_build_step()
    assert [choices(town, name).value for name in ("Ada", "Abe", "Amy")] == [
        "stay",
        "armory",
        "stay",
    ]  # Amy is trained

    town.afflict("Abe", "banned-from-town", 1)

    assert choices(town, "Abe").value == "stay"


def test_one_fighter_stays_out_of_town_and_nobody_does_two_things():
    town = Town()
    assert "has to stay" in town.refusal(town.sending(Ada="bazaar", Abe="armory", Amy="armory"), REDS)
    town.send("Ada", "bazaar", QUIET)
    town.send("Abe", "bazaar", QUIET)

    assert "has to stay" in town.refusal(town.sending(Amy="armory"), REDS)
    assert "one activity" in town.refusal(town.sending(Abe="armory"), REDS)


@pytest.mark.parametrize(
    "activity",
    ["range", "conference", "research:pistol", "produce:pistol", "salvage:C1", "bodies", "machines", ""],
)
def test_an_activity_needs_its_room_design_or_site(activity):
    town = Town()
    assert "not one of the things" in town.refusal(town.sending(Ada=activity), REDS)
    assert "one activity" in town.refusal(SendFighters({"999": "stay"}), REDS)


@pytest.mark.parametrize("room", ["range", "mats"])
def test_practice_adds_1_to_the_next_advancement_roll_that_the_fighter_makes(room):
    town = Town()
    town.build(room)
    town.send("Abe", room)
    town.fight({"Abe": "absent"}, winner=BLUES)
    town.next_build_step()

    town.fight(winner=BLUES)

    assert town.skip_to(REDS, "Abe: advancement").detail == "Roll over 5 (threshold 6, −1 for training)."
    assert "trained" not in town.marks("Abe")


def test_only_the_leader_holds_the_conference_which_lasts_one_battle():
    town = Town()
    town.build("headquarters")
    assert "not one of the things" in town.refusal(town.sending(Abe="conference"), REDS)
    town.send("Ada", "conference")
    assert "Battle conference" in [badge.name for badge in town.card("Ada").badges]

    town.fight(winner=BLUES)

    assert town.marks("Ada") == {}


@pytest.fixture
def lab():
    town = Town()
    town.build("laboratory")
    town.change("Abe", skills=(Skill("research", 9),))
    return town


def test_research_needs_a_6_then_a_5_then_a_4_and_a_passed_check_1_less(lab):
    """The book's example."""
    for check, fails_on in ((FAILS, 5), (FAILS, 4), (PASSES, 2), (FAILS, 2)):
        lab.send("Abe", "research:shotgun", check, fails_on)
        assert lab.gang(REDS).designs == ()
        lab.next_build_step()

    lab.send("Abe", "research:shotgun", PASSES, 1)

    assert (lab.gang(REDS).designs, lab.gang(REDS).projects) == (("shotgun",), {})


def test_what_can_be_researched_and_by_whom(lab):
    topics = {option.value.removeprefix("research:") for option in choices(lab, "Abe").options}
    assert {"missile-launcher", "rope", "pistol-tcr"} < topics
    assert not {"plasma-grenade", "laser-rifle-ammo", "mini-nuke", "medkit"} & topics
    assert "not one of the things" in lab.refusal(lab.sending(Amy="research:rope"), REDS)

    lab.change("Amy", skills=(Skill("research", 9),))

    assert "one researcher" in lab.refusal(lab.sending(Abe="research:rope", Amy="research:pistol"), REDS)


def test_production_makes_up_to_1d6_at_half_the_lower_price():
    town = Town()
    town.set_gang(REDS, designs=("hunting-rifle",))
    town.send("Abe", "produce:hunting-rifle", 4)
    town.answer(REDS, number=3)
    assert (town.stores(REDS), town.funds(REDS)) == ({"hunting-rifle": 3}, FUNDS - 113)  # three at 37½

    town.set_funds(REDS, 80)
    town.send("Amy", "produce:hunting-rifle", 6)

    assert town.prompt(REDS).high == 2


def test_a_laboratory_cures_gangrene_for_nothing(lab):
    lab.fight({"Amy": "melee", "Bob": "melee"}, winner=BLUES)
    for seat in (REDS, BLUES):
        lab.reply(seat, (2, 2), 3)
    lab.finish_aftermath()

    lab.play(TreatInLaboratory(lab.key("Amy")), REDS)

    assert (lab.marks("Amy"), lab.funds(REDS)) == ({}, FUNDS - 600)
    assert "no Laboratory" in lab.refusal(TreatInLaboratory(lab.key("Bob")), BLUES)


def with_bob_captured(*rooms):
    town = Town()
    for room in rooms:
        town.build(room)
    town.fight({"Bob": "melee"}, winner=REDS)
    town.roll(BLUES, 1, 2)
    town.finish_aftermath()
    return town


@pytest.mark.parametrize(
    ("answers", "status", "marks", "talks"),
    [
        ([4], "captive", {}, False),
        ([3, (3, 3)], "captive", {}, True),
        ([3, (1, 2)], "captive", {}, True),
        ([1, (2, 3)], "captive", {"phobia": None}, True),
        ([1, (4, 4), 3], "captive", {"leg-wound": None}, True),
        ([2, (1, 1)], "retired", {}, True),
        ([2, (5, 6)], "dead", {}, False),
    ],
)
def test_torture(answers, status, marks, talks):
    town = with_bob_captured("torture-chamber")
    town.play(Torture(town.ref("Bob")), REDS)
    town.reply(REDS, *answers)

    assert (town.fighter("Bob").status, town.marks("Bob")) == (status, marks)
    assert [(order.kind, order.block) for order in orders.missions(town.look(), REDS)] == [
        ("assault", "C1")
    ] * talks
    assert "has not been through it" in town.refusal(Torture(town.ref("Bob")), REDS)


def test_torture_takes_a_chamber_and_its_assault_ignores_distance():
    bare = with_bob_captured()
    assert "Torture Chamber" in bare.refusal(Torture(bare.ref("Bob")), REDS)

    town = with_bob_captured("torture-chamber")
    town.play(Torture(town.ref("Bob")), REDS)
    town.reply(REDS, 1, (3, 3))
    town.next_turn()
    town.play(GiveOrder("assault", "C1"), REDS)
    town.all_pass()

    assert (town.battle().scenario, town.battle().block) == ("assault", "C1")


def test_a_prisoner_can_be_enslaved_after_a_turn_and_sold_for_400():
    town = with_bob_captured("slave-pen")
    town.next_build_step()
    town.choose(REDS, "enslave")
    assert (town.fighter("Bob").status, town.block("A1").captives) == ("retired", 1)
    before, visit = town.funds(REDS), town.send("Abe", "black-market", QUIET)

    town.play(SellCaptive(visit), REDS)

    assert town.funds(REDS) == before + 400
    assert "no enslaved captive" in town.refusal(SellCaptive(visit), REDS)


def test_slaves_need_a_pen_are_bought_once_and_add_200():
    town = Town()
    buy = BuySlaves(town.send("Abe", "black-market", QUIET), "A1")
    assert "Slave Pen" in town.refusal(buy, REDS)
    assert "keeps no slaves" in town.refusal(ReportSlaves("a tip"), REDS)
    town.build("slave-pen")

    town.play(buy, REDS)
    assert "once for each" in town.refusal(buy, REDS)
    town.next_build_step()
    town.play(ReportSlaves("a tip"), REDS)

    assert town.funds(REDS) == FUNDS - 400 - 800 + 200 + 200
    assert all("bounty" in town.marks(name) for name in ("Ada", "Abe", "Amy"))


@pytest.mark.parametrize(
    ("gross", "workers", "net"), [(1000, 1, 350), (1000, 2, 675), (1000, 60, 700), (300, 8, 200)]
)
def test_two_labourers_count_as_a_fighter_when_that_pays(gross, workers, net):
    town = Town(("swat", "cadet", "cadet", "cadet", "cadet"), RAIDERS)
    town.hold(REDS, "A1", "stronghold", income=gross, workers=workers)
    town.next_build_step()

    assert town.funds(REDS) == FUNDS + net
