from rules.game_files.house_rules import AddHouseAbility, AddHouseGear, AddHouseProfile, AddHouseScenario
from rules.game_files.roster.building import Recruit
from rules.game_files.roster.trade import Buy, Equip
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from tests.rules.game_files.files import Scene


def withdraw(scene):
    scene.play(WithdrawHouseRule(scene.look().state.house_rules[-1].key))


def test_a_price_holds_in_one_campaign_until_it_is_withdrawn():
    scene = Scene()
    scene.play(SetHousePrice("gear/sword", 3))
    scene.play(Buy({"sword": 1}), 1)
    assert (scene.value("gold"), Scene().value("'sword'.price")) == (47, 10)
    withdraw(scene)
    assert scene.value("'sword'.price") == 10


def test_a_row_does_what_it_is_like_and_then_its_own():
    scene = Scene("[{roll: fate}]")
    does = {"like": "6", "gain": 3, "raises": {"move": 1}, "counts": {"xp": 2}, "gives": {"dodge": 1}}
    scene.play(SetHouseRow("fate", 2, 3, "Lucky", does=does))
    scene.run("Ann")
    assert [(span, chance) for span, _, chance in scene.odds()] == [
        ("1", "1/6"),
        ("2–3", "1/3"),
        ("4–5", "1/3"),
        ("6", "1/6"),
    ]
    scene.roll(1, 2)
    assert scene.values("gold; move; xp; has('dodge')", "Ann") == [73, 5, 2, 1]


def test_a_row_cannot_give_what_the_game_lacks():
    assert Scene().refusal(SetHouseRow("fate", 1, 1, "Odd", does={"gives": {"castle": 1}}))


def test_gear_is_on_the_lists_of_its_like_and_is_kept_when_withdrawn():
    scene = Scene(parts="limits: [{of: gear, needs: it.listed, says: Not listed.}]")
    scene.play(rule := AddHouseGear(name="Pike", like="knife", cost=6, raises={"move": 2}))
    assert scene.refusal(Equip(scene.member("Bob").fighter.key, (rule.id,)), 1) == "Not listed."
    scene.play(Equip(scene.member("Ann").fighter.key, (rule.id,)), 1)
    withdraw(scene)
    assert scene.values("gold; move", "Ann") == [44, 6]
    assert "not on sale" in scene.refusal(Buy({rule.id: 1}), 1)


def test_an_ability_is_learned_like_another():
    scene = Scene("[{pick: it.has('skill'), from: things, do: [{give: it}]}]")
    scene.play(rule := AddHouseAbility(name="Crawl", like="dodge", lowers={"move": 3}))
    scene.run("Ann").choose(1, rule.id)
    assert scene.value("move", "Ann") == 1


def test_a_profile_is_hired_like_another_and_stays_when_withdrawn():
    scene = Scene()
    scene.play(rule := AddHouseProfile(name="Runner", like="scout", cost=25, raises={"move": 1}))
    scene.play(Recruit(rule.id, "Cy"), 1)
    withdraw(scene)
    assert scene.values("gold; move; has('quick')", "Cy") == [25, 7, 1]
    assert scene.refusal(Recruit(rule.id), 1)


def test_a_house_rule_passes_the_checks_of_the_loader():
    scene = Scene(parts={"scenarios": {f"s{n}": {} for n in range(200)}})
    assert "200 scenarios at most" in scene.refusal(AddHouseScenario(name="One more"))
