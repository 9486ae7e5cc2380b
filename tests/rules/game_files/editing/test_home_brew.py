"""What the editor works out from a club's own words."""

import pytest

from rules.core.errors import Refused
from rules.game_files.editing.outline import Outline
from tests.rules.game_files.editing.maker import STEPS, Maker


@pytest.fixture
def canal():
    maker = Maker().do(lambda now: now.name_stats("Move, Fight, Shoot, A"))
    return maker.add("profiles", name="Hand", cost=20, stats__move='5"', stats__fight=3, stats__shoot="4+")


def effects(maker, at="charts/harm/rows/1-6/do"):
    return [line.title for line in Outline(maker.now).branch(maker.at(at)).lines]


@pytest.mark.parametrize(
    ("row", "read"),
    [
        ("Dead. Sinks without trace.", ["Dies: killed in action"]),
        ("Drowned: remove the model from your roster", ["Dies: killed in action"]),
        ("Leg wound: –1 Move", ["Move −1"]),
        ("Hand – reduce fight by 2.", ["Fight −2"]),
        ("Shaken Fight -1, and must miss the next game", ["Fight −1", "Misses 1 battle"]),
        ("Fever: misses the next D3 games", ["Misses d3 battles"]),
        ("Hardened: +1 A and gains D3 XP", ["A +1", "XP +d3"]),
        ("Left for dead", []),
        ("Dead: unless a medic is near", []),
        ("Limp: -1 Move for the next game", []),
        ("Limp: roll again. On a 1, -1 Move", []),
        ("Lucky: does not miss the next game", []),
        ("Loot: +1 Fight and 10 gold", []),
        ("Tired: -1 a day", []),
        ("Blind: -1 Shoot", []),
        ("Hurt: -1 Move or miss the next game", []),
    ],
)
def test_a_pasted_row_gets_the_effects_that_it_states_outright(canal, row, read):
    assert effects(canal.add("charts", name="Harm", pasted=f"1-6 {row}")) == read
    assert not canal.add(STEPS, "Injuries", chart="harm").now.faults


def test_a_row_can_offer_a_choice_of_stats(canal):
    canal.add("charts", name="Harm", pasted="1-6 Veteran: +1 Fight or +1 Move")
    assert effects(canal, "charts/harm/rows/1-6/do/0/choose") == ["Fight +1", "Move +1"]
    assert not canal.add(STEPS, "Injuries", chart="harm").now.faults


def test_pasting_again_rereads_only_what_was_not_changed_by_hand(canal):
    canal.add("charts", name="Harm", pasted="1-6 Limp: -1 Move")
    assert effects(canal.save("charts/harm", pasted="1-6 Limp: -2 Move")) == ["Move −2"]
    canal.add("charts/harm/rows/1-6/do", "Misses").save("charts/harm", pasted="1-6 Limp: -3 Move")
    assert effects(canal) == ["Move −2", "Misses 1 battle"]


def test_a_chart_that_does_nothing_is_pointed_out(canal):
    canal.add("charts", name="Harm", pasted="1-6 Ouch")
    assert "charts/harm" in [remark.at for remark in Outline(canal.now).advice()]


def test_an_injury_raises_a_roll_to_beat(canal):
    canal.add("charts", name="Harm", pasted="1-6 Blind").add(
        "charts/harm/rows/1-6/do", "Worsens", stat="shoot"
    )
    assert effects(canal) == ["Shoot +1 (worse)"]
    canal.save("stats/shoot", better="higher").add("profiles", name="Boss", stats__shoot="3+")
    assert {stat.better for stat in canal.file.stats.values()} == {"higher"}


def test_a_limit_has_its_number_changed_by_itself(canal):
    canal.add("limits", "MostModels", number=1).save("limits/0", bound=10)
    assert canal.file.limits[0].needs.source == "count(true) <= 10"
    assert effects(canal, "limits") == ["The gang can have 10 models at most."]
    with pytest.raises(Refused, match="0 or more"):
        canal.save("limits/0", bound=-1)


def test_so_has_a_limit_that_came_with_a_copy():
    maker = Maker("mordheim").save("limits/1", bound=7)
    assert maker.file.limits[1].needs.source.endswith("<= 7")
    assert effects(maker, "limits")[1] == "A warband has 7 heroes at most."


def test_a_step_offers_the_chart_with_the_likely_name(canal):
    for name in ("Loot", "Serious injuries", "Advances"):
        canal.add("charts", name=name, pasted="1-6 Nothing")
    forms = (canal.now.new_form(canal.at(STEPS), kind) for kind in ("Injuries", "Advances"))
    assert [form[0].fields[0].value for form in forms] == ["serious-injuries", "advances"]


def test_experience_for_surviving(canal):
    canal.add(STEPS, "Experience", counter="xp", playing=0, kill=0, surviving=2)
    assert effects(canal, f"{STEPS}/0/do") == ["If the fighter did not fall: XP +2"]


def test_a_first_territory_is_told_in_plain_words(canal):
    canal.add("holdings", name="Lock").add(STEPS, "Foothold")
    assert effects(canal, STEPS)[0].startswith("If the gang has no Territories: ")


@pytest.mark.parametrize(
    "text",
    [
        'Bargees\nOld Skipper 5" 4 3+ - 60 cr',
        'Name\tFaction\tCost\tMove\tFight\tShoot\tA\nOld Skipper\tBargees\t60\t5"\t4\t3+\t-',
    ],
)
def test_profiles_are_pasted(canal, text):
    canal.add("factions", name="Bargees")
    for _ in range(2):
        canal.do(lambda now: now.paste_profiles(text))
    made = canal.file.profiles["old-skipper"]
    assert (made.stats, made.cost.source, made.factions) == (('5"', 4, "3+", "-"), "60", ("bargees",))
    assert "old-skipper-2" not in canal.file.profiles
    assert not canal.now.faults


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Boss 5 4 60", "a name and then: Move, Fight, Shoot, A, cost"),
        ("Boss 5 4 3 2 1 60", "more figures"),
        ("Pirates\nBoss 5 4 3 2 60", "Line 1.*factions"),
        ("Boss 5 4 3 2 60\nBoss 5 4 3 2 70", "twice"),
    ],
)
def test_a_doubtful_profile_is_refused_with_the_reason(canal, text, why):
    with pytest.raises(Refused, match=why):
        canal.do(lambda now: now.paste_profiles(text))
