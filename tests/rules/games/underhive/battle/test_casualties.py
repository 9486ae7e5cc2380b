"""The post-game: captives, the wounded roll, upkeep and fuel."""

import pytest

from rules.core.errors import Refused
from rules.games.underhive.battle.report import ReportFight
from rules.games.underhive.records import Conduct, Showing
from rules.games.underhive.roster.hired_guns import HireGun
from rules.games.underhive.roster.holdings import hirelings
from tests.rules.games.underhive.scenes import Scene

TAKEN = Showing("knocked-out", carried_off=1)


def capture(*factions, name="Big", showing=TAKEN):
    scene = Scene.started(*factions)
    scene.give(2, "axe", name)
    scene.fight({(2, name): showing})
    return scene


@pytest.mark.parametrize(
    ("terms", "captors", "prisoners"),
    [("Ask a ransom", ["axe"], []), ("Ask a ransom, weapons included", [], ["axe"])],
)
def test_a_ransom_at_an_agreed_price(terms, captors, prisoners):
    scene = capture()
    scene.skip_to(1, "Captives")
    scene.pick(1, terms)
    with pytest.raises(Refused, match="steps of ¼"):
        scene.answer(1, text="0.1")
    scene.answer(1, text="¾")
    scene.skip_to(2, "Pay Ash")

    scene.pick(2, "Pay")

    assert (scene.has(1), scene.has(2), scene.member(2, "Big").status) == (1.75, 0.25, "active")
    assert (scene.gear(1), scene.gear(2, "Big")) == (captors, prisoners)
    assert not any("Wounded" in title for _, title in scene.pass_prompts())


def test_a_prisoner_whose_ransom_is_refused_goes_to_the_slavers_for_half():
    scene = capture()
    scene.skip_to(1, "Captives")
    scene.pick(1, "Ask a ransom")
    scene.answer(1, text="4")
    scene.skip_to(2, "Pay Ash")
    assert list(scene.options(2)) == ["Refuse"]
    scene.pick(2, "Refuse")

    scene.pick(1, "Sell to the slavers")

    assert (scene.has(1), scene.gear(1), scene.member(2, "Big").alive) == (1 + 2, ["axe"], False)


@pytest.mark.parametrize("factions", [("nomad", "cawdor"), ("delaque", "nomad")])
def test_there_is_no_ransom_where_either_is_an_outsider(factions):
    scene = capture(*factions, name="Kid")

    assert not any("Captives" in title for _, title in scene.pass_prompts())
    assert (scene.has(1), scene.member(2, "Kid").alive) == (1.5, False)


def test_cannibals_gain_half_a_prisoners_fame():
    scene = capture("scavvy", "cawdor")
    scene.skip_to(1, "Captives")
    assert scene.options(1) == {"Sell to the slavers": "+2 cr", "Eat": "+2 Fame"}

    scene.pick(1, "Eat")

    assert (scene.has(1), scene.has(1, "fame")) == (1, 1 + 2)


@pytest.mark.parametrize(("faction", "fame"), [("mutant", 1 + 3), ("delaque", 1)])
def test_the_dead_who_are_carried_off_lose_their_weapons_and_feed_only_cannibals(faction, fame):
    scene = capture(faction, "cawdor", name="Boss", showing=Showing("killed", carried_off=1))

    scene.pass_prompts()

    assert (scene.has(1), scene.has(1, "fame"), scene.gear(1)) == (1, fame, ["axe"])


def test_a_leader_who_is_sold_has_to_be_replaced():
    scene = Scene.started()
    scene.fund(2, experience=1)
    scene.fight({(2, "Boss"): TAKEN})
    while scene.prompt(2):
        scene.by_default(2)
    scene.skip_to(1, "Captives")

    scene.pick(1, "Sell to the slavers")

    assert scene.prompt(2).title == "Who leads the gang now?"


@pytest.mark.parametrize(
    ("faction", "name", "showing", "rolls"),
    [
        ("delaque", "One", Showing("wounded"), True),
        ("delaque", "Kid", Showing("knocked-out"), True),
        ("delaque", "Big", Showing(hits=1), True),
        ("delaque", "Boss", Showing(hits=3), False),
        ("delaque", "Boss", Showing(hits=2), True),
        ("goliaths", "Boss", Showing(hits=3), True),
        ("goliaths", "Big", Showing(hits=2), False),
    ],
)
def test_who_rolls_as_wounded(faction, name, showing, rolls):
    scene = Scene.started(faction, "cawdor")

    scene.fight({(1, name): showing})

    assert any("Wounded" in title for _, title in scene.pass_prompts()) == rolls


def wound(scene, name, showing, roll):
    scene.fight({(1, name): showing})
    scene.skip_to(1, "Wounded")
    scene.roll(1, roll)
    scene.next_round()
    return scene


@pytest.mark.parametrize(
    ("roll", "status", "rests", "experience"),
    [
        (1, "dead", False, 1),
        (2, "active", True, 1),
        (3, "active", False, 1),
        (5, "active", False, 1),
        (6, "active", False, 2),
    ],
)
def test_the_wounded_roll(roll, status, rests, experience):
    scene = wound(Scene.started(), "Big", Showing(hits=1), roll)

    member = scene.member(1, "Big")
    assert (member.status, member.has("out-of-it"), scene.has(1, "experience")) == (status, rests, experience)


