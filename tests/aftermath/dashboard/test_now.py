"""Now and the dashboard say what is so, to whoever has to act on it."""

import pytest

from campaigns import membership
from rules.core.records import Queue
from rules.games.underhive.post_game import wounds
from rules.games.underhive.post_game.sequence import Gain
from rules.games.underhive.roster.holdings import members
from rules.kit.seats import GoAway
from tests.club import Club
from tests.scenarios.scenes import change_battle

pytestmark = pytest.mark.django_db


def test_a_playing_organizer_is_shown_a_dispute_and_who_is_away():
    club = Club(gangs=3).play_until_a_battle()
    membership.set_organizer(club.member("rival"), True)
    assert "to-organize" not in club.page("rival", "now")
    change_battle(club, status="disputed", objection="Reds: no")
    assert "Settle " in club.page("rival", "now").partition("to-organize")[2].partition("</a>")[0]
    assert "to-organize" not in club.page("player", "now")

    assert 'id="away"' not in club.page("organizer", "dashboard")
    club.give("organizer", GoAway(), seat=3)
    away = club.page("organizer", "dashboard").partition('id="away"')[2].partition("</section>")[0]
    assert [seat for seat in (1, 2, 3) if club.look().name(seat) in away] == [3]


def test_the_roll_box_leaves_out_what_later_steps_say():
    club = Club("underhive").play_until_a_battle()
    first, second = members(club.look(), 1)[:2]
    steps = (
        wounds.RollWounded(1, first.key, 1),
        Gain(1, 4, "fame", "A rumour spreads."),
        wounds.RollWounded(1, second.key, 1),
    )
    club.arrange(lambda game: game.enqueue("gang:1", *steps))
    prompt = club.look().peek(Queue, "gang:1").prompt_id
    club.access("player").give({"command": "answer-prompt", "prompt": prompt, "answer": {"dice": [6]}}, "a")
    box = club.page("player", "now").partition('class="last-roll"')[2].partition("<header")[0]
    assert f"Wounded: {first.name} rolls" in box
    assert "learns from it" in box
    assert "A rumour spreads" not in box
