import pytest

from rules.core.errors import Refused
from rules.game_files import trying
from rules.game_files.editing import forms, sections, trial
from rules.game_files.editing.changing import kinds_for
from rules.game_files.editing.outline import Outline
from rules.game_files.format import effects, loading
from rules.game_files.format.walking import survey
from rules.game_files.ruleset import from_file
from tests.rules.game_files.editing.maker import STEPS, Maker


@pytest.fixture
def rust():
    maker = Maker().do(lambda now: now.name_stats("Move, Fight"))
    maker.save("currencies/money", start=100)
    maker.add("profiles", name="Hand", cost=20, stats__move=5, stats__fight="4+")
    return maker.add("charts", name="Injury", pasted="1-2 Dead\n3-6 Fine")


def test_every_line_keeps_step_with_the_stats(rust):
    rust.add("gear", name="Boots", changes__move=1, changes__fight=-1).add("stats", name="Grit")
    assert rust.file.profiles["hand"].stats == (5, "4+", "")
    rust.do(lambda now: now.move_up(("stats", "fight")))
    assert rust.file.profiles["hand"].stats == ("4+", 5, "")
    rust.remove("stats/move")
    assert (rust.file.profiles["hand"].stats, rust.file.gear["boots"].changes) == (("4+", ""), {"fight": -1})
    assert not rust.now.faults


@pytest.mark.parametrize("name", ["Cost", "In", "2d6", "Сила", "Hand", "{gang}", "XP"])
def test_any_name_makes_a_sound_entry(rust, name):
    for part in ("stats", "gear", "holdings", "counters", "currencies", "factions"):
        rust.add(part, name=name, income="d6")
    assert not rust.now.faults
    assert loading.load(rust.source()) == rust.file


def test_typed_braces_are_no_expression(rust):
    rust.add("holdings", name="The {money} pit", income="d6x10")
    rust.add(STEPS, "say", say="{gang} finds {money} }")
    [step], [said] = rust.file.procedures["territory-income"], rust.file.procedures["after-battle"]
    assert not list(step.do[0].title.expressions())
    assert [each.source for each in said.say.expressions()] == ["gang"]


@pytest.mark.parametrize("game", ["any-game", "mordheim", "frostgrave"])
def test_new_gear_is_on_sale(game):
    maker = Maker(game).do(lambda now: now.paste_prices("Spork 7"))
    assert any("spork" in shelf for shelf in from_file(maker.source()).book.shelves.values())


@pytest.mark.parametrize("game", ["any-game", "mordheim", "frostgrave"])
def test_every_form_sent_back_as_drawn_changes_nothing(game):
    now = Maker(game).now
    before, outline = now.text(), Outline(now)
    listed = [now.at(each.path) for each in (*sections.MAIN, *sections.MORE) if each.one or not each.path]
    places = [each for place in listed for each in ([place] if place.shape else place.each()[:40])]
    for place in [
        *places,
        *(now.at(path) for path, _ in survey(now.file).effects[::5] if path[0] != "briefing"),
    ]:
        fields = [field for control in now.form(place) for field in control.fields]
        drawn = {each.name: forms._as_drawn(each) for each in fields}
        now.save(place, {name: it if isinstance(it, list) else [it] for name, it in drawn.items()})
        assert not place.path or outline.line(place).title
    assert now.text() == before


def test_every_word_and_recipe_can_be_added(rust):
    rust.save("counters/xp", marks="2 5").add("ranks", name="Hero").add(
        "abilities", name="Tough", type="skill"
    )
    for path in (STEPS, "limits"):
        for kind in kinds_for(rust.at(path)):
            answers = {
                field.name: field.options[0].value if field.options else "x" if kind == "enter" else "1"
                for control in rust.now.new_form(rust.at(path), kind)
                for field in control.fields
                if not field.optional and not field.value and field.kind in ("text", "choice")
                if not field.options or field.options[0].value
            }
            rust.add(path, kind, **answers | ({"as": "y"} if kind == "price" else {}))
    assert {type(each) for each in rust.file.procedures["after-battle"]} == set(effects.WORDS.values())
    assert not rust.now.faults
    assert all(line.title for line in Outline(rust.now).branch(rust.at(STEPS)).lines)


