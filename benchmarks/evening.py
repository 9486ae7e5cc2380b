"""The pages of a club night in open play, for a usual club and for the largest."""

import uuid
from collections.abc import Callable, Iterator
from itertools import product

from benchmarks import scenes
from benchmarks.figures import Figure
from benchmarks.pages import HEADERS, Request, get, medians
from benchmarks.scenes import RecordingTable, Scene
from campaigns.access import Access
from campaigns.play import Actor, play
from rules.engine.queues import open_prompts
from rules.games import registry
from rules.kit import battles
from rules.kit.matches import DeclineBattle, hindrances
from rules.kit.settings import ChangeSettings
from rules.simulation import Simulation
from scenarios.models import CheckIn

SIZES = ((14, 9, 60), (100, 60, 600))  # members, those who have come, and battles played


def club(ruleset: str, members: int, here: int, played: int) -> Scene:
    """With every battle finished, so that all who have come are there to be paired."""
    bots = Simulation(table := RecordingTable(registry.ruleset(ruleset), 1), 1)
    bots.give(ChangeSettings(switches={"schedule": "open", "ranking": "elo"}))
    bots.seat_bots(members)
    next(game for game in bots.moves() if battles.last_key(game) >= played)
    for _ in bots.moves(resting=lambda seat: not seat or _is_idle(table, seat)):
        pass
    scene = scenes.saved(table, table.look())
    CheckIn.objects.bulk_create(CheckIn(campaign=scene.campaign, seat=n + 1, here=True) for n in range(here))
    return scene


def _is_idle(table: RecordingTable, seat: int) -> bool:
    place = (game := table.look()).seat(seat)
    return not (place.battles or open_prompts(game, seat))


def starting(scene: Scene) -> Request:
    first, second = [seat for seat, why in hindrances(Access(scene.campaign).game).items() if not why][:2]
    client = scenes.signed_in(scene.players[first - 1])

    def decline() -> None:
        scene.campaign.refresh_from_db()
        [battle] = battles.unsettled(Access(scene.campaign).game, first)
        play(scene.campaign, DeclineBattle(battle.key), Actor(seat=first, trusted=True), uuid.uuid4().hex)

    def request() -> Callable[[], None]:
        form = {"command": "start-battle", "against[]": second}
        assert (
            client.post(scene.url("now"), form, headers={**HEADERS, "HX-Request": "true"}).status_code == 200
        )
        return decline

    return request


def pages() -> Iterator[Figure]:
    for ruleset, (members, here, played) in product(("underhive", "apocalypse-z"), SIZES):
        scene = club(ruleset, members, here, played)
        organizer, player = scenes.signed_in(scene.organizer), scenes.signed_in(scene.players[0])
        requests = {
            "Now": get(player, scene.url("now")),
            "Starting a battle": starting(scene),
            "Standings by Elo": get(player, scene.url("map")),
            "Tonight, for a player": get(player, scene.url("tonight")),
            "Tonight, for an organizer": get(organizer, scene.url("tonight")),
        }
        for name, taken in medians(requests, rounds=10).items():
            yield Figure(f"{name}: {ruleset}, {here} of {members} here, {played} battles", taken, "ms")
