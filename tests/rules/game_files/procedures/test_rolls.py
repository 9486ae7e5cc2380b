import pytest

from tests.rules.game_files.files import Scene


@pytest.mark.parametrize(("face", "gold"), [(2, 45), (3, 50), (6, 70)])
def test_a_roll_on_a_chart_shows_its_odds_and_does_its_row(face, gold):
    scene = Scene("[{roll: fate}]").run()
    assert scene.odds() == [("1–2", "Poor", "1/3"), ("3–5", "Fair", "1/2"), ("6", "Rich", "1/6")]
    scene.roll(1, face)
    assert (scene.value("gold"), scene.over) == (gold, True)


def test_plus_moves_the_odds_and_can_pass_the_last_row():
    scene = Scene("[{roll: fate, plus: 2, as: got}, {gain: got, in: gems}]").run()
    assert scene.odds() == [("1–3", "Fair", "1/2"), ("4–6", "Rich", "1/2")]
    scene.roll(1, 6)
    assert scene.values("gold; gems") == [70, 8]


def test_a_row_whose_needs_fails_is_rolled_again():
    scene = Scene("[{roll: fate}]", "charts: {fate: {rows: {6: {needs: gems}}}}").run()
    assert scene.odds()[-1] == ("6", "Roll again", "1/6")
    scene.roll(1, 6)
    scene.roll(1, 1)
    assert (scene.value("gold"), scene.over) == (45, True)


def test_a_chart_with_no_row_that_can_apply_is_not_rolled():
    scene = Scene("[{roll: shut}]", "charts: {shut: {rows: {1-6: {needs: 0}}}}").run()
    assert (scene.said, scene.over) == (["Shut: no result can apply."], True)


@pytest.mark.parametrize(
    ("test", "chance", "faces", "said"),
    [
        ("needs: 8", "5/12", (4, 4), "A"),
        ("needs: 8", "5/12", (4, 3), "B"),
        ("needs: 8, plus: 1", "7/12", (4, 3), "A"),
        ("at-most: 4", "1/6", (1, 3), "A"),
        ("at-most: 4", "1/6", (2, 3), "B"),
    ],
)
def test_a_roll_passes_or_fails(test, chance, faces, said):
    scene = Scene(f"[{{roll: 2d6, {test}, pass: [{{say: A}}], fail: [{{say: B}}]}}]").run()
    assert [each[2] for each in scene.odds() if each[1] == "Success"] == [chance]
    scene.roll(1, *faces)
    assert scene.said[-1] == said


def test_dice_can_show_the_odds_of_a_chart_without_doing_its_row():
    scene = Scene("[{roll: d6, shows: fate}]").run()
    assert scene.odds()[-1] == ("6", "Rich", "1/6")
    scene.roll(1, 6)
    assert scene.value("gold") == 50


def test_a_prompt_has_its_title_text_and_ruling():
    effects = "[{roll: d6, title: '{fighter} jumps', text: Mind the gap, ruling: gaps}]"
    prompt = Scene(effects, "rulings: [{id: gaps, name: Gaps, text: T}]").run("Bob").prompt(1)
    assert (prompt.title, prompt.detail, prompt.ruling) == ("Bob jumps", "Mind the gap", "gaps")


@pytest.mark.parametrize(("total", "gold"), [(-4, 45), (4, 50), (99, 70)])
def test_look_up(total, gold):
    assert Scene(f"[{{look-up: fate, total: {total}}}]").run().value("gold") == gold


def test_price_rolls_only_what_has_dice():
    scene = Scene("[{price: sword, as: a}, {price: relic, as: b}, {say: '{a} {b}'}]").run()
    scene.roll(1, 3, 4)
    assert scene.said[-1] == "10 27"


def test_the_price_of_the_dearest_variant_stays_a_number():
    parts = "gear: {sword: {cost: 1000000000}, fine: {of: sword, times-its-cost: 100}}"
    assert Scene("[{price: fine-sword, as: a}, {say: '{a}'}]", parts).run().said == ["1,000,000,000"]
