"""Gangs, the map, battles and standings, as far as you may see them."""

from typing import Literal

from django.http import Http404
from django.urls import path
from msgspec import convert

from aftermath.api.endpoints import CampaignEndpoint, operation
from aftermath.api.paging import Page, Paging, page
from campaigns.access import Access
from campaigns.past_standings import past_standings
from rules.core.display import Board, Column, Note, Sheet, Standing
from rules.core.records import Battle, Debrief, Difference, Seat, Side, Story
from rules.core.values import Value, replace
from rules.engine.game import Game
from rules.kit import battles, turns


class GangSummary(Value, frozen=True):
    """A gang goes by its `seat`. Until one is founded, or while it is secret, its `status` is null.

    Spectators are not told its `player`.
    """

    seat: int
    name: str
    player: str | None
    presence: Literal["present", "away", "left"]
    status: Literal["draft", "ready", "active", "retired"] | None = None
    faction: str = ""
    colours: int = 0
    emblem: int = 0


class LatestAftermath(Value, frozen=True):
    battle: int
    turn: int
    title: str
    outcome: str
    figures: tuple[Difference, ...]
    stories: tuple[Story, ...]


class GangDetail(Value, frozen=True):
    """Commands name a fighter by its card's `key`, and an item by its note's `item`."""

    gang: GangSummary
    sheet: Sheet | None
    aftermath: LatestAftermath | None


class BattleDetail(Value, frozen=True):
    """`reported_at` is the ledger entry of the latest report."""

    key: int
    turn: int
    scenario: str
    name: str
    sides: tuple[Side, ...]
    block: str
    status: Literal["open", "reported", "disputed", "settled", "called-off"]
    additional: bool
    briefing: tuple[Note, ...]
    winners: tuple[int, ...]
    outcome: str
    account: tuple[Note, ...]
    reported_at: int
    objection: str
    forfeited: bool
    title: str


class PastStandings(Value, frozen=True):
    turn: int
    rows: list[Standing]


class StandingsTable(Value, frozen=True):
    """`history` holds the standings as each turn closed."""

    columns: tuple[Column, ...]
    rows: list[Standing]
    history: list[PastStandings]


def gang_summaries(access: Access) -> list[GangSummary]:
    players, summaries = access.players, []
    for seat in access.game.scan(Seat):
        gang = access.game.peek_gang(seat.key)
        founded = (gang.status, gang.faction, gang.colours, gang.emblem) if gang else (None, "", 0, 0)
        name = access.game.name(seat.key)
        summaries.append(GangSummary(seat.key, name, players.get(seat.key), seat.presence, *founded))
    return summaries


def _battle(game: Game, battle: Battle) -> BattleDetail:
    """Only the fields named here are served, and none that a ruleset adds to the record."""
    shown = {name: getattr(battle, name) for name in BattleDetail.__struct_fields__ if name != "title"}
    shown["objection"] = battle.dispute
    if battle.over:
        shown["sides"] = tuple(replace(side, objection="", objected_to=0) for side in battle.sides)
    return BattleDetail(**shown, title=battles.title(game, battle))


class Gangs(CampaignEndpoint):
    @operation()
    def get(self) -> Page[GangSummary]:
        """List the gangs"""
        return Page(gang_summaries(self.access))


class OneGang(CampaignEndpoint):
    @operation()
    def get(self, seat: int) -> GangDetail:
        """Read a gang's roster, gear and treasury

        `aftermath` is what its latest battle did to it, and is served with the gang's other secrets.
        """
        game = self.access.game
        if not (summary := next((each for each in gang_summaries(self.access) if each.seat == seat), None)):
            raise Http404("That gang is not in this campaign.")
        debrief = game.peek(Debrief, 0, seat) if self.access.viewer.knows(seat) else None
        return GangDetail(
            summary,
            game.ruleset.sheet(game, seat) if summary.status else None,
            convert(debrief, LatestAftermath, from_attributes=True) if debrief else None,
        )


class Map(CampaignEndpoint):
    @operation()
    def get(self) -> Board:
        """Read the map, or the board of territories

        It has no tiles in a game with neither, and before it is laid out.
        """
        return self.access.game.ruleset.board(self.access.game) or Board(0, 0, ())


class Battles(CampaignEndpoint):
    @operation()
    def get(self, query: Paging) -> Page[BattleDetail]:
        """List the battles, oldest first"""
        game = self.access.game
        later = (battle for battle in game.everything(Battle) if battle.key > query.after)
        found, more = page(self.request, query, later, lambda battle: battle.key)
        return Page([_battle(game, battle) for battle in found], more)


class OneBattle(CampaignEndpoint):
    @operation()
    def get(self, battle: int) -> BattleDetail:
        """Read a battle's briefing and report"""
        if (found := self.access.game.peek(Battle, battle, battle)) is None:
            raise Http404("This campaign has no such battle.")
        return _battle(self.access.game, found)


class Standings(CampaignEndpoint):
    @operation()
    def get(self) -> StandingsTable:
        """Read the standings, now and over the turns"""
        game = self.access.game
        history = [PastStandings(*each) for each in sorted(past_standings(self.access).items())]
        return StandingsTable(game.ruleset.standing_columns, turns.standings(game), history)


urlpatterns = [
    path("campaigns/<number:campaign>/gangs/", Gangs.as_view(), name="gangs"),
    path("campaigns/<number:campaign>/gangs/<number:seat>/", OneGang.as_view(), name="gang"),
    path("campaigns/<number:campaign>/map/", Map.as_view(), name="map"),
    path("campaigns/<number:campaign>/battles/", Battles.as_view(), name="battles"),
    path("campaigns/<number:campaign>/battles/<number:battle>/", OneBattle.as_view(), name="battle"),
    path("campaigns/<number:campaign>/standings/", Standings.as_view(), name="standings"),
]
