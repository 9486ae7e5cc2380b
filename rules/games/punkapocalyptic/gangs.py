"""Writing a gang's list, and the limits on it."""

from collections.abc import Iterator
from typing import ClassVar, cast

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field
from rules.core.values import replace
from rules.games.punkapocalyptic.game import Game
from rules.games.punkapocalyptic.records import Bullets, Model
from rules.kit import roster
from rules.kit.freeform import commands
from rules.kit.freeform.lines import Entry, Typed, price
from rules.kit.league.game import points_limit
from rules.kit.league.lists import ListForm

STATS = {"act": "Act", "com": "Com", "pre": "Pre", "agi": "Agi", "str": "Str", "tou": "Tou", "tec": "Tec"}
MOST_BULLETS = 99
HIDDEN_KEYS = 1_000_000_000 // 2


class GangForm(ListForm):
    def require_open(self, game: Game, seat: int) -> None:
        super().require_open(game, seat)
        if not game.gang(seat).whole:
            raise Refused("This list is private. Open this player's secrets to see it, or to change it.")

    def new_key(self, game: Game, seat: int) -> int:
        """From a secret count, since the seat's own would show rivals how many lines there are."""
        gang = game.gang(seat)
        return HIDDEN_KEYS + game.put(replace(gang, lines_written=gang.lines_written + 1)).lines_written


def total(models: list[Model]) -> int:
    return sum(model.cost + model.known_bullets.cost for model in models)


def problems(game: Game, seat: int) -> list[str]:
    """They name no total, since an organizer who plays may be the one who is refused."""
    models, most = roster.everyone(game, seat, Model), game.number("model-limit")
    broken = {
        "A gang needs at least one model.": not models,
        f"The gang is over the limit of {points_limit(game):,} points.": total(models) > points_limit(game),
        f"The gang is over the limit of {most} miniatures.": 0 < most < len(models),
    }
    return [text for text, is_broken in broken.items() if is_broken]


class TypedModel(Typed, frozen=True, kw_only=True):
    bullets: int = 0
    bullets_cost: int | str = 0
    deploys_late: bool = False

    @classmethod
    def fields(cls, game: Game, entry: Entry | None) -> Iterator[Field]:
        model = cast(Model | None, entry)
        for field in super().fields(game, entry):
            yield replace(field, label="Cost without bullets") if field.name == "line.cost" else field
        bullets = model.known_bullets if model else Bullets()
        yield Field(
            "line.bullets", "Bullets (secret)", "number", (), bullets.count, 0, MOST_BULLETS, "", True
        )
        cost = bullets.cost or None
        yield Field("line.bullets_cost", "Cost of those bullets (secret)", "text", value=cost, optional=True)
        yield Field(
            "line.deploys_late", "Deploys late (secret)", "flag", value=bool(model and model.deploys_late)
        )

    def onto(self, game: Game, entry: Entry) -> Model:
        if not 0 <= self.bullets <= MOST_BULLETS:
            raise Refused(f"A model carries 0 to {MOST_BULLETS} bullets.", field="line.bullets")
        bullets = Bullets(self.bullets, price(game, self.bullets_cost, "line.bullets_cost"))
        return replace(
            cast(Model, super().onto(game, entry)), bullets=bullets, deploys_late=self.deploys_late
        )


class AddLine(commands.AddLine, frozen=True):
    label = "Add a model"
    place = "recruit"
    typed: ClassVar[type[Typed]] = TypedModel

    line: TypedModel


class EditLine(commands.EditLine, frozen=True):
    typed: ClassVar[type[Typed]] = TypedModel

    line: TypedModel


def faction_field(game: Game) -> Field:
    return Field("faction", "Faction", "text", help="As your rulebook names it.", optional=True)


def faction(game: Game, given: str) -> str:
    return words.typed(given, "faction", "A faction", 40) if given.strip() else ""


def terms(game: Game, number: int) -> str:
    most = game.number("model-limit")
    miniatures = f" and {words.count(most, 'miniature')}" if most else ""
    return f"Gangs of up to {points_limit(game):,} points{miniatures}."
