"""Starting a campaign once enough gangs have mustered. A ruleset subclasses it to say what then happens."""

from collections.abc import Iterator

from rules import words
from rules.engine.game import Game
from rules.engine.inputs import Command
from rules.errors import Refused
from rules.forms import Offer, refusal
from rules.records import MUSTER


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
        yield cls.offer(
            detail=f"{count} ready. The others can join late.", refusal=refusal(cls().check, game, seat)
        )

    def check(self, game: Game, seat: int) -> None:
        if len(self.mustered(game)) < 2:
            raise Refused("It takes two gangs that are ready.")
