import pytest

from rules.core.errors import Refused
from tests.rules.game_files.files import Scene

CHOOSE = """
- choose:
    - {name: Rest, text: Nothing happens.}
    - {name: Hidden, if: gems}
    - {name: Train, cost: 20, do: [{count: fame}]}
    - {name: Feast, cost: 60}
    - {name: Borrow, cost: 60, on-credit: true}
"""


def test_choose_lists_what_holds_and_defaults_to_the_first():
    scene = Scene(CHOOSE).run()
    assert scene.options() == ["Rest", "Train", "Feast", "Borrow"]
    scene.take_default(1)
    assert scene.values("gold; fame") == [50, 0]


def test_an_option_is_paid_for():
    assert Scene(CHOOSE).run().take("Train").values("gold; fame") == [30, 1]


def test_only_an_option_on_credit_can_leave_a_debt():
    scene = Scene(CHOOSE).run()
    with pytest.raises(Refused):
        scene.take("Feast")
    assert scene.take("Borrow").value("gold") == -10
    assert scene.run().take("Rest").value("gold") == -10


@pytest.mark.parametrize(("cost", "gold"), [(5, 45), (51, 51)])
def test_a_lone_option_is_taken_unasked_and_else_is_for_none(cost, gold):
    scene = Scene(f"[{{choose: [{{name: A, cost: {cost}}}], else: [{{gain: 1}}]}}]").run()
    assert (scene.value("gold"), scene.over) == (gold, True)


def test_a_picked_fighter_is_in_hand_and_in_its_variable():
    scene = Scene("[{pick: has('hero'), as: who, shows: 'M{move}', do: [{count: xp}]}, {say: '{who}'}]").run()
    assert [(each.label, each.detail) for each in scene.prompt(1).options] == [("Ann", "M4"), ("Bob", "M6")]
    assert (scene.take("Bob").said[-1], scene.value("xp", "Bob")) == ("Bob", 1)


def test_things_are_listed_only_if_they_can_be_had():
    effects = "[{pick: it.has('abilities'), from: things, do: [{give: it}]}]"
    sides = "gang: {fighters: {Ann: {has: [dodge, limp]}}}"
    scene = Scene(effects, "abilities: {fly: {needs: gems}}", sides).run("Ann")
    assert scene.options() == ["Sprint", "Limp"]
    assert scene.take("Sprint").value("move", "Ann") == 5


def test_skip_is_the_default_and_does_the_else():
    scene = Scene("[{pick: is_leader, skip: Nobody, do: [{say: A}], else: [{say: B}]}]").run()
    assert scene.options() == ["Nobody", "Ann"]
    scene.take_default(1)
    assert scene.said[-1] == "B"


@pytest.mark.parametrize(("test", "said"), [("is_leader", ["Ann"]), ("false", ["B"])])
def test_a_pick_of_one_or_none_is_not_asked(test, said):
    assert Scene(f"[{{pick: {test}, do: [{{say: '{{fighter}}'}}], else: [{{say: B}}]}}]").run().said == said


def test_a_pick_at_random_among_models_gives_each_model_a_face():
    scene = Scene("[{pick: true, from: models, random: true, do: [{say: '{fighter}'}]}]")
    scene.load_dice(5)
    assert scene.run().said[-1] == "Grunts"
    assert scene.lines[0].rolls[0].dice.name == "d5"


def test_enter_keeps_to_its_range():
    scene = Scene("[{enter: n, least: 2, most: gold, default: 7}, {pay: n}]").run()
    assert (scene.prompt(1).low, scene.prompt(1).high, scene.prompt(1).default) == (2, 50, 7)
    with pytest.raises(Refused):
        scene.answer(1, number=51)
    scene.answer(1, number=12)
    assert scene.value("gold") == 38


def test_enter_lists_a_short_range_and_does_not_ask_for_one_number():
    scene = Scene("[{enter: a, least: 3, most: 0}, {enter: b, most: 2, shows: 'For {b * 5}'}, {gain: a * b}]")
    assert scene.run().options() == ["For 10", "For 5", "For 0"]
    assert scene.take("For 10").value("gold") == 56


def test_share_gives_what_is_left_over_to_the_first():
    scene = Scene("[{share: 5, among: has('hero'), do: [{count: xp, by: share}]}]").run()
    assert scene.options() == ["Ann", "Bob"]
    bob = scene.prompt(1).options[1].value
    with pytest.raises(Refused):
        scene.answer(1, shares={bob: 6})
    scene.answer(1, shares={bob: 2})
    assert (scene.value("xp", "Ann"), scene.value("xp", "Bob")) == (3, 2)


OFFER = "[{offer: A truce, cost: %d, do: [{say: A}], else: [{say: B}]}]"


def test_an_offer_asks_the_rival_who_pays_on_accepting():
    scene = Scene(OFFER % 25).run()
    assert (scene.prompt(1), scene.prompt(2).detail) == (None, "A truce")
    assert scene.take("Accept", 2).values("gold; rival.gold") == [75, 5]
    assert scene.said[-1] == "A"


def test_what_is_theirs_is_done_first_for_the_rival():
    scene = Scene("[{offer: A gift, theirs: [{gain: d3}], do: [{say: '{gold} {rival.gold}'}]}]").run()
    scene.take("Accept", 2).roll(2, 3)
    assert scene.said[-1] == "50 33"


def test_a_rival_who_cannot_pay_can_only_decline():
    scene = Scene(OFFER % 31).run()
    with pytest.raises(Refused):
        scene.take("Accept", 2)
    scene.take_default(2)
    assert (scene.values("gold; rival.gold"), scene.said[-1]) == ([50, 30], "B")


def test_an_offer_to_nobody_is_declined():
    assert Scene(OFFER % 0, sides="rival: null").run().said == ["B"]