def test_the_recipes_do_what_they_say(rust):
    rust.save("counters/xp", marks="2, 3, 9").add("charts", name="Advance", pasted="1-6 Faster")
    rust.add("charts/advance/rows/1-6/do", "Improves", stat="move").add("charts/injury/rows/1-2/do", "Dies")
    rust.add("charts/injury/rows/3-6/do", "Misses").add("holdings", name="Well", income="d6x10")
    rust.add(STEPS, "Injuries", chart="injury").add(STEPS, "Experience", counter="xp", kill=2)
    rust.add(STEPS, "Advances", chart="advance").add(STEPS, "Income").add(STEPS, "Conquest")
    rust.add(STEPS, "Retreat").add("holdings", name="Mine")
    example = """
examples:
  - name: A win
    gang:
      faction: independent
      funds: {money: 0}
      has: [well, well]
      last: {won: 1}
      fighters:
        Al: {profile: hand, last: {down: 1}}
        Bo: {profile: hand, last: {down: 1, kills: 1}}
    steps:
      - run: after-battle
      - dice: [2]
      - dice: [3]
      - dice: [1]
      - dice: [1]
      - dice: [4]
      - dice: [5]
      - choose: Mine
      - {for: Bo, expect: [count(true) == 1, misses == 1, xp == 3, move == 7]}
      - {expect: [money == 90, owns('territory') == 3]}
  - name: A loss
    gang: {faction: independent, has: [mine, mine], fighters: {Al: {profile: hand}}}
    steps: [{run: after-battle}, {expect: [owns('mine') == 1]}]
"""
    assert not rust.file.typed.write_up
    assert trying.check(rust.source() + example.encode()).faults == []


def test_a_fault_is_told_beside_its_part(rust):
    rust.add(STEPS, "Injuries", chart="injury").save("charts/injury/rows/3-6", totals="3–5")
    [fault] = Outline(rust.now).faults_in(())
    assert fault == ("charts/injury/rows", "Charts › Injury", "No row is hit by a roll of 6.")
    assert [line.chance for line in Outline(rust.now).branch(rust.at("charts/injury/rows")).lines] == [
        "1/3",
        "1/2",
    ]


def test_pasting_again_keeps_a_rows_effects(rust):
    rust.add("charts/injury/rows/3-6/do", "Misses").save("charts/injury", dice="", pasted="2-3 Fine\n4-12 Ow")
    chart = rust.file.charts["injury"]
    assert (chart.dice, len(chart.rows["2-3"].do)) == ("2d6", 1)


def test_a_refusal_names_its_field(rust):
    with pytest.raises(Refused) as refused:
        rust.save("profiles/hand", cost="20 gc")
    assert refused.value.field == "cost"
    assert rust.save("profiles/hand", cost="25 Credits").file.profiles["hand"].cost.constant == 25


def test_a_trial_measures_each_round(rust):
    rust.add(STEPS, "gain", gain=7).add("limits", "MostModels", number=5)
    rounds = trial.play(from_file(rust.source()), 1).rounds
    # Five hands take all 100, nobody dies, and a battle pays each of its two to four sides.
    assert len(rounds) == trial.ROUNDS
    for each in rounds:
        assert each.deaths == 0
        assert each.money * trial.GANGS / 7 in range(2 * each.battles, 4 * each.battles + 1)


def test_curves_are_over_the_campaigns_that_got_so_far():
    long = trial.Played([trial.Round(2, 2, 10, 3), trial.Round(8, 4, 30, 6)])
    short = trial.Played([trial.Round(4, 2, 20, 1)])
    deaths, money, gap = trial.curves([long, short])
    assert (deaths, money[0], gap[1]) == ([(1.5, 1, 2), (3, 3, 3)], (15, 10, 20), (6, 6, 6))
    assert trial.deaths_a_battle([long, short]) == 12 / 6
