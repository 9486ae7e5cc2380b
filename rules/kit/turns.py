"""Who has what to do, the standings, and moving things on."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from rules.core import words
from rules.core.display import Standing, Task
from rules.core.errors import Refused
from rules.core.offers import Offer, refusal
from rules.core.records import ENDED, PAPER, Battle, Seat, State, gang_scope
from rules.core.values import replace
from rules.engine import queues
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.kit import battles, open_play, ratings, schedule, unplayed


class Holdup(NamedTuple):
    seat: int
    what: str


def due(game: Game) -> bool:
    """Whether the campaign goes on by itself now."""
    return game.ruleset.due(game) and not game.state.held


def task(game: Game, seat: int) -> Task | None:
    """The next thing for a seat to do, other than answer a prompt."""
    if game.state.phase == ENDED or game.seat(seat).presence != "present":
        return None
    if game.state.phase == PAPER and not game.peek_gang(seat):
        return None
    fighting = battles.current(game, seat)
    for battle in fighting:
        if found := _battle_task(game, battle, seat):
            return found
    if fighting or game.busy(gang_scope(seat)):
        return None
    found, gang = game.ruleset.task(game, seat), game.peek_gang(seat)
    if found and gang and gang.status == "retired":
        return replace(found, detail=f"{gang.name} is out of the campaign. {found.detail}")
    return found


def _battle_task(game: Game, battle: Battle, seat: int) -> Task | None:
    side = next(side for side in battle.sides if side.seat == seat)
    if battle.status == "open" and seat in battle.invited:
        word = game.ruleset.words["battle"]
        return Task(f"Accept or decline {words.a(word)}", battles.title(game, battle), "battle", battle.key)
    if battle.status == "open" and not side.stand_in:
        table = f"Table {battle.table}. " * bool(battle.table)
        to_accept = f". Yet to accept: {words.listing(map(game.name, battle.invited))}." * bool(
            battle.invited
        )
        return Task(
            f"Play and report the {game.ruleset.words['battle']}",
            f"{table}{battles.title(game, battle)}{to_accept}",
            "battle",
            battle.key,
        )
    changed_since_objecting = side.objection and side.objected_to != battle.reported_at
    if not side.agreed and (battle.status == "reported" or changed_since_objecting):
        return Task("Confirm the report", battle.outcome, "battle", battle.key)
    return None


def organizers_holdups(game: Game) -> list[Holdup]:
    found = [
        Holdup(0, f"Settle {battles.title(game, battle)}")
        for battle in battles.current(game)
        if battles.needs_an_organizer(game, battle)
    ]
    if game.state.held:
        found.append(Holdup(0, f"Finish mending the {game.ruleset.words['turn']}, and say to go on"))
    return found + [Holdup(0, what) for what in game.ruleset.organizers_tasks(game)]


def holdups(game: Game) -> list[Holdup]:
    """Whom the campaign is waiting for. Seat 0 is the organizer."""
    asked = {queue.seat: queue.prompt.title for queue in reversed(queues.open_prompts(game)) if queue.prompt}
    found = organizers_holdups(game)
    for seat in game.scan(Seat):
        if seat.key in asked:
            found.append(Holdup(seat.key, asked[seat.key]))
        elif (next_task := task(game, seat.key)) and next_task.holds_turn:
            found.append(Holdup(seat.key, next_task.title))
    return found


def standings(game: Game) -> list[Standing]:
    """Best first, and last those who dropped out. Gangs whose figures are all equal share a rank."""
    gone = {seat.key for seat in game.scan(Seat) if seat.presence == "left"}
    rows = [
        replace(row, left=True) if row.seat in gone and not row.finished else row
        for row in ratings.rated(game, game.ruleset.standings(game))
    ]

    def merit(row: Standing) -> tuple[float, ...]:
        rating = row.rating.value if row.rating else None
        return not row.left, rating is not None, rating or 0, *row.figures

    ranks: dict[tuple[float, ...], int] = {}
    ranked = enumerate(sorted(rows, key=merit, reverse=True), 1)
    return [replace(row, rank=ranks.setdefault(merit(row), place)) for place, row in ranked]


class Advance(Command, frozen=True):
    """Given by a job once everyone is ready."""

    label = "The campaign moves on"
    who = "system"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not due(game):
            raise Refused("Not everyone is ready.", code="stale")

    def apply(self, game: Game, seat: int) -> None:
        # Being ready rests on every seat and every queue, so undoing any of them must undo this too.
        if not schedule.is_open(game):
            game.reads.update(place.scope for place in game.scan(Seat))
        game.revealed = True
        game.ruleset.advance(game)


class MoveOn(Command, frozen=True):
    """`at` is the turn and phase that the organizer saw, so that a second tap cannot skip the next one.

    A deadline gives it `once_more` for what its first defaults have led to.
    """

    label = "Move things on"
    place = "turn"
    who = "organizer"

    at: str = ""
    at_deadline: bool = False
    once_more: bool = False

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if not open_play.is_under_way(game):  # where a deadline always has the round to close
            cls.require_something_to_do(game)

    @classmethod
    def require_something_to_do(cls, game: Game) -> None:
        if not (game.state.held or due(game) or cls.effects(game)):
            left = "Battles that are unplayed, disputed or reported in two ways need a decision each."
            raise Refused(left if battles.current(game) else "There is nothing to move on.")

    @staticmethod
    def moment(game: Game) -> str:
        return f"{game.turn}-{game.state.phase}"

    @staticmethod
    def idle(game: Game) -> list[int]:
        tasks = ((seat.key, task(game, seat.key)) for seat in game.scan(Seat))
        return [seat for seat, found in tasks if found and found.holds_turn and not found.battle]

    @staticmethod
    def unopposed(game: Game) -> list[Battle]:
        """The reports that nobody has contradicted, of battles that every side had taken on."""
        reported = (battle for battle in battles.current(game) if battle.status == "reported")
        return [battle for battle in reported if not battles.contested(battle)]

    @classmethod
    def effects(cls, game: Game) -> list[str]:
        counts = {
            "Answers {} by default.": (len(queues.open_prompts(game)), "open question"),
            "Calls off {} that nobody has accepted.": (
                len(unplayed.unanswered(game)),
                game.ruleset.words["battle"],
            ),
            game.ruleset.hurrying: (len(cls.idle(game)), "player"),
        }
        effects = [text.format(words.count(*count)) for text, count in counts.items() if count[0]]
        for battle in cls.unopposed(game):
            accepted = f"Accepts the unconfirmed report of {battles.title(game, battle)}. {battle.outcome}"
            effects.append(f"{accepted} {battles.spoils(game, battle, battle.winners)}".strip())
        return effects

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        fixed = {"at": cls.moment(game)}
        if game.state.held:
            then = "It moves on at once." if game.ruleset.due(game) else "It moves on when all are ready."
            yield cls.offer(
                label="Go on", detail=f"An undo has put the campaign on hold. {then}", fixed=fixed
            )
            return
        if schedule.is_open(game) and (why := refusal(cls.require_something_to_do, game)):
            yield cls.offer(refusal=why)
            return
        detail = " ".join(cls.effects(game)) or "Everyone is ready."
        warning = f"{detail} Go ahead?"
        rests_on = {"Warning": warning, **battles.as_they_stand(game, cls.unopposed(game))}
        yield cls.offer(detail=detail, warning=warning, fixed=fixed, rests_on=rests_on)

    def check(self, game: Game, seat: int) -> None:
        if self.at not in ("", self.moment(game)):
            raise Refused("The campaign has moved on since you looked.", code="stale")
        if schedule.is_open(game) and not self.at_deadline:
            self.require_something_to_do(game)
        if game.state.held and self.at_deadline:
            raise Refused("The campaign is on hold until an organizer says to go on.")

    def apply(self, game: Game, seat: int) -> None:
        if game.state.held:
            game.put(replace(game.state, held=False))
            game.say("An organizer says to go on.")
            return
        if self.once_more:
            game.say("What is left gets its defaults too.")
        else:
            game.say("The deadline has passed." if self.at_deadline else "An organizer moves things on.")
        unplayed.call_off_unanswered(game)
        for idle in self.idle(game):
            game.ruleset.hurry(game, idle)
        while waiting := queues.open_prompts(game):
            queues.answer(game, waiting[0])
            queues.settle(game)
        for battle in self.unopposed(game):
            battles.settle(game, battle)
        if self.at_deadline and open_play.is_under_way(game):
            open_play.next_round(game)
        if self.once_more and not game.changes():
            raise Refused("There is nothing more to move on.")


class AfterUndo(Command, frozen=True):
    """Undo runs no rule, so this follows it, to ask the open questions as the state has them now.

    With `hold`, a turn that was reopened stays open, or the first correction would close it again.
    """

    label = "Take stock after an undo"
    who = "system"
    undoable = False
    after_the_end = True

    hold: bool = False

    @classmethod
    def following(cls, before: State, after: State) -> Self:
        return cls(hold=before.held or (before.turn, before.phase) != (after.turn, after.phase))

    def apply(self, game: Game, seat: int) -> None:
        queues.settle(game, everything=True)
        if self.hold and due(game):
            game.put(replace(game.state, held=True))
            game.say("The campaign is on hold until an organizer says to go on.")
        elif game.written and not game.lines:
            game.say("Open questions are brought up to date.")
