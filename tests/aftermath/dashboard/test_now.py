"""Now and the dashboard say what is so, to whoever has to act on it."""

import pytest

from campaigns import closing, membership
from rules.core.records import Debrief, Queue
from rules.core.values import replace
from rules.engine import queues
from rules.game_files.typed.write_up import WriteUp
from rules.games.underhive.post_game import wounds
from rules.games.underhive.post_game.sequence import Gain
from rules.games.underhive.roster.holdings import members
from rules.kit import battles
from rules.kit.seats import GoAway, retire_gang
from tests.club import Club
from tests.forms import form_at, words_of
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


def test_an_archived_campaign_asks_for_no_move():
    club = Club("underhive").play_until_a_battle()
    now, battle = club.url("now"), club.url("battle", battles.current(club.look(), 1)[0].key)
    player, organizer = club.client("player"), club.client("organizer")
    assert player.get(now).context["your_move"]
    assert form_at(player, battle, command="report-fight")
    assert "Undo:" in organizer.get(club.url("log")).text

    closing.set_archived(club.campaign, True, club.member("organizer"))

    assert not player.get(now).context["your_move"]
    assert 'id="task"' not in player.get(now).text
    assert not form_at(player, battle, command="report-fight")
    assert "Undo:" not in organizer.get(club.url("log")).text
    assert all(offer.refusal for name in ("player", "organizer") for offer in club.access(name).offers())
    for page in ("dashboard", "manage", "gang", "map", "log", "house_rules"):
        assert organizer.get(club.url(page, **{"as": 1})).status_code == 200


def test_the_list_of_campaigns_calls_only_a_move_a_move():
    club = Club("underhive").play_until(lambda game: game.turn == 1 and not queues.open_prompts(game))
    listed = words_of(club.client("player").get("/"))
    assert "Get ready to fight" in listed
    assert "Your move" not in listed

    club.arrange(lambda game: game.put(replace(game.state, fights_set=1)))
    assert "Your move: Trade, then end your round" in words_of(club.client("player").get("/"))


def test_the_entry_that_opens_a_turn_is_not_stamped_with_the_one_before():
    club = Club().play_until(lambda game: game.turn == 2)
    log = club.client("player").get(club.url("log")).text
    stamp = log.partition("Turn 2 opens.")[2].partition("</time>")[0]
    assert "<time" in stamp
    assert "Turn 1" not in stamp


def test_a_write_up_is_not_pushed_down_by_the_summary_of_the_battle_before():
    club = Club("any-game").play_until(lambda game: game.peek(Debrief, 0, 1) and game.gang(1).unwritten)
    assert "Write up the battle" in (page := club.page("player", "now"))
    assert 'id="debrief"' not in page

    club.give("player", WriteUp(club.look().gang(1).unwritten))

    assert 'id="debrief"' in club.page("player", "now")


def test_a_gang_that_breaks_up_after_a_battle_is_not_shown_the_summary_of_the_one_before():
    club = Club("any-game").play_until(lambda game: game.peek(Debrief, 0, 1) and game.gang(1).unwritten)

    club.arrange(lambda game: retire_gang(game, 1, "It breaks up."))

    assert 'id="debrief"' not in club.page("player", "now")
