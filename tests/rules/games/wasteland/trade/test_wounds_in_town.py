"""Being jumped, ruined clothes, and a wound roll that was put off for Leanore's Lab."""

import pytest

from rules.games.wasteland.trade.leanores_lab import SendToLab
from rules.games.wasteland.trade.shopping import Buy
from tests.rules.games.wasteland.scenes import BLUES, REDS
from tests.rules.games.wasteland.towns import FUNDS, TROUBLE, Town

JUMPED, UNHURT, TAKEN_PRISONER, THROWN_OUT = 1, (3, 4), (1, 2), 2


@pytest.fixture
def jumped():
    """Ada (MAC C, so 3) is jumped, with Abe (MAC D, so 2) on his way to the Bazaar. Amy is at home."""
    town = Town()
    town.play(town.sending(Ada="armory", Abe="bazaar"), REDS)
    town.reply(REDS, TROUBLE, JUMPED)
    return town


def test_everyone_in_town_adds_their_mac_and_turns_back(jumped):
    jumped.load_dice(4, 4, 4)

    jumped.roll(REDS, 3, 4)  # 7 + 3 + 2 ties with 12

    assert (jumped.prompt(REDS), jumped.funds(REDS)) == (None, FUNDS)
    assert "over" in jumped.refusal(Buy(jumped.visit("Abe").key, {"rope": 1}), REDS)


def test_the_robbers_take_one_purse_and_wound_everyone_in_town(jumped):
    jumped.load_dice(4, 4, 5, 2)
    jumped.roll(REDS, 3, 4)

    asked = []
    while prompt := jumped.prompt(REDS):
        asked.append(prompt.title)
        jumped.roll(REDS, *UNHURT)

    assert (asked, jumped.funds(REDS)) == (["Ada: Melee wounds", "Abe: Melee wounds"], FUNDS - 200)


def test_a_wound_in_town_ruins_one_set_of_fine_clothes_however_many_rolls_it_takes():
    town = Town()
    town.give(REDS, "fine-clothes", 2, to="Abe")
    town.load_dice(6, 6, 6, 1)

    town.send("Abe", "armory", TROUBLE, JUMPED, (1, 1), (4, 5), 1)  # a lobotomy, and its second roll

    assert (town.marks("Abe"), town.carried("Abe")["fine-clothes"]) == ({"wound": None}, 1)


def test_a_rabbits_foot_that_works_saves_the_clothes_too():
    town = Town()
    for gear in ("fine-clothes", "rabbits-foot"):
        town.give(REDS, gear, to="Abe")
    town.load_dice(6, 6, 6, 1)

    town.send("Abe", "armory", TROUBLE, JUMPED, (1, 1), 6)

    assert "fine-clothes" in town.carried("Abe")


@pytest.mark.parametrize("theirs", [TAKEN_PRISONER, UNHURT])
def test_a_capture_at_the_lab_brings_the_exchange_or_else_asks_the_captor(theirs):
    town = Town()
    town.fight({"Abe": "missile", "Bob": "missile"}, winner=BLUES)
    town.play(SendToLab(town.key("Abe")), REDS)
    town.roll(BLUES, *theirs)
    town.skip_to(REDS, "Leanore")
    town.reply(REDS, TROUBLE, THROWN_OUT, TAKEN_PRISONER)

    if theirs == TAKEN_PRISONER:
        assert [town.fighter(name).status for name in ("Abe", "Bob")] == ["active", "active"]
        assert "Abe is exchanged for Bob" in town.log
    else:
        assert town.skip_to(BLUES, "What becomes of Abe?")
