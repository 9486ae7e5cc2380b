"""The story of a campaign, turn by turn. It is made to be shared, so it holds only what a spectator sees."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import msgspec
from django.core.cache import caches

from campaigns.access import Access
from campaigns.models import Campaign, Entry
from campaigns.past_standings import past_standings
from campaigns.store import Image
from rules.core.display import Board, Standing, Stat
from rules.core.records import ENDED, Battle, Fighter, Gang, Key, State
from rules.core.values import Value
from rules.engine.game import Game
from rules.engine.groups import Groups, grouped
from rules.engine.secrets import Censored, Viewer
from rules.kit import battles, turns

TOP_FIGHTERS = 10
KEPT_SECONDS = 3600


class Banner(Value, frozen=True):
    """A gang as it was called at the time."""

    seat: int
    name: str
    colours: int


class Fought(Value, frozen=True):
    title: str
    outcome: str


class Fallen(Value, frozen=True):
    name: str
    title: str
    gang: Banner
    fate: str


class Honoured(Value, frozen=True):
    name: str
    title: str
    gang: Banner
    feats: tuple[Stat, ...]
    dead: bool


class TurnTold(Value, frozen=True, kw_only=True):
    """`board` and `standings` are as the turn closed, or as they are now if it is `open`."""

    number: int
    open: bool
    gangs: list[Banner]
    board: Board | None
    standings: list[Standing]
    battles: list[Fought]
    fallen: list[Fallen]


class Chronicle(Value, frozen=True):
    name: str
    turns: list[TurnTold]
    top_fighters: list[Honoured]


class Scene(NamedTuple):
    gangs: list[Banner]
    board: Board | None


class Past:
    """The records, as the ledger has them after some entry."""

    def __init__(self, campaign: Campaign) -> None:
        self.ruleset = campaign.ruleset
        self.images: defaultdict[str, dict[tuple[int, Key], Image | None]] = defaultdict(dict)

    def load(self, kind: str, groups: Collection[int] | None) -> Groups:
        return grouped(
            msgspec.convert(image, self.ruleset.kinds[kind])
            for (group, _), image in self.images[kind].items()
            if image and (groups is None or group in groups)
        )

    @property
    def turn(self) -> int:
        state = self.images[State.kind].get((0, 0))
        return int(state["turn"]) if state else 0

    def scene(self) -> Scene | None:
        try:
            return _scene(Game(self.ruleset, Censored(self, Viewer(turn=self.turn))))
        except msgspec.ValidationError:  # from before an upgrade that reshaped the records
            return None


def chronicle(campaign: Campaign) -> Chronicle:
    key, cache = f"chronicle:{campaign.pk}:{campaign.created.timestamp()}", caches["local"]
    version, told = cache.get(key, (None, None))  # one for each campaign, since it can take megabytes
    if version != campaign.version:
        cache.set(key, (campaign.version, told := _tell(campaign)), KEPT_SECONDS)
    return Chronicle(campaign.name, *told)


def _tell(campaign: Campaign) -> tuple[list[TurnTold], list[Honoured]]:
    game = (access := Access(campaign)).game
    scenes, deaths = _replay(campaign)
    standings = past_standings(access)
    scenes[game.turn], standings[game.turn] = _scene(game), turns.standings(game)
    for battle in game.everything(Battle):
        if battle.status == "settled":
            scenes.setdefault(battle.turn, None)  # one played on paper, in a turn that the ledger lacks
    banners = {(gang.seat, gang.key): _banner(gang) for gang in game.everything(Gang)}
    fighters = [each for each in game.everything(Fighter) if (each.seat, each.gang) in banners]
    told = [
        TurnTold(
            number=number,
            open=number == game.turn and game.state.phase != ENDED,
            gangs=scene.gangs,
            board=scene.board,
            standings=standings.get(number, []),
            battles=[
                Fought(battles.title(game, battle), battle.outcome)
                for battle in game.everything(Battle)
                if battle.turn == number and battle.status == "settled"
            ],
            fallen=[
                Fallen(each.name, each.title, banners[each.seat, each.gang], each.fate)
                for each in fighters
                if each.status == "dead" and deaths.get((each.seat, each.key)) == number
            ],
        )
        for number, found in sorted(scenes.items())
        if 0 < number <= game.turn and (scene := found or Scene(_scene(game).gangs, None))
    ]
    return told, _top_fighters(game, fighters, banners)


def _replay(campaign: Campaign) -> tuple[dict[int, Scene | None], dict[tuple[int, Key], int]]:
    """How each turn ended, and the turn in which each fighter died."""
    past = Past(campaign)
    scenes: dict[int, Scene | None] = {}
    deaths: dict[tuple[int, Key], int] = {}
    entries = campaign.entries.filter(number__lte=campaign.version).order_by("number")
    for kind, changes in entries.values_list("kind", "changes").iterator(100):
        turn = past.turn
        states = (each["after"] for each in changes if each["kind"] == State.kind and each["after"])
        if turn and any(state["turn"] > turn for state in states):
            scenes[turn] = past.scene()
        if kind == Entry.Kind.CHECKPOINT:
            past.images.clear()
        for change in changes:
            place, after = (change["group"], change["key"]), change["after"]
            past.images[change["kind"]][place] = after
            if change["kind"] == Fighter.kind and after and after["status"] == "dead":
                deaths.setdefault(place, turn)
            elif change["kind"] == Fighter.kind:
                deaths.pop(place, None)
    return scenes, deaths


def _banner(gang: Gang) -> Banner:
    return Banner(gang.seat, gang.name, gang.colours)


def _scene(game: Game) -> Scene:
    return Scene([_banner(gang) for gang in game.gangs()], game.ruleset.board(game))


def _top_fighters(
    game: Game, fighters: list[Fighter], banners: dict[tuple[int, int], Banner]
) -> list[Honoured]:
    feats = game.ruleset.feats

    def figures(fighter: Fighter) -> list[int]:
        return [getattr(fighter, field) for field in feats]

    blooded = (each for each in fighters if feats and getattr(each, game.ruleset.kills_field))
    best = sorted(blooded, key=figures, reverse=True)
    return [
        Honoured(
            each.name,
            each.title,
            banners[each.seat, each.gang],
            tuple(map(Stat, feats.values(), map(str, figures(each)))),
            each.status == "dead",
        )
        for each in best[:TOP_FIGHTERS]
    ]
