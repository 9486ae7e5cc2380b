"""The Torture Chamber."""

from collections.abc import Iterator

from rules.core.charts import threshold_stakes
from rules.core.dice import D6
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.prompts import Prompt, Reply, RollPrompt
from rules.core.records import gang_scope
from rules.core.values import replace
from rules.engine.inputs import Command, Step, Steps
from rules.games.wasteland.book import schema
from rules.games.wasteland.game import FighterStep, Game
from rules.games.wasteland.map import areas, leads
from rules.games.wasteland.post_game import prisoners, wounds
from rules.games.wasteland.records import Fighter, Lead
from rules.games.wasteland.strongholds import plans
from rules.games.wasteland.turn import timing
from rules.kit import roster

HOLDS_OUT = 4


class Torture(Command, frozen=True):
    label = "Torture a prisoner"
    place = "build"

    prisoner: str

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        timing.require_build_step(game, seat)

    @staticmethod
    def candidates(game: Game, seat: int) -> dict[str, Fighter]:
        fresh = {str(held.ref): held for held in prisoners.held_by(game, seat) if not held.tortured}
        return fresh if fresh and plans.bases_with(game, seat, "torture-chamber") else {}

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        for ref, fighter in cls.candidates(game, seat).items():
            detail = f"If the prisoner talks and lives, you may Assault {game.name(fighter.seat)} next turn."
            yield cls.offer(label=f"Torture {fighter.name}", detail=detail, fixed={"prisoner": ref})

    def check(self, game: Game, seat: int) -> None:
        if self.prisoner not in self.candidates(game, seat):
            raise Refused(
                "Torture takes a Torture Chamber, and a prisoner who has not been through it.",
                field="prisoner",
            )

    def apply(self, game: Game, seat: int) -> None:
        fighter = game.put(replace(self.candidates(game, seat)[self.prisoner], tortured=True))
        game.say(f"{game.name(seat)} takes {fighter.name} to the Torture Chamber.", seat)
        game.enqueue(gang_scope(seat), Interrogate(fighter.seat, fighter.key))


class Interrogate(prisoners.PrisonerStep, frozen=True):
    def ask(self, game: Game) -> Prompt:
        return RollPrompt(
            seat=self.captor(game),
            title=f"Does {self.subject(game).name} talk?",
            ruling="torture",
            dice=D6,
            stakes=threshold_stakes(D6, HOLDS_OUT, "Holds out", "Cracks, and rolls for a heavy wound"),
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        fighter, captor = self.subject(game), self.captor(game)
        if reply.number >= HOLDS_OUT:
            game.say(f"{fighter.name} tells them nothing.", captor)
            return None
        game.say(f"{fighter.name} cracks.", captor)
        return [
            TortureWound(self.seat, self.fighter, "wounds-heavy"),
            Confess(self.seat, self.fighter, captor),
        ]


class TortureWound(wounds.RollWound, frozen=True):
    """The captor rolls it."""

    def moot(self, game: Game) -> bool:
        return self.subject(game).status != "captive"

    def ask(self, game: Game) -> Prompt:
        return replace(super().ask(game), seat=self.subject(game).held_by)

    def inflict(self, game: Game, effect: schema.WoundEffect, source: str) -> Iterator[Step]:
        if isinstance(effect, schema.Phobia):
            phobia = replace(wounds.condition(game, wounds.PHOBIA, source), name="Phobia of heavy weapons")
            roster.modify(
                game, roster.unmodify(game, self.subject(game), lambda each: each.name == phobia.name), phobia
            )
        elif not isinstance(effect, schema.Captured):
            yield from super().inflict(game, effect, source)


class Confess(FighterStep, frozen=True):
    captor: int

    def moot(self, game: Game) -> bool:
        return self.subject(game).status == "dead"

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if home := areas.stronghold(game, self.seat):
            lead = Lead("assault", f"{self.subject(game).name}'s confession", game.turn + 1, block=home.key)
            leads.give(game, self.captor, lead)
        return None
