import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from aftermath.hosting import command_limiter
from aftermath.hosting.command_limiter import CommandQueue, QueueStuck
from tests.club import Club


def test_a_line_that_moves_lets_everyone_through_two_at_a_time(monkeypatch):
    monkeypatch.setattr(command_limiter, "PATIENCE_SECONDS", 60)
    line, pair, inside, most = CommandQueue(), threading.Barrier(2, timeout=60), set(), []

    def command(number):
        with line.place():
            inside.add(number)
            pair.wait()
            most.append(len(inside))
            inside.remove(number)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(command, range(8)))
    assert (len(most), max(most)) == (8, 2)


def test_a_line_that_is_stuck_turns_the_third_away_until_it_moves(monkeypatch):
    monkeypatch.setattr(command_limiter, "PATIENCE_SECONDS", 0.01)
    line = CommandQueue()
    with line.place():
        with line.place(), pytest.raises(QueueStuck), line.place():
            pass
        with line.place():
            pass


def test_a_busy_campaign_says_so_changes_nothing_and_can_be_read(db, monkeypatch):
    club = Club()
    monkeypatch.setattr(command_limiter, "PLACES", 0)
    monkeypatch.setattr(command_limiter, "PATIENCE_SECONDS", 0)

    reply = club.post("player", club.url("gang"), command="found-gang", name="Rooks", faction="swat")

    assert (reply.status_code, "This campaign is busy" in reply.text) == (429, True)
    assert club.look().gangs() == []
    assert club.client("player").get(club.url("gang")).status_code == 200
