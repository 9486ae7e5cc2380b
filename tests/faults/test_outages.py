"""Bots play while things break. `Players.finish()` checks every command, every turn and the audit."""

import redis

from tests.faults.killing import Killer
from tests.faults.site import Players
from tests.processes import wait_until


def start(site):
    site.start_web()
    site.start_worker()
    players = Players(site)
    players.wait_for_a_turn()
    return players


def wait_until_workers_are_called(broker):
    """A call is sent, and a worker takes it: the site is not living on its sweep."""
    with redis.Redis.from_url(broker.url) as client:
        client.config_resetstat()
        wait_until(lambda: "cmdstat_lpush" in client.info("commandstats"), "a call is sent")
        wait_until(lambda: not client.llen("celery"), "the calls are taken")


def test_killing_workers_and_web_processes(production):
    killer, players = Killer(production, seed=1), Players(production)
    players.wait_for_a_turn()
    for _ in range(4):
        killer.kill_one()
    players.wait_for_a_turn()

    report = players.finish()
    assert killer.kills == {"worker": 2, "web process": 1, "web server": 1}
    assert (report["faults"], report["errors"]) == ([], 0)
    assert report["resent"] > 0


def test_redis_frozen_and_then_stopped(production, own_redis):
    players = start(production)
    for go_down, come_back in ((own_redis.freeze, own_redis.thaw), (own_redis.stop, own_redis.start)):
        go_down()
        players.wait_for_a_turn()
        players.wait_for_commands(8)
        health = production.health()
        come_back()

        assert (health["status"], health["database"], health["broker"]) == ("degraded", "ok", "unreachable")
        wait_until_workers_are_called(own_redis)
        assert production.health()["broker"] == "ok"

    report = players.finish()
    assert (report["faults"], report["errors"]) == ([], 0)


def test_postgresql_crashing_and_restarting(production, own_postgres):
    players = start(production)
    for stops, mode in enumerate(["immediate", "fast"] * 5):
        if stops >= 2 and "Resending." in players.process.output:  # a stop can fall between requests
            break
        own_postgres.stop(mode)
        try:
            health = production.health()
        finally:
            own_postgres.start()
        assert (health["status"], health["database"]) == ("down", "unreachable")
        players.wait_for_a_turn()

    report = players.finish()
    assert report["faults"] == []
    assert report["resent"] > 0
    assert own_postgres.password not in production.logs
    assert "aft_" not in production.logs


def test_backing_up_while_people_play_and_restoring_under_the_same_processes(production, tmp_path):
    players = start(production)
    production.run("backup", tmp_path / "club.backup")
    players.wait_for_a_turn()
    report = players.finish()
    assert (report["faults"], report["errors"]) == ([], 0)
    entries = "SELECT count(*) FROM campaigns_entry"
    latest = production.query(entries)

    production.run("restore", "--replace", tmp_path / "club.backup")

    assert [(0,)] < production.query(entries) < latest
    production.run("audit")  # so the backup was of one moment
    players = Players(production, campaigns=1)  # on the same processes, which were never restarted
    players.wait_for_a_turn()
    assert players.finish()["faults"] == []
