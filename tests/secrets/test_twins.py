"""One campaign is played twice, with different secrets for seat 1. Nobody else may be able to tell."""

import difflib
from random import Random
from types import SimpleNamespace

import pytest
from django.db import transaction

from aftermath.notices.models import Delivery, Subscription
from campaigns import ledger
from campaigns.pages.base import LivePage
from rules.core.records import Fighter
from rules.core.values import plain, replace
from rules.engine import queues
from rules.games.apocalypse_z.records import Unit
from rules.games.apocalypse_z.units import AddUnit
from rules.games.punkapocalyptic.gangs import AddLine, TypedModel
from rules.games.wasteland.map import areas
from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.records import Block
from rules.games.wasteland.roster.recruiting import FoundGang, Muster, Recruit
from rules.games.wasteland.strongholds.building import BuildRoom
from rules.games.wasteland.turn.sequence import StartCampaign
from rules.kit.league import lists, rounds
from rules.kit.turns import MoveOn
from tests.aftermath.api.club import Club
from tests.club import forget_read_caches
from tests.secrets.crawling import addresses, reading

PLAYERS = ("player", "rival")
FIGHTER_KEYS = {"punkapocalyptic": [1, 2, 1001, 1002]}  # before and after they come into view

# Each story yields wherever everything is to be compared, with a command for the organizer to preview.


def wasteland(club, twin):
    for name in PLAYERS:
        for command in (FoundGang(name, "swat"), Recruit("cadet"), Muster()):
            club.give(name, command)
    for command in (StartCampaign(), MoveOn(), MoveOn()):
        club.give("organizer", command)
        club.run_jobs()
    [home], [rivals] = (areas.holdings(club.look(), seat) for seat in (1, 2))
    near, far = [key for key in areas.neighbours(club.look(), home.key) if key != rivals.key][:2]

    def hand(key, owner):
        block = Block(key=key, type="commercial", income=300, owner=owner, base="outpost" if owner else "")
        club.arrange(lambda game: game.put(block))

    hand(near, 2)
    for place in ((), (3, 20))[twin]:
        club.give("player", BuildRoom(home.key, "pit-trap", place, 4))
    club.give("player", (GiveOrder("attack", near, night=True), GiveOrder("explore", far))[twin])
    yield BuildRoom(home.key, "pit-trap", 3, 4)

    hand(near, None)  # which makes either order impossible, each for a reason of its own
    hand(far, 2)
    while not queues.open_prompts(club.look(), 1):
        club.give("organizer", MoveOn())
        club.run_jobs()
    assert "cannot be carried out" in queues.open_prompts(club.look(), 1)[0].prompt.title
    yield GiveOrder("pass")


def punkapocalyptic(club, twin):
    for name in PLAYERS:
        club.give(name, lists.FoundGang(name, ""))
    club.give("rival", AddLine(TypedModel(name="Scrapper", cost=50)))
    bullets = (1, 6)[twin]
    club.give("player", AddLine(TypedModel(name="Boss", cost=90, bullets=bullets, bullets_cost=bullets * 7)))
    late = TypedModel(
        name=("Lurker", "Zebedee")[twin], cost=(11, 33)[twin], count=twin + 1, deploys_late=True
    )
    for _ in range(twin + 1):
        club.give("player", AddLine(late))
    yield lists.Muster()

    for name in PLAYERS:
        club.give(name, lists.Muster())
    club.give("organizer", rounds.StartCampaign())
    club.run_jobs()
    yield lists.Muster()


def apocalypse_z(club, twin):
    armies = {"player": ("zombie-hordes", "zombie-horde"), "rival": ("enclave", "militia-squad")}
    for name, (faction, unit) in armies.items():
        for command in (lists.FoundGang(name, faction), AddUnit(profile=unit), lists.Muster()):
            club.give(name, command)
    club.give("organizer", rounds.StartCampaign())
    club.run_jobs()
    horde = club.arrange(lambda game: game.put(replace(game.scan(Unit, 1)[0], options={"ambush": 1})))
    taps = [
        {"id": "lie-in-wait", "control": f"1-{horde.key}.place", "value": "ambush"},
        {"id": "hiding-place", "control": f"1-{horde.key}.hide", "answers": {"place": "the old barn"}},
    ]
    history = club.player.post("battles/1/tracker/", {"taps": taps[: 1 + twin]})["history"]
    assert {tap["status"] for tap in history} == {"counted"}
    yield lists.Muster()


