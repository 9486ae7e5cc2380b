import pytest

from rules.game_files.roster.actions import Act
from rules.game_files.roster.trade import Buy
from tests.rules.game_files.files import Scene


@pytest.mark.parametrize(
    ("effects", "name", "expressions", "values"),
    [
        ("{gain: 5}, {gain: 2, in: gems}, {gain: -9}", None, "gold; gems", [55, 2]),
        ("{gain: 1000000000}, {gain: 1000000000}", None, "gold", [1_000_000_000]),
        ("{pay: 20}, {pay: -5}, {pay: 1, in: gems}", None, "gold; gems", [30, 0]),
        ("{pay: 80}", None, "gold", [0]),
        ("{pay: 80, on-credit: true}, {pay: 5}, {gain: 10}", None, "gold", [-20]),
        ("{count: xp}, {count: xp, by: 3}, {count: fame, to: 9}", "Ann", "xp; fame", [4, 9]),
        ("{count: xp, by: -3}, {count: misses}", "Ann", "xp; fit", [0, 0]),
        ("{modify: {move: 1, fight: -9}}", "Ann", "move; fight", [5, 1]),
        ("{modify: {move: 1}, type: skill}", "Ann", "has('skill'); own('move', 'skill')", [1, 5]),
        ("{give: sprint}, {give: sprint}, {give: limp, times: 3}", "Ann", "move", [3]),
        (
            "{give: mine}, {give: mine}, {give: sword, times: 2}",
            "Bob",
            "owns('mine'); gang.number('sword')",
            [1, 2],
        ),
        (
            "{give: sword, carried: true, paid: 4}",
            "Grunts",
            "fight; owns('sword'); total('gear', it.paid)",
            [4, 4, 4],
        ),
        ("{give: knife, times: 1000000000}", None, "number('knife')", [999]),
        ("{take: weapon}", "Ann", "owns('sword')", [0]),
        ("{take: weapon}", "Bob", "has('knife')", [1]),
        ("{take: sword, to: stores}", "Ann", "has('sword'); gang.has('sword')", [0, 1]),
        ("{give: limp, times: 3}, {take: limp, times: 2}", "Ann", "number('limp')", [1]),
        (
            "{give: mine}, {give: relic}, {take: mine, from: gang}",
            "Ann",
            "owns('mine'); owns('relic')",
            [0, 1],
        ),
        (
            "{give: relic, carried: true}, {pick: it.rarity > 9, from: gear, do: [{take: it}]}",
            "Ann",
            "number('gear')",
            [1],
        ),
        ("{recruit: scout, times: 5}", None, "count(has('scout')); gold", [2, 50]),
        ("{recruit: grunt, times: 2}", "Grunts", "models; count(has('grunt'))", [4, 5]),
        ("{recruit: grunt, do: [{count: xp, by: 7}]}", "Grunts", "models; sum(xp)", [3, 7]),
        ("{recruit: grunt, copies: fighter}", "Ann", "count(fight == 5)", [2]),
        ("{recruit: grunt, copies: \"'scout'\"}", None, "count(move == 6); owns('knife')", [2, 2]),
        ("{give: sword, carried: true}, {reinforce: 7}", "Grunts", "models; gold; owns('sword')", [4, 33, 5]),
        ("{reinforce: 51}", "Grunts", "models; gold", [3, 50]),
        ("{reinforce: 1}", "Bob", "models; gold", [1, 50]),
        ("{promote: hero, do: [{count: xp}]}", "Grunts", "models; count(has('hero')); sum(xp)", [2, 3, 1]),
        ("{promote: hero, profile: grunt}", "Bob", "profile; move", ["grunt", 6]),
        ("{make: leader}", "Bob", "is_leader; count(is_leader)", [1, 1]),
        ("{make: captive}", "Bob", "captive; fit; count(true); captor.gold", [1, 0, 5, 30]),
        ("{make: captive}, {make: free}", "Bob", "captive; fit", [0, 1]),
        ("{remove: eaten}", "Grunts", "models; count(true)", [2, 4]),
        ("{remove: eaten}", "Ann", "count(true); owns('sword')", [4, 0]),
        ("{remove: eaten, gear: stores}", "Ann", "gang.number('sword')", [1]),
    ],
)
def test_what_a_word_leaves(effects, name, expressions, values):
    assert Scene(f"[{effects}]").run(name).values(expressions, name) == values


