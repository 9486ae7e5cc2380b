"""Starting a campaign once enough gangs have mustered. A ruleset subclasses it to say what then happens."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Offer, refusal
from rules.core.records import MUSTER, Seat
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command


def not_ready(game: Game) -> str:
    """Who has joined and is not ready, as a sentence, or ""."""
    gangs = [game.peek_gang(seat.key) for seat in game.scan(Seat) if seat.presence != "left"]
    names = [gang.name for gang in gangs if gang and gang.status == "draft"]
    if without := sum(gang is None or gang.status == "retired" for gang in gangs):
        names.append(f"{words.count(without, 'player')} with no {game.ruleset.words['gang']} yet")
    return f"Not ready: {words.listing(names)}." if names else ""


class Start(Command, frozen=True):
    label = "Start the campaign"
    place = "turn"
    who = "organizer"

    @staticmethod
    def mustered(game: Game) -> list[int]:
        return [gang.seat for gang in game.gangs() if gang.status == "ready"]

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.state.phase != MUSTER:
            raise Refused("The campaign has started.", code="stale")

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        count = words.count(len(cls.mustered(game)), game.ruleset.words["gang"])
        missing = not_ready(game)
        yield cls.offer(
            detail=f"{count} ready. {missing}{' They can join late.' * bool(missing)}".strip(),
            warning=missing and f"{missing} Start without them?",
            refusal=refusal(cls().check, game, seat),
        )

    def check(self, game: AnyGame, seat: int) -> None:
        if len(self.mustered(game)) < 2:
            raise Refused("It takes two gangs that are ready.")
