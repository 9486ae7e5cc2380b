"""The scripts in examples/ and the commands in docs/api.md, against a live server."""

import json
import os
import re
import shutil
import subprocess
import sys
import time

import pytest

from aftermath.api.errors import STATUSES
from campaigns.models import Entry
from tests.aftermath.api.club import Club
from tests.processes import ROOT, Process

MANUAL = (ROOT / "docs" / "api.md").read_text()
DIRECT = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}


def example(name, *arguments):
    return [sys.executable, "-S", str(ROOT / "examples" / name), *map(str, arguments)]  # with no package


def test_the_client_plays_a_whole_turn(live_server, tmp_path):
    club = Club().start()
    players = [
        Process(
            example("play_turn.py", live_server.url, club.campaign.pk),
            env=DIRECT | {"AFTERMATH_TOKEN": caller.token},
            log=tmp_path / f"{seat}.log",
        )
        for seat, caller in enumerate((club.player, club.rival), 1)
    ]
    give_up = time.monotonic() + 120
    while any(player.process.poll() is None for player in players) and time.monotonic() < give_up:
        club.run_jobs()
        time.sleep(0.05)
    assert [player.stop() for player in players] == [0, 0], [player.output for player in players]
    assert all(player.output.endswith("Turn 1 is over.\n") for player in players)
    assert club.look().turn == 2


def test_the_verifier_passes_honest_dice_and_catches_a_changed_one(live_server):
    club = Club().play_until(lambda game: game.turn == 3)
    watch = club.organizer.post("links/spectator/")["spectator"]["code"]

    def verify(path, **token):
        command = example("verify_dice.py", f"{live_server.url}/api/v1/{path}/")
        return subprocess.run(command, env=DIRECT | token, capture_output=True, text=True, timeout=60)

    drawn = sum(turn.counter for turn in club.campaign.turns.filter(closed=True))
    honest = verify(f"campaigns/{club.campaign.pk}", AFTERMATH_TOKEN=club.organizer.token)
    assert honest.returncode == 0, honest.stderr
    assert drawn > 10
    assert f"Checked {drawn} of the {drawn} dice" in honest.stdout

    entry = next(each for each in Entry.objects.order_by("number") if each.log[0].rolls)
    roll = entry.lines[0]["rolls"][0]
    roll["faces"][0] = next(face for face in roll["dice"]["dice"][0]["faces"] if face != roll["faces"][0])
    entry.save()
    caught = verify(f"watch/{watch}")
    assert caught.returncode == 1
    assert f"entry {entry.number} is not the one" in caught.stdout


def holds(reply, shown):
    """Whether a reply has all that the manual shows of it."""
    if isinstance(shown, dict):
        return all(name in reply and holds(reply[name], part) for name, part in shown.items())
    if isinstance(shown, list) and shown:
        return len(reply) >= len(shown) and all(map(holds, reply, shown))
    return reply == shown


@pytest.mark.skipif(not (shutil.which("curl") and shutil.which("bash")), reason="needs curl and bash")
def test_the_manuals_commands_give_the_replies_that_it_shows(live_server):
    helper, *steps = "".join(re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)).splitlines()
    env = DIRECT | {"SITE": live_server.url, "TOKEN": Club().outsider.token}
    assert len(steps) > 10
    for command, shown in zip(steps[::2], steps[1::2], strict=True):
        printed = subprocess.check_output(["bash", "-c", f"{helper}\n{command}"], env=env, timeout=60)
        reply = json.loads(printed)
        assert holds(reply, json.loads(shown.removeprefix("# "))), (command, reply)
        env.setdefault("ID", str(reply.get("id")))


def test_the_manual_lists_every_error_code():
    assert {code: int(status) for status, code in re.findall(r"\| (\d{3}) \| `(.+?)`", MANUAL)} == STATUSES
