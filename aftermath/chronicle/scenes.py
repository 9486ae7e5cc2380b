"""The map and the gangs as each turn closed, found by taking the ledger back from the present."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import partial

import msgspec
from django.db import transaction
from django.db.models import Max
from django.dispatch import receiver

from aftermath.chronicle.models import ClosingScene
from campaigns.ledger import entry_made
from campaigns.models import Campaign, Entry
from campaigns.store import Image, ImageChange, Store
from rules.core.display import Board
from rules.core.records import Gang, Key, Seat
from rules.core.values import Value, plain
from rules.engine.game import Game
from rules.engine.groups import EMPTY, Groups
from rules.engine.secrets import Censored, Viewer


class Banner(Value, frozen=True):
    """A gang as it was called at the time."""

    seat: int
    name: str
    colours: int
    emblem: int

    @classmethod
    def of(cls, gang: Gang) -> "Banner":
        return cls(gang.seat, gang.name, *gang.heraldry)

    def as_gang(self) -> Gang:
        """For what draws maps and standings."""
        return Gang(
            seat=self.seat, key=0, name=self.name, faction="", colours=self.colours, other_emblem=self.emblem
        )


class Scene(Value, frozen=True):
    gangs: list[Banner]
    board: Board | None
    unsettled: list[int]  # battles, which in open play can outlast their round

    @classmethod
    def of(cls, game: Game) -> "Scene":
        unsettled = sorted({key for seat in game.scan(Seat) for key in seat.battles})
        return cls([Banner.of(gang) for gang in game.gangs()], game.ruleset.board(game), unsettled)


class Rewound:
    """A source of the records as they were before some entries."""

    def __init__(self, campaign: Campaign) -> None:
        self.store, self.ruleset = Store(campaign), campaign.ruleset
        self.before: defaultdict[str, dict[tuple[int, Key], Image | None]] = defaultdict(dict)

    def take_back(self, changes: Iterable[ImageChange]) -> None:
        for change in changes:
            self.before[change["kind"]][change["group"], change["key"]] = change["before"]

    def load(self, kind: str, groups: Collection[int] | None) -> Groups:
        found = dict(self.store.load(kind, None))
        for (group, key), image in self.before[kind].items():
            if (groups is None or group in groups) and (image or key in found.get(group, EMPTY).records):
                record = msgspec.convert(image, self.ruleset.kinds[kind]) if image else None
                found[group] = found.get(group, EMPTY).changed(key, record)
        return found if groups is None else {group: found.get(group, EMPTY) for group in groups}

    def scene(self, turn: int) -> Scene | None:
        try:
            return Scene.of(Game(self.ruleset, Censored(self, Viewer(turn=turn))))
        except msgspec.ValidationError:  # from before an upgrade that reshaped the records
            return None


@receiver(entry_made)
def keep_as_it_closes(entry: Entry, **signal: object) -> None:
    if (turn := entry.turn).number and turn.standings is not None:
        (past := Rewound(entry.campaign)).take_back(entry.changes)
        ClosingScene.objects.create(turn=turn, stored=plain(past.scene(turn.number)))


def closing_scenes(campaign: Campaign, numbers: Collection[int]) -> dict[int, Scene]:
    """By turn, as it last closed. Any that an import or an older version did not keep are kept now."""
    closed = campaign.turns.filter(standings__isnull=False, number__in=numbers)
    wanted = {pk: number for number, pk in dict(closed.values_list("number", "pk")).items()}
    stored = dict(ClosingScene.objects.filter(turn__in=wanted).values_list("turn", "stored"))
    if missing := {pk: number for pk, number in wanted.items() if pk not in stored}:
        rows = _from_the_ledger(campaign, missing)
        stored |= {row.turn_id: row.stored for row in rows}
        transaction.on_commit(partial(ClosingScene.objects.bulk_create, rows, ignore_conflicts=True))
    return {wanted[pk]: msgspec.convert(scene, Scene) for pk, scene in stored.items() if scene}


def _from_the_ledger(campaign: Campaign, turns: dict[int, int]) -> list[ClosingScene]:
    """`turns` are numbers, by their rows. An entry is kept under the turn that it closes."""
    last = campaign.entries.filter(turn__in=turns).values_list("turn").annotate(Max("number"))
    closes, past, rows = {number: turn for turn, number in last}, Rewound(campaign), []
    later = campaign.entries.filter(number__gte=min(closes, default=campaign.version)).order_by("-number")
    for number, changes in (
        later.exclude(kind=Entry.Kind.CHECKPOINT).values_list("number", "changes").iterator(100)
    ):
        past.take_back(changes)
        if turn := closes.get(number):
            rows.append(ClosingScene(turn_id=turn, stored=plain(past.scene(turns[turn]))))
    return rows
