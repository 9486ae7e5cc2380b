"""Many clubs at once, in every game. Each player acts about once a minute, as a bot has done."""

import random
import uuid
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from typing import Any

from benchmarks import phones, scenes
from benchmarks.figures import Figure
from benchmarks.phones import FOR_SECONDS, POLL_SECONDS, Beat, Phone, every
from rules.core.values import plain
from rules.engine.inputs import Command
from rules.games import registry
from rules.simulation import Simulation
from tests.faults.site import Site

PLAYERS_EACH = 8
MOVES = PLAYERS_EACH * FOR_SECONDS // 60
ON_THE_GANG_PAGE = 0.3  # the others are on Now


def _fields(value: Any, name: str = "") -> Iterator[tuple[str, object]]:
    """A command as a form would send it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _fields(inner, f"{name}.{key}".lstrip("."))
    elif isinstance(value, list):
        yield f"{name}[]", value
    elif value is not None:
        yield name, str(value).lower() if isinstance(value, bool) else value


def _as_a_form(command: Command, seat: int) -> dict[str, object]:
    given = plain(command)
    if given["command"] == "start-battle" and given["teams"] and seat:  # a form has no list of lists
        teams = given.pop("teams")
        own = next(team for team in teams if seat in team)
        against = [each for team in teams if team is not own for each in team]
        given |= {
            "allies": [each for each in own if each != seat],
            "against": against,
            "together": len(teams) == 2,
        }
    return dict(_fields(given)) | {"_nonce": uuid.uuid4().hex}


def _evening(port: int, ruleset: str, seed: int) -> Iterator[tuple[Phone, list[Beat]]]:
    """It is saved part of the way through its second turn. The bots' next moves are then the players'."""
    chance, table = random.Random(seed), scenes.RecordingTable(registry.ruleset(ruleset), seed)
    simulation = Simulation(table, seed)
    simulation.seat_bots(PLAYERS_EACH)
    moves = simulation.moves()
    next(game for game in moves if game.turn >= 2)
    list(islice(moves, chance.randrange(40)))
    scene = scenes.saved(table, table.look())
    table.given.clear()
    list(islice(moves, MOVES))

    pages = (scene.url("gang" if chance.random() < ON_THE_GANG_PAGE else "now") for _ in scene.players)
    seated = [Phone.of(port, scene.url("dashboard"), scene.organizer)]
    seated += map(partial(Phone.of, port), pages, scene.players)
    plans = [[], *(every(POLL_SECONDS, chance.random(), phone.poll) for phone in seated[1:])]
    offset, given = chance.random(), (each for each in table.given if each[1].who != "system")
    for number, (seat, command) in enumerate(given):
        sending = partial(seated[seat].send, _as_a_form(command, seat))
        plans[seat].append(((number + offset) * FOR_SECONDS / MOVES, sending))
    return ((phone, plan) for phone, plan in zip(seated, plans, strict=True) if plan)


def many_clubs(site: Site, campaigns: int) -> Iterator[Figure]:
    games = enumerate(islice(cycle(registry.IDS), campaigns))
    plans = [plan for seed, ruleset in games for plan in _evening(site.port, ruleset, seed)]
    yield Figure("Players", campaigns * PLAYERS_EACH, "")
    yield from phones.measure(site, plans, slowest=150)
