"""Server time of pages and commands, through the whole of Django, and how it grows with a campaign."""

import statistics
import time
import uuid
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import urlencode

from django.test import Client

from accounts.models import User
from benchmarks import scenes
from benchmarks.figures import Figure
from benchmarks.scenes import Scene
from benchmarks.shown import Shown
from campaigns.access import Access
from campaigns.models import Campaign
from campaigns.play import APP, Actor, play
from campaigns.undo import undo
from rules.core.records import Fighter
from rules.engine.game import Game
from rules.games.wasteland.turn.sequence import EndTurn
from rules.kit import battles, roster
from rules.kit.turns import Advance, MoveOn
from rules.kit.unplayed import ResolveUnplayed

ROUNDS = 40
GANG_PAGE, DASHBOARD, PURCHASE, POLL = 2.5, 2, 3, 0.33  # times the empty page
FILE_GAMES = ("mordheim", "frostgrave")
HEADERS = {"Accept-Encoding": "gzip", "Host": "localhost"}
Request = Callable[[], Callable[[], object] | None]  # it may give a function that takes it back


def medians(requests: dict[str, Request], rounds: int = ROUNDS) -> dict[str, float]:
    """In milliseconds. They take turns, so that a busy moment falls on all alike."""
    times: dict[str, list[float]] = {name: [] for name in requests}
    for _ in range(rounds + 2):
        for name, request in requests.items():
            started = time.perf_counter()
            take_back = request()
            times[name].append((time.perf_counter() - started) * 1000)
            if take_back:
                take_back()
    return {name: statistics.median(taken[2:]) for name, taken in times.items()}


def get(client: Client, url: str) -> Request:
    def request() -> None:
        assert client.get(url, headers=HEADERS).status_code == 200, url

    return request


def poll(scene: Scene) -> Request:
    client, url = scenes.signed_in(scene.players[-1]), scene.url("gang")
    headers = {
        **HEADERS,
        "HX-Request": "true",
        "X-Version": Shown(client.get(url, headers={"Host": "localhost"}).text).version,
    }

    def request() -> None:
        assert client.get(url, headers=headers).status_code == 204

    return request


def purchase(scene: Scene) -> Request:
    """As a browser sends it. Then it is undone, and the treasury is changed, so that no page comes twice."""
    client, game = scenes.signed_in(scene.players[0]), Access(scene.campaign).game
    if "market" in game.ruleset.features:
        url, wanted, typed = scene.url("market"), {"command": "buy"}, {scenes.on_sale(game)[0]: "1"}
    else:
        url, wanted, typed = scene.url("gang"), {"profile": scenes.cheapest_profile(game, 1)}, {}
    shown = Shown(client.get(url, headers={"Host": "localhost"}).text)
    fields = shown.basket(typed, **wanted) if typed else shown.form(**wanted)
    form = urlencode({name: value for name, value in fields.items() if name != "_nonce"})
    headers = {**HEADERS, "HX-Request": "true", "X-Parts": shown.parts(but_with=[*typed, *wanted.values()])}

    def take_back() -> None:
        scene.campaign.refresh_from_db()
        organizer = scene.campaign.members.get(is_organizer=True)
        undo(scene.campaign, organizer, scene.campaign.public_version, uuid.uuid4().hex)
        gift = {"command": "correct-money", "amount": 1, "reason": "A gift."}
        Access(scene.campaign, organizer, 1).give(gift, uuid.uuid4().hex)

    def request() -> Callable[[], None]:
        body = f"{form}&_nonce={uuid.uuid4().hex}"
        assert client.post(url, body, "application/x-www-form-urlencoded", headers=headers).status_code == 200
        return take_back

    return request


def page(scene: Scene, name: str) -> Request:
    return get(
        scenes.signed_in(scene.organizer if name == "dashboard" else scene.players[0]), scene.url(name)
    )


