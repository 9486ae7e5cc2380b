"""Each kind of prompt, and the queues that hold them, with wasteland's aftermath as the procedure."""

import pytest

from rules.core.errors import Refused
from rules.core.offers import Option
from rules.core.prompts import AllocatePrompt, Answer, ChoosePrompt, EnterPrompt, Reply
from rules.engine import queues
from rules.engine.digest import digest
from rules.games.wasteland.roster.corrections import ChangeExperience
from rules.kit.answers import AnswerPrompt, RollTheRest
from rules.kit.corrections import CorrectMoney, RemoveFighter
from rules.kit.roster import RenameFighter
from rules.kit.settings import ChangeSettings
from tests.rules.games.wasteland.scenes import BLUES, REDS, Scene

OPTIONS = (Option("a", "A"), Option("b", "B", refusal="B is too dear."))
CHOOSE = ChoosePrompt(seat=1, title="", options=OPTIONS, default="a")
ALLOCATE = AllocatePrompt(seat=1, title="", options=OPTIONS, total=3, default={"a": 3})
NUMBER = EnterPrompt(seat=1, title="", default=5, low=2, high=9)
TEXT = EnterPrompt(seat=1, title="", default="fire")


@pytest.mark.parametrize(
    ("prompt", "answer", "reply"),
    [
        (CHOOSE, CHOOSE.default_answer(), Reply(text="a")),
        (ALLOCATE, ALLOCATE.default_answer(), Reply(shares={"a": 3})),
        (ALLOCATE, Answer(shares={"a": 0, "b": 2}), Reply(shares={"b": 2})),
        (NUMBER, NUMBER.default_answer(), Reply(5)),
        (NUMBER, Answer(number=2), Reply(2)),
        (NUMBER, Answer(number=9), Reply(9)),
        (TEXT, TEXT.default_answer(), Reply(text="fire")),
        (TEXT, Answer(text=" cold  steel "), Reply(text="cold steel")),
    ],
)
def test_answers_that_fit(prompt, answer, reply):
    assert prompt.check(answer) == reply


@pytest.mark.parametrize(
    ("prompt", "answer", "message"),
    [
        (CHOOSE, Answer(choice="c"), "options that are listed"),
        (CHOOSE, Answer(choice="b"), "B is too dear"),
        (ALLOCATE, Answer(shares={"c": 1}), "options that are listed"),
        (ALLOCATE, Answer(shares={"a": 4, "b": -1}), "less than 0"),
        (ALLOCATE, Answer(shares={"a": 2, "b": 2}), "shares out 4, and there are only 3"),
        (NUMBER, Answer(number=1), "from 2 to 9"),
        (NUMBER, Answer(number=10), "from 2 to 9"),
        (NUMBER, Answer(text="5"), "from 2 to 9"),
        (TEXT, Answer(number=5), "An answer is needed"),
    ],
)
def test_answers_that_do_not(prompt, answer, message):
    with pytest.raises(Refused, match=message):
        prompt.check(answer)


@pytest.fixture
def scene():
    """Blues are asked for Bob's wound roll, and Reds for Ada's advancement."""
    scene = Scene()
    scene.fight({"Bob": "melee"})
    return scene


def prompt_id(scene, seat):
    return queues.open_prompts(scene.look(), seat)[0].prompt_id


def test_a_prompt_is_answered_once(scene):
    answer = AnswerPrompt(prompt_id(scene, REDS), Answer(dice=(1,)))
    scene.play(answer, REDS)
    before = digest(scene.look())

    with pytest.raises(Refused, match="answered already") as refused:
        scene.play(answer, REDS)

    assert refused.value.code == "stale"
    assert digest(scene.look()) == before


def test_nobody_answers_another_seats_prompt(scene):
    with pytest.raises(Refused):
        scene.play(AnswerPrompt(prompt_id(scene, BLUES), Answer(dice=(6, 6))), REDS)


def test_table_dice_are_checked_and_marked_as_such(scene):
    with pytest.raises(Refused, match="cannot show 7"):
        scene.roll(BLUES, 7, 1)

    [typed] = [roll for line in scene.roll(BLUES, 2, 5)[0].lines for roll in line.rolls]
    [rolled] = [roll for line in scene.answer(BLUES)[0].lines for roll in line.rolls]

    assert (typed.faces, typed.counter) == ((2, 5), None)
    assert rolled.counter is not None


def test_an_organizer_can_forbid_table_dice(scene):
    scene.play(ChangeSettings(table_dice=False))

    with pytest.raises(Refused, match="the app's dice only"):
        scene.roll(BLUES, 3, 4)


def test_rolling_the_rest_stops_at_a_real_choice(scene):
    scene.load_dice(6, 1, 4)  # a level, the melee chart, a melee skill
    scene.play(RollTheRest(prompt_id(scene, REDS)), REDS)

    assert scene.prompt(REDS).title == "Choose a skill for Ada"
    with pytest.raises(Refused, match="a choice, not a roll"):
        scene.play(RollTheRest(prompt_id(scene, REDS)), REDS)


def test_a_correction_reissues_the_prompt_that_it_affects_and_no_other(scene):
    reds, blues = prompt_id(scene, REDS), prompt_id(scene, BLUES)

    scene.play(ChangeExperience("Misread", scene.fighter("Ada").key, level=0, threshold=3), REDS)

    assert scene.prompt(REDS).detail.startswith("Roll over 2")  # she led the winners
    assert prompt_id(scene, BLUES) == blues
    with pytest.raises(Refused, match="or has changed"):
        scene.play(AnswerPrompt(reds), REDS)


def test_a_change_that_leaves_the_question_as_it_was_keeps_its_id(scene):
    asked = prompt_id(scene, REDS)

    scene.play(CorrectMoney("Prize", 100), REDS)
    scene.play(RenameFighter(scene.fighter("Abe").key, "Abel"), REDS)

    assert prompt_id(scene, REDS) == asked


def test_a_prompt_about_a_removed_fighter_is_dropped(scene):
    scene.play(RemoveFighter("Never bought", scene.fighter("Bob").key), BLUES)

    assert scene.prompt(BLUES).title == "Bea: advancement"


def test_one_gangs_roll_does_not_depend_on_the_other_gang(scene):
    [outcome] = scene.roll(REDS, 1)

    assert outcome.writes == {"gang:1"}
    assert "gang:2" not in outcome.reads