def test_a_member_who_is_out_of_it_misses_just_one_fight():
    scene = wound(Scene.started(), "One", Showing("wounded"), 2)
    fight = scene.set_up()
    assert "cannot be in this fight" in scene.refusal(ReportFight(fight, {scene.ref(1, "One"): Showing()}), 1)

    scene.report()

    assert (scene.member(1, "One").modifiers, scene.member(1, "One").fights) == ((), 1)


def test_a_leader_who_is_out_of_it_starts_the_next_fight_hurt():
    scene = wound(Scene.started(), "Boss", Showing(hits=2), 2)
    assert scene.stats(1, "Boss")[1] == "2"

    scene.fight()

    assert scene.stats(1, "Boss")[1] == "5"
    assert "Boss" in scene.skip_to(1, "Wounded").title  # it ended this fight on 2 hits as well


def test_complications_wear_a_leader_down_to_death():
    scene = Scene.started()
    for hits in "4321":
        wound(scene, "Boss", Showing("knocked-out"), 1)
        assert scene.stats(1, "Boss")[1] == hits

    wound(scene, "Boss", Showing("knocked-out"), 1)

    assert scene.member(1, "Boss").status == "dead"


@pytest.mark.parametrize(
    ("territory", "owned", "fired", "bill"),
    [
        ("tower", "lasgun las-pistol plasma-pistol", "", 0),  # ¾
        ("tower", "lasgun las-pistol plasma-pistol hand-flamer", "", 1),
        ("tower", "lasgun las-pistol plasma-pistol hand-flamer fuel", "", 0),
        ("tower", "autogun bolter power-sword shuriken-pistol meltagun", "", 0),
        ("tower", "lasgun lasgun", "heavy-stub", 1),
        ("tower", "lasgun lasgun lasgun las-cannon", "", 0),  # a heavy weapon that is not fired is free
        ("tower", "lasgun", "las-cannon", 0),  # ½ instead of ¼, not as well
        ("tower", "", "flamer plasma-gun", 1),
        ("tower", "fuel", "flamer plasma-gun", 0),
        ("generator", "lasgun lasgun plasma-pistol plasma-pistol", "las-cannon plasma-gun", 0),
        ("generator", "burner burner", "heavy-stub", 1),
    ],
)
def test_upkeep(territory, owned, fired, bill):
    scene = Scene.started(territory=territory)
    scene.fund(1, credits=5)
    for gear in owned.split():
        scene.give(1, gear)
    used = tuple(scene.give(1, gear, "Big") for gear in fired.split())

    scene.fight(gangs={"1": Conduct(used=used)})
    scene.pass_prompts()

    assert scene.has(1) == 5 + 1 - bill


def test_weapons_sit_out_until_the_bill_can_be_paid():
    scene = Scene.started()
    for _ in range(9):  # 2¼, against 1 credit of income
        scene.give(1, "lasgun", "One")
    scene.fight()
    scene.skip_to(1, "Upkeep")

    scene.pick(1, "Lasgun")
    scene.pick(1, "Lasgun")

    assert (scene.prompt(1), scene.has(1), sum(item.idle for item in scene.items(1))) == (None, 0, 2)
    scene.next_round()
    scene.fight()
    assert not any(item.idle for item in scene.items(1))


def test_a_vehicle_burns_a_chit_only_if_it_is_driven():
    scene = Scene.started()
    bike, *_ = (scene.give(1, gear) for gear in ("bike", "bus", "fuel", "fuel"))

    scene.fight(gangs={"1": Conduct(used=(bike,))})
    scene.next_round()
    scene.fight()
    scene.pass_prompts()

    assert scene.gear(1) == ["bike", "bus", "fuel"]


@pytest.mark.parametrize(("answer", "credits", "hired"), [("Keep", 0, 1), ("Let go", 0.25, 0)])
def test_a_hired_gun_who_sat_out_is_kept_on_for_the_fee_or_let_go(answer, credits, hired):
    scene = Scene.started()
    scene.fund(1, credits=0.75)
    scene.change(1, collected_round=1)
    scene.set_up()
    scene.play(HireGun("scum", "Rat"), 1)  # ½ to hire and ¼ to keep
    scene.report({(1, "Rat"): Showing("absent")})

    scene.skip_to(1, "Keep Rat")
    scene.pick(1, answer)

    assert (scene.has(1), len(hirelings(scene.look(), 1))) == (credits, hired)


@pytest.mark.parametrize(
    ("switch", "bail", "taken", "stash"),
    [
        (False, 1, {}, ["axe", "knife"]),
        (True, 3, {}, ["axe", "knife"]),
        (True, 1, {}, []),
        (True, 1, {"carried_off": 1}, ["axe", "knife"]),
        (True, 1, {"looted": "axe"}, ["axe"]),
    ],
)
def test_the_weapons_of_the_dead_go_home_unless_a_switch_loses_those_left_in_bailing(
    switch, bail, taken, stash
):
    scene = Scene.started()
    if switch:
        scene.switch("bailing-loses-weapons", True)
    weapons = {gear: str(scene.give(1, gear, "One")) for gear in ("axe", "knife")}
    looted = {weapons[taken["looted"]]: 1} if "looted" in taken else {}

    scene.fight({(1, "One"): Showing("killed", **taken | {"looted": looted})}, terms={"bail": bail})

    assert (scene.gear(1), scene.gear(2)) == (stash, [])


def test_a_member_whom_its_own_gang_carried_off_is_no_captive_and_rolls_as_wounded():
    scene = Scene.started()

    scene.fight({(1, "One"): TAKEN})

    assert scene.skip_to(1, "Wounded: One")
