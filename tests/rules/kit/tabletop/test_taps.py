"""Taps in any game: taking back, clashes and repeats, and rolls. Ada of the Reds has 3 hits."""

import pytest

from rules.kit.settings import ChangeSettings
from rules.kit.unplayed import ResolveUnplayed
from tests.rules.games.wasteland.fights import Fight
from tests.rules.games.wasteland.scenes import BLUES


@pytest.fixture
def phones():
    phones = Fight("skirmish")
    assert phones.value(hits(phones)) == 3
    return phones


def hits(phones):
    return f"{phones.scene.ref('Ada')}.hits"


def fate(phones):
    return f"{phones.scene.ref('Ada')}.fate"


def statuses(phones, seat=1):
    return [each.status for each in reversed(phones.view(seat).history)]


def test_a_tap_that_is_sent_again_is_taken_once(phones):
    phones.tap(hits(phones), -1, id="the-same-id")

    assert phones.send(hits(phones), -1, id="the-same-id") is None
    assert phones.value(hits(phones)) == 2


def test_taking_back_is_a_tap_too_and_leaves_the_later_ones(phones):
    first = phones.send(hits(phones), -1)
    phones.tap(hits(phones), -1)

    assert phones.tap("take-back", first.key, by=BLUES) == "Takes back: Ada · Hits: −1"
    assert phones.value(hits(phones)) == 2
    assert statuses(phones) == ["withdrawn", "counted", "take-back"]
    assert phones.send("take-back", first.key).status == "repeat"
    assert "made again" in phones.refusal("take-back", phones.taps[2].key)


def test_a_tap_that_rested_on_one_taken_back_is_shown_as_lapsed(phones):
    casualty = phones.send(fate(phones), "melee")
    phones.tap("towel", 1)
    phones.tap("take-back", casualty.key)

    lapsed = phones.view(BLUES).history[1]
    assert (lapsed.status, lapsed.unsettled) == ("lapsed", True)
    assert "only after a casualty" in lapsed.why
    assert not phones.view().ending


def test_two_causes_for_one_casualty_clash_and_both_sides_see_it(phones):
    phones.tap(fate(phones), "missile", by=BLUES)
    late = phones.send(fate(phones), "melee", seen="")

    assert phones.value(fate(phones)) == "missile"
    for seat in (1, BLUES):
        clash = phones.view(seat).history[0]
        assert (clash.status, clash.text) == ("clash", "Ada · Fate: Melee")
        assert clash.why == "Blues had entered: Ada · Fate: Shot"

    phones.tap("insist", late.key, by=BLUES)
    assert phones.value(fate(phones)) == "melee"
    assert not any(each.unsettled for each in phones.view().history)
    assert "settled already" in phones.refusal("insist", late.key)


def test_changing_what_one_has_seen_is_no_clash(phones):
    theirs = phones.send(fate(phones), "missile", by=BLUES)

    phones.tap(fate(phones), "melee", seen=theirs.key)
    phones.tap(fate(phones), "heavy", seen=theirs.key)


def test_the_same_choice_on_both_phones_counts_once(phones):
    phones.tap(fate(phones), "melee", by=BLUES)

    assert phones.send(fate(phones), "melee", seen="").status == "repeat"


def test_one_hit_counted_on_both_phones_is_held_back_but_a_second_is_not(phones):
    phones.tap(hits(phones), -1, by=BLUES)
    doubt = phones.send(hits(phones), -1, seen="")
    phones.tap(hits(phones), -1, seen="")

    assert (doubt.status, phones.value(hits(phones))) == ("clash", 1)
    assert phones.tap("take-back", doubt.key) == "Leaves out: Ada · Hits: −1"
    assert phones.value(hits(phones)) == 1


def test_both_phones_ending_a_turn_end_it_once(phones):
    phones.tap("turn", by=BLUES, turn=1)

    assert phones.send("turn", turn=1).status == "repeat"
    assert phones.tap("turn", turn=2) == "Turn 3 begins."


def test_both_phones_making_a_roll_that_is_made_once_roll_once(phones):
    phones.tap("terrain.count", by=BLUES, roll=(1, 1, 1, 1))
    entries = phones.scene.tick

    assert phones.send("terrain.count", seen="").status == "repeat"
    assert phones.scene.tick == entries


@pytest.mark.parametrize(
    ("control", "value", "why"),
    [
        ("nonsense", "", "no such control"),
        ("towel", "9", "no such option"),
        ("terrain.count", "1", "no such option"),
        ("take-back", "nothing", "no such tap"),
    ],
)
def test_a_tap_that_fits_nothing_is_kept_for_its_sender_alone(phones, control, value, why):
    assert why in phones.refusal(control, value, words="What I meant")

    assert [(each.text, each.unsettled) for each in phones.view().history] == [("What I meant", True)]
    assert phones.view(BLUES).history == ()


def test_a_counter_keeps_to_its_bounds_and_its_steps(phones):
    assert "no such option" in phones.refusal(hits(phones), -3)
    phones.tap(hits(phones), -1, times=3)

    assert phones.refusal(hits(phones), -1) == "“Hits” cannot go below 0."


def test_dice_from_the_table_are_checked_and_marked(phones):
    assert "too few" in phones.refusal("terrain.count", dice=(1, 2, 3))
    assert "1 die too many" in phones.refusal("terrain.count", dice=(1, 2, 3, 4, 5))
    assert "cannot show 7" in phones.refusal("terrain.count", dice=(1, 2, 3, 7))

    said = phones.tap("terrain.count", dice=(1, 2, 3, 4))

    assert said == "Terrain: Reds has 1 piece and 2 of cover; Blues has 3 pieces and 4 of cover."
    assert [roll.counter for roll in phones.scene.lines[-1].rolls] == [None] * 4
    phones.scene.play(ChangeSettings(table_dice=False))
    assert "app's dice only" in phones.refusal("terrain.next", dice=(1,))


def test_a_tap_that_arrives_after_the_battle_is_shown_and_changes_nothing(phones):
    earlier = phones.send(hits(phones), -1)
    phones.scene.play(ResolveUnplayed(phones.key, how="call-off"))

    assert phones.refusal(hits(phones), -1) == phones.refusal("take-back", earlier.key)
    assert statuses(phones) == ["counted", "refused", "refused"]
    phones.tap("take-back", phones.taps[1].key)
    assert phones.view().result == "Called off: not played."
