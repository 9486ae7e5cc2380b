import pytest

from rules.core.errors import Refused
from tests.rules.game_files.files import Scene

EFFECTS = "[{by-hand: Do as the book says.}, {say: After}]"


def test_it_says_what_to_apply_and_can_be_left_at_that():
    scene = Scene(EFFECTS).run()
    assert scene.prompt(1).detail == "Do as the book says."
    scene.take_default(1)
    assert scene.said == ["Applied by hand: Do as the book says.", "After"]


@pytest.mark.parametrize(
    ("edit", "answer", "expression", "value", "logged"),
    [
        ("Change Gold", {"number": 7}, "gold", 57, "By hand: 7 gc."),
        ("Change Gold", {"number": -99}, "gold", 0, "50 gc"),
        ("Change Fame", {"number": 2}, "fame", 2, "Fame 0 → 2"),
        ("Change Xp", {"number": 3}, "xp", 3, "Xp 0 → 3"),
        ("Change MOVE", {"number": -1}, "move", 3, "MOVE −1"),
        ("Add something", {"text": "sprint"}, "move", 6, "Ann: Sprint."),
        ("Add something", {"text": "A limp handshake"}, "move", 4, "Ann: A limp handshake."),
        ("Take something away", {"choice": "sword"}, "fight", 4, "Ann loses Sword."),
    ],
)
def test_each_edit_is_made_and_logged(edit, answer, expression, value, logged):
    scene = Scene(EFFECTS).run("Ann").take(edit)
    scene.answer(1, **answer)
    assert scene.value(expression, "Ann") == value
    assert logged in scene.said[-1]
    assert scene.take("That is all").over


def test_with_no_fighter_in_hand_one_can_be_picked_and_removed():
    scene = Scene(EFFECTS).run().take("Change one fighter…").take("Bob").take("Remove from the roster")
    assert scene.member("Bob").fighter.status == "dead"
    assert "Change MOVE" not in scene.options()


def test_a_gang_is_given_only_what_the_game_has():
    scene = Scene(EFFECTS).run().take("Add something")
    with pytest.raises(Refused):
        scene.answer(1, text="Castle")
    scene.answer(1, text="Mine")
    assert scene.value("has('mine')") == 1


def test_the_reference_lists_each_use():
    tables = {table.id: table for chapter in Scene(EFFECTS).ruleset.reference() for table in chapter.tables}
    assert tables["by-hand"].rows == (("procedures.test", "Do as the book says."),)