STORIES = {"wasteland": wasteland, "punkapocalyptic": punkapocalyptic, "apocalypse-z": apocalypse_z}


def all_that_others_get(club, previewed):
    club.run_jobs()
    forget_read_caches()
    club.campaign.refresh_from_db()
    latest = [club.campaign.public_version - 1, club.campaign.public_version, 501_000_001, 501_000_003]
    code = Subscription.objects.get().calendar_code
    keys = FIGHTER_KEYS.get(club.campaign.ruleset_id, [1, club.look().scan(Fighter, 1)[0].key])
    urls = list(addresses(club.campaign, code=[code], key=keys, number=latest, entry=latest))
    public = [url for url in urls if "/campaigns/" not in url]
    private = [url for url in urls if url not in public]

    rival, spectator = club.client("rival"), club.client("anonymous")
    got = {("spectator", url): reading(spectator.get(url)) for url in public}
    searches = (
        club.url("log", **query) for query in ({"mine": 1}, {"about": 1}, {"about": "1-2"}, {"q": "e"})
    )
    got |= {("rival", url): reading(rival.get(url)) for url in (*private, *searches)}

    member = club.campaign.members.filter(user=club.users["rival"])
    member.update(is_organizer=True)
    got |= {("acting", url): reading(rival.get(url, {"as": 1, "seat": 1})) for url in private}
    got["acting", "preview"] = reading(club.rival.send("POST", "commands/preview/?seat=1", plain(previewed)))
    member.update(is_organizer=False)

    notices = Delivery.objects.order_by("pk").values_list("notice", flat=True)
    got["webhook", "bodies"] = [repr(notice) for notice in notices]
    return got


def _is_watched(url, lines):
    return url.startswith("/watch/") and lines[0] == "200"


def what_the_player_gets(club):
    paths = ("gangs/1/", "gangs/1/bases/", "battles/1/tracker/")
    return [reading(club.player.send("GET", path)) for path in paths]


@pytest.mark.parametrize("ruleset", STORIES)
def test_nobody_else_can_tell_two_sets_of_secrets_apart(db, settings, monkeypatch, clock, names, ruleset):
    settings.API_REQUESTS_A_MINUTE = 0
    chance = Random(1)
    monkeypatch.setattr(ledger, "secrets", SimpleNamespace(token_bytes=chance.randbytes))
    monkeypatch.setattr(LivePage, "_reader", "")  # each twin signs in afresh, and versions have to agree too
    club = Club(ruleset)
    club.table.hand_over()
    club.organizer.post("links/spectator/")
    club.rival.call("PATCH", "notices/subscription/", {"calendar": True})
    club.organizer.post("webhooks/", {"url": "https://league.example/hook"})
    names.clear()  # so that every delivery stays in the log, unsent

    def play(twin):
        chance.seed(2)
        with transaction.atomic():
            club.campaign.refresh_from_db()
            story = STORIES[ruleset](club, twin)
            stages = [(all_that_others_get(club, command), what_the_player_gets(club)) for command in story]
            transaction.set_rollback(True)
        return stages

    for (others, own), (twins_others, twins_own) in zip(play(0), play(1), strict=True):
        assert own != twins_own
        assert others.keys() == twins_others.keys()
        assert sum(lines[:1] == ["200"] for lines in others.values()) > 100
        watched = {url.split("/")[3] for (_, url), lines in others.items() if _is_watched(url, lines)}
        assert watched >= {"tv", "gangs", "battles", "log", "chronicle"}
        leaks = {
            asked: list(difflib.unified_diff(lines, twins_others[asked], n=0))[2:8]
            for asked, lines in others.items()
            if lines != twins_others[asked]
        }
        assert not leaks, "\n".join(f"{asked}: {str(lines)[:500]}" for asked, lines in leaks.items())
    assert others["webhook", "bodies"]
