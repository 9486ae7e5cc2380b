"""The types of the Trade Center's data. `events.yaml` says what each effect does."""

from typing import Literal

from rules.core.charts import Row
from rules.core.display import Tone
from rules.games.wasteland.book.schema import Described, Effect, Profile, RollAgain

Terms = Literal[
    "dear", "cheap", "shoddy", "rare-find", "salvage", "guarantee", "one-bargain", "half-fee", "free-room"
]
LeadKind = Literal["any-base", "shipment", "next-outpost"]


class Status(Described, frozen=True):
    tone: Tone = "bad"
    changes: dict[str, int] = {}
    one_battle: bool = False
    away: bool = False


class Mercenary(Profile, frozen=True, kw_only=True):
    signing: int
    maintenance: int
    retainer: int


class Lose(Effect, frozen=True, tag="lose"):
    amount: int


class Gain(Effect, frozen=True, tag="gain"):
    amount: int


class GainStatus(Effect, frozen=True, tag="status"):
    status: str
    turns: int | Literal["d3", "d6"] | None = None


class Cure(Effect, frozen=True, tag="cure"):
    status: str


class Wound(Effect, frozen=True, tag="wound"):
    chart: str
    spared: bool = False


class GoHome(Effect, frozen=True, tag="go-home"):
    pass


class GainTerms(Effect, frozen=True, tag="terms"):
    terms: Terms


class GainGear(Effect, frozen=True, tag="gear"):
    gear: dict[str, int]


class GainCache(Effect, frozen=True, tag="cache"):
    cache: str


class GainLead(Effect, frozen=True, tag="lead"):
    lead: LeadKind


class Sale(Effect, frozen=True, tag="sale"):
    what: str
    price: int
    then: RollAgain | GainGear | Cure


class Bail(Effect, frozen=True, tag="bail"):
    price: int
    turns: int


class OddRow(Effect, frozen=True, tag="step"):
    name: Literal["jumped", "challenged", "protection", "shell-game", "follower"]


EventEffect = (
    Lose
    | Gain
    | RollAgain
    | GainStatus
    | Cure
    | Wound
    | GoHome
    | GainTerms
    | GainGear
    | GainCache
    | GainLead
    | Sale
    | Bail
    | OddRow
)


class EventRow(Row, frozen=True):
    effects: tuple[EventEffect, ...] = ()
    fee: int = 0
    patients: bool = False
