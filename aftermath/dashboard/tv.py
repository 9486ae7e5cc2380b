"""The view for the hall's TV. It is a spectator's, and static/tv.js pages through whatever does not fit."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, Subquery

from accounts.links import shareable_url
from aftermath.dashboard.watching import Spectating
from campaigns.access import Access
from campaigns.pages.joining import invite_path
from campaigns.pages.map import Drawing
from rules.core.display import Standing
from rules.core.log import Line
from rules.core.records import ENDED, Battle, Gang
from rules.engine.game import Game
from rules.kit import battles, turns
from rules.kit.tabletop.controls import Score
from rules.kit.tabletop.table import Table
from scenarios.tracker import tables

TABLES = 8  # places, which finished battles fill while they are spare
SIDES_A_CARD = 16
LONGEST_OUTCOME = 64  # two lines of a card
HEADLINES = 6
FIGURES = 2  # in the standings
ENTRIES_SEARCHED = 1_000  # for news, or a quiet campaign would read all its ledger
FATES = ("fighter-died", "fighter-advanced")


@dataclass(frozen=True)
class Team:
    gangs: list[Gang]
    scores: list[Score]
    label: str = ""  # for allies who are listed apart


@dataclass(frozen=True)
class TableCard:
    """`scores` are those that belong to no side."""

    battle: Battle
    progress: str
    live: bool
    teams: list[Team]
    scores: list[Score]

    @property
    def crowded(self) -> bool:
        return len(self.battle.sides) > 4

    @property
    def outcome(self) -> str:
        """Left out where it is long, and the mark on the winner says enough."""
        battle = self.battle
        wordy = len(battle.outcome) > LONGEST_OUTCOME and _verdicts(battle)
        return "" if wordy or battle.status == "disputed" else battle.outcome


def _progress(game: Game, battle: Battle, table: Table | None) -> str:
    if table:
        tracker = table.tracker
        if tracker.out_of_turns:
            return "Over"
        limit = f"/{tracker.last_turn}" if tracker.last_turn else ""
        return f"Turn {tracker.turn}{limit}" if tracker.turn else "Set-up"
    if battle.over:
        return "Final" if battle.turn == game.turn else f"{game.ruleset.words['turn']} {battle.turn}"
    if battle.status != "open":
        return battle.status
    return "Invited" if battle.invited else "To play"


def _verdicts(battle: Battle) -> list[Score]:
    if battle.status in ("open", "disputed") or battle.allied or battle.invited:
        return []
    return [Score("", "Won", seat, "good") for seat in battle.captains if seat in battle.winners]


def _cards(game: Game, battle: Battle, table: Table | None) -> Iterator[TableCard]:
    """More than one if it has more sides than a screen can hold."""
    scores = list(table.tracker.scores()) if table else _verdicts(battle)
    teams = [
        Team(
            [gang for seat in seats if (gang := battles.gang_in(game, battle, seat))],
            [score for score in scores if score.seat in seats],
            f"Team {number}" if len(seats) < len(party) else "",
        )
        for number, party in enumerate(battle.parties, 1)
        # Allies who each have a score of their own are listed apart.
        for seats in ([(seat,) for seat in party] if any(s.seat in party[1:] for s in scores) else [party])
    ]
    shared, progress = [score for score in scores if not score.seat], _progress(game, battle, table)
    for start in range(0, len(teams), SIDES_A_CARD):
        yield TableCard(battle, progress, bool(table), teams[start : start + SIDES_A_CARD], shared)


def _tables(access: Access, finished: list[Battle]) -> list[TableCard]:
    game = access.game
    playing = sorted(battles.current(game), key=lambda battle: (not battle.table, battle.table))
    tracked = tables.tables_for(access, [battle for battle in playing if battle.status == "open"])
    live = {key: table for key, table in tracked.items() if table.taps}
    lately = [battle for battle in finished if battle.turn == game.turn or not playing]
    shown = (*playing, *lately[: max(TABLES - len(playing), 0)])
    return [card for battle in shown for card in _cards(game, battle, live.get(battle.key))]


def _fates(access: Access) -> list[Line]:
    """The latest deaths and advances."""
    tells_one = Q(*(Q(lines_as_json__contains=f'"{event}"') for event in FATES), _connector=Q.OR)
    recent = access.entries.filter(number__gt=access.campaign.version - ENTRIES_SEARCHED, undone_by=None)
    feed = access.tell(recent.filter(tells_one)[:HEADLINES])
    return [line for told in feed for line in reversed(told.lines) if line.event in FATES][:HEADLINES]


def _standings(game: Game) -> dict[str, Any]:
    """With the first figures only, which do most to decide the order."""

    def figures(row: Standing) -> list[str]:
        return [*([row.rating.shown] if row.rating else []), *map("{:,}".format, row.figures)][:FIGURES]

    rows = turns.standings(game)
    rating = [rows[0].rating.name] if rows and rows[0].rating else []
    return {
        "headings": [*rating, *(column.name for column in game.ruleset.standing_columns)][:FIGURES],
        "standings": [(row, game.peek_gang(row.seat), figures(row)) for row in rows],
    }


class TvPage(Spectating):
    template_name = "dashboard/tv.html"

    def news(self) -> Subquery:
        return tables.latest_shared()

    @property
    def invite(self) -> str:
        campaign = self.access.campaign
        return invite_path(campaign) if campaign.invite_on_tv and not campaign.archived else ""

    def context(self) -> dict[str, Any]:
        access, game = self.access, self.access.game
        settled = (battle for battle in game.everything(Battle) if battle.status == "settled")
        finished = sorted(settled, key=lambda battle: (battle.turn, battle.reported_at), reverse=True)
        league, ended = "league" in game.ruleset.features, game.state.phase == ENDED
        cards, drawing = _tables(access, [] if league else finished), Drawing.of(access, [])
        fates = [] if league else _fates(access)
        return {
            **_standings(game),
            "cards": cards,
            "drawing": drawing,
            "held": [square for square in drawing.squares if square.owner] if drawing else [],
            "contested": {card.battle.block for card in cards if not card.battle.over},
            "fates": fates,
            "results": [] if fates else finished[:HEADLINES],
            "ended": ended,
            "invite_url": shareable_url(self.request, self.invite) if self.invite and not ended else "",
        }