def _ratios(measured: dict[str, tuple[Request, float | None]]) -> Iterator[Figure]:
    empty = get(scenes.signed_in(User.objects.get_or_create(username="in no campaign")[0]), "/")
    times = medians({"empty": empty} | {name: request for name, (request, _) in measured.items()})
    yield Figure("The empty signed-in page", times["empty"], "ms")
    for name, (_, limit) in measured.items():
        yield Figure(f"{name} ({times[name]:.1f} ms)", times[name] / times["empty"], "× empty", most=limit)


def ratios() -> Iterator[Figure]:
    games = {"wasteland": scenes.build(8, 12)} | {id: scenes.from_file(id) for id in FILE_GAMES}
    still: dict[str, tuple[Request, float | None]] = {
        "A poll with no news": (poll(games["wasteland"]), POLL),
        "`wasteland`: gang page, 32 fighters": (page(scenes.build(8, 32), "gang"), GANG_PAGE),
    }
    changing: dict[str, tuple[Request, float | None]] = {}
    for id, scene in games.items():
        size = len(roster.active(Access(scene.campaign).game, 1, Fighter))
        still[f"`{id}`: dashboard, 8 gangs"] = page(scene, "dashboard"), DASHBOARD
        changing[f"`{id}`: gang page, {size} rows"] = page(scene, "gang"), GANG_PAGE
        changing[f"`{id}`: dashboard, after three entries with an undo"] = page(scene, "dashboard"), None
        changing[f"`{id}`: a purchase"] = purchase(scene), PURCHASE
    yield from _ratios(still)
    yield from _ratios(changing)


def growth() -> Iterator[Figure]:
    both = {"usual": scenes.build(8, 32), "large": scenes.build(80, 32, entries=100_000)}

    def compare(name: str, request: Callable[[Scene], Request], limit: float = 1.5) -> Figure:
        times = medians({size: request(scene) for size, scene in both.items()})
        label = f"{name}: 80 gangs against 8 ({times['large']:.1f} ms, {times['usual']:.1f} ms)"
        return Figure(label, times["large"] / times["usual"], "×", most=limit)

    for name in ("now", "gang", "town", "log"):
        yield compare(name.capitalize(), partial(page, name=name))
    yield compare("A purchase", purchase)
    for scene in both.values():
        play(scene.campaign, EndTurn(), Actor(seat=1, trusted=True), uuid.uuid4().hex)
    yield compare("Now, while waiting for the others", partial(page, name="now"))
    for name in ("map", "dashboard"):
        yield compare(name.capitalize(), partial(page, name=name), limit=10)
    yield compare("Now, for a newcomer", lambda scene: get(scenes.newcomer(scene), scene.url("now")))
    yield compare(
        "Log, only a newcomer's own", lambda scene: get(scenes.newcomer(scene), scene.url("log") + "?mine")
    )


def _orders_nearly_in(game: Game) -> bool:
    return game.turn > scenes.TURNS_PLAYED and game.state.phase == "orders" and len(MoveOn.idle(game)) == 1


def _seconds_to_advance(campaign: Campaign) -> float:
    """Moves things on until everyone is ready, and times the job's input alone."""
    while not campaign.ruleset.due(game := Access(campaign).game):
        for battle in battles.current(game):
            play(campaign, ResolveUnplayed(battle.key, how="call-off"), APP, uuid.uuid4().hex)
        play(campaign, MoveOn(), APP, uuid.uuid4().hex)
    started = time.perf_counter()
    play(campaign, Advance(), APP, uuid.uuid4().hex)
    return time.perf_counter() - started


def turn_resolution() -> Iterator[Figure]:
    for gangs in (8, 40, 80):
        campaign = scenes.build(gangs, 32, until=_orders_nearly_in).campaign
        orders, closing = _seconds_to_advance(campaign), _seconds_to_advance(campaign)
        yield Figure(
            f"Carrying out the orders, then closing the turn: {gangs} gangs of 32",
            orders + closing,
            "s",
            most=5,
        )
