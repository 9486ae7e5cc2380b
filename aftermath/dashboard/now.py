"""The player's first page: the one thing that waits for them. An aftermath advances in place here."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaigns import undo
from campaigns.access import Access, Told
from campaigns.models import Entry
from campaigns.news import EVERYTHING, PLAY, QUESTIONS, TABLE
from campaigns.pages.log import UndoingPage
from rules.core.log import Line
from rules.core.offers import refusal
from rules.core.records import ENDED, Debrief, Queue, gang_scope
from rules.engine import queues
from rules.kit import battles, matches, schedule, turns
from rules.kit.debrief import is_recent
from rules.kit.matches import Matches, StartBattle

RECENT_ENTRIES, RECENT_LINES, ROLL_LINES = 8, 15, 4


class NowPage(UndoingPage):
    template_name = "dashboard/now.html"
    tab = "now"
    goes_to_questions = False

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return super().get(request) if self.access.seat else redirect(self.url("dashboard"))

    @property
    def topic(self) -> str:
        game, seat = self.access.game, self.access.seat
        if game.state.phase == ENDED or self.access.campaign.archived:
            return EVERYTHING  # the standings
        if queues.open_prompts(game, seat):
            return TABLE
        if (task := self.access.task) is None:
            return QUESTIONS
        return EVERYTHING if task.optional and matches.waits_for_a_roster(game, seat) else PLAY

    def context(self) -> dict[str, Any]:
        access, game, seat = self.access, self.access.game, self.access.seat
        own_queue, debrief = game.peek(Queue, gang_scope(seat)), game.peek(Debrief, 0, seat)
        recent = access.latest(RECENT_ENTRIES, concerning=seat)
        feed = access.tell(recent)
        playing = (gang := game.peek_gang(seat)) and gang.status != "retired"
        offers = access.offers("now", "build", "done", "recruit", "seat", "secrets")
        possible = [offer for offer in offers if offer.fixed or not offer.refusal]
        closed = game.state.phase == ENDED or access.campaign.archived
        done = [offer for offer in possible if offer.place == "done"]
        return {
            "phases": game.ruleset.phases(game, seat),
            "seat": game.seat(seat),
            "figures": game.ruleset.sheet(game, seat).figures if done else (),
            "own_queue": own_queue,
            "debrief": debrief if debrief and _is_news(access, debrief) and not own_queue else None,
            "starting": partial(access.offers, "start"),
            "may_start": game.ruleset.has(Matches) and not refusal(StartBattle.ready, game, seat),
            "last_rolls": _last_rolls(feed[0].lines, seat) if feed else [],
            "battles": battles.unsettled(game, seat),
            "holdups": partial(turns.holdups, game),
            "to_organize": turns.organizers_holdups(game) if access.organizer and not access.acting else [],
            "reminders": list(game.ruleset.reminders(game, seat)) if playing else [],
            "offers": [offer for offer in possible if offer.place in ("now", "build")],
            "recruiting": [offer for offer in possible if offer.place == "recruit"] if done else [],
            "done": done,
            "returning": [offer for offer in possible if offer.command == "come-back"],
            "opening": []
            if access.viewer.knows(seat)
            else [offer for offer in possible if offer.place == "secrets"],
            "feed": list(_about(feed, seat)),
            "undoable": undo.own_undoable(self.member, recent),
            "standings": turns.standings(game) if closed else None,
        }

    def announce(self, entry: Entry) -> None:
        """The page itself shows what an answer led to."""
        if "prompt" not in entry.command:
            super().announce(entry)


def _is_news(access: Access, debrief: Debrief) -> bool:
    """A later battle makes it old, even one that has no summary yet, or that broke the gang up."""
    game, task = access.game, access.task
    if not is_recent(game, debrief):
        return False
    if schedule.is_open(game):
        seat = game.seat(debrief.seat)
        return not seat.battles and debrief.battle >= seat.last_battle
    return not (task and task.owed)


def _about(feed: list[Told], seat: int) -> Iterator[Told]:
    """A few lines about this gang or about everyone. One entry can hold the moves of all the gangs."""
    room = RECENT_LINES
    for told in feed:
        if lines := [line for line in told.lines if line.seat in (0, seat)][:room]:
            room -= len(lines)
            yield Told(told.entry, lines)


def _last_rolls(lines: list[Line], seat: int) -> list[Line]:
    """An entry's latest rolls and what came of them, without what the steps after them had to say."""
    about_dice = [line for line in lines if line.seat == seat and (line.rolls or line.of_the_roll)]
    starts = [index for index, line in enumerate(about_dice) if line.rolls]
    if not starts:
        return []
    start = next((index for index in starts if len(about_dice) - index <= ROLL_LINES), starts[-1])
    return about_dice[start:][:ROLL_LINES]