@pytest.mark.parametrize(
    "effect",
    [
        "count: xp",
        "modify: {move: 1}",
        "give: dodge",
        "take: gear",
        "reinforce: 1",
        "promote: hero",
        "make: leader",
        "remove: x",
    ],
)
def test_an_effect_on_a_fighter_does_nothing_without_one(effect):
    assert Scene(f"[{{{effect}}}]").run().said == []


def test_an_amount_in_dice_is_asked_with_its_odds():
    scene = Scene("[{gain: d3x10}]").run()
    assert scene.odds() == [("1", "10 gc", "1/3"), ("2", "20 gc", "1/3"), ("3", "30 gc", "1/3")]
    scene.roll(1, 2)
    assert scene.value("gold") == 70


def test_a_gang_in_debt_cannot_buy():
    scene = Scene("[{pay: 51, on-credit: true}]").run()
    assert scene.refusal(Buy({"knife": 1}), 1)


@pytest.mark.parametrize(
    ("name", "by", "values"),
    [("Ann", 1, [1, 0]), ("Ann", 5, [5, 2]), ("Ann", 99, [9, 3]), ("Grunts", 5, [0, 0])],
)
def test_a_track_earns_at_each_mark_and_stops_at_the_last(name, by, values):
    parts = "counters: {xp: {earns: ups, tracks: [{for: has('hero'), at: [2, 5, 9]}]}, ups: {}}"
    assert Scene(f"[{{count: xp, by: {by}}}]", parts).run(name).values("xp; ups", name) == values


def test_a_modifier_has_its_own_name_or_its_rows():
    parts = "charts: {fate: {rows: {3-5: {do: [{modify: {move: 1}}, {modify: {move: 1}, name: Own}]}}}}"
    scene = Scene("[{look-up: fate, total: 3}, {give: dodge, note: '{gold} paces'}]", parts).run("Ann")
    assert [each.name for each in scene.member("Ann").fighter.modifiers] == ["Fair", "Own", "Dodge: 50 paces"]


def test_gear_that_a_limit_forbids_goes_to_the_stores():
    scene = Scene("[{give: relic, carried: true}]", "limits: [{of: gear, needs: it.listed, says: Not so.}]")
    assert scene.run("Ann").values("has('relic'); gang.has('relic')", "Ann") == [0, 1]


FINE = "gear: {fine: {of: weapon}}"


def test_give_of_another_thing():
    assert Scene("[{give: fine, of: \"'knife'\"}]", FINE).run().value("has('fine-knife')") == 1


def test_give_of_what_makes_no_thing_does_nothing():
    assert Scene("[{each: true, from: gear, do: [{give: it, of: 1}]}]", FINE).run("Ann").said == []


def test_a_copy_has_as_many_of_each_thing():
    scene = Scene("[{give: knife, times: 999, carried: true}, {recruit: grunt, copies: fighter}]").run("Ann")
    assert scene.value("count(number('knife') == 999)") == 2


def test_a_recruit_joins():
    assert Scene("[{recruit: scout}]", "procedures: {joins: [{count: xp}]}").run().value("sum(xp)") == 1


def test_a_roster_stops_at_60_lines():
    scene = Scene("[{recruit: hand, times: 1000000}]", "profiles: {hand: {stats: [1, 1]}}").run()
    assert scene.value("count(has('hand'))") == 57


def test_remove_gives_the_fate_and_after_loss_runs_once_at_the_end():
    effects = "[{each: has('hero'), do: [{remove: 'left with {gold}', dead: false}]}, {say: End}]"
    scene = Scene(effects, "procedures: {after-loss: [{say: Loss}]}").run()
    assert (scene.member("Bob").fighter.status, scene.member("Bob").fighter.fate) == (
        "retired",
        "Round 1: left with 50",
    )
    assert scene.said[-2:] == ["End", "Loss"]


def test_nothing_follows_a_disbanding():
    scene = Scene("[{make: disbanded}, {say: After}]").run()
    assert scene.look().gang(1).status == "retired"
    assert "After" not in scene.said


def test_a_captor_can_ransom_a_captive_to_its_own_gang():
    parts = "actions: {ransom: {with: captive, do: [{offer: Pay up, cost: 40, do: [{make: free}]}]}}"
    scene = Scene("[{make: captive}]", parts).run("Bob")
    scene.play(Act("ransom", scene.member("Bob").ref[1:]), 2)
    assert scene.take("Accept").values("captive; gold; rival.gold", "Bob") == [0, 10, 70]
