"""A gang's skills: Respect for Fame, and the others for Experience."""

from collections.abc import Iterator

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Option, refusal
from rules.core.prompts import ChoosePrompt, EnterPrompt, Prompt, Reply
from rules.core.records import Queue, gang_scope
from rules.engine.inputs import Step, Steps
from rules.games.underhive.book.currencies import EXPERIENCE, FAME, quarters
from rules.games.underhive.book.schema import RESPECT
from rules.games.underhive.game import Game
from rules.games.underhive.records import Skill
from rules.games.underhive.roster.holdings import type_of
from rules.games.underhive.turn import territories
from rules.kit import money
from rules.kit.steps import DONE, worth_asking


def standing(game: Game, seat: int, kind: str) -> str:
    """What a class of skill counts as for this gang."""
    return RESPECT if kind == RESPECT else "primary" if kind == type_of(game, seat).primary else "secondary"


def learn(game: Game, seat: int, kind: str, name: str) -> None:
    game.change_gang(seat, skills=(*game.gang(seat).skills, Skill(kind, name)))
    game.say(f"{game.name(seat)} learns {name} ({game.book.skill_classes[kind].name}).", seat, tone="good")


def typing_fields(game: Game) -> tuple[Field, ...]:
    kinds = tuple(Option(kind.id, kind.name) for kind in game.book.skill_classes.values())
    return Field("kind", "Class", "choice", kinds), Field("name", "Name", "text")


def learn_as_typed(game: Game, seat: int, kind: str, name: str) -> None:
    if kind not in game.book.skill_classes:
        raise Refused("Pick one of the classes that are listed.", field="kind")
    learn(game, seat, kind, words.typed(name, "name"))


def draw_starting_skill(game: Game, seat: int) -> None:
    """Drawn as the gang enters play, so that reopening a roster gives no second draw."""
    if kind := type_of(game, seat).starting_skill:
        game.enqueue(gang_scope(seat), DrawSkill(seat, kind))


class DrawSkill(Step, frozen=True):
    """A skill that is paid for. The app draws it if it has the deck, and otherwise asks for its name."""

    seat: int
    kind: str

    def undrawn(self, game: Game) -> list[str]:
        known = game.gang(self.seat).skills
        deck = game.book.skill_classes[self.kind].deck
        return [name for name in deck if Skill(self.kind, name) not in known]

    def ask(self, game: Game) -> Prompt | None:
        if self.undrawn(game):
            return None
        name = game.book.skill_classes[self.kind].name
        number = 1 + sum(skill.kind == self.kind for skill in game.gang(self.seat).skills)
        return EnterPrompt(
            seat=self.seat,
            title=f"Which {name} skill is it?",
            detail="Take a card from that deck, and type its name.",
            ruling="decks",
            default=f"{name} skill {number}",
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        learn(game, self.seat, self.kind, reply.text or game.pick(self.undrawn(game)))
        return None


def paid_for(game: Game, seat: int) -> list[str]:
    """The classes of the skills that are still to be drawn or named."""
    queue = game.peek(Queue, gang_scope(seat))
    return [step.kind for step in queue.steps if isinstance(step, DrawSkill)] if queue else []


class BuyRespect(Step, frozen=True):
    seat: int

    def ask(self, game: Game) -> Prompt | None:
        price, fame = quarters(game.book.figures.respect), money.balance(game, self.seat, FAME.id)
        if fame < price:
            return None
        return ChoosePrompt(
            seat=self.seat,
            title="Respect: buy a Respect skill?",
            detail=f"You have {FAME.show(fame)}.",
            options=(
                Option(RESPECT, "A Respect skill", price=FAME.show(price)),
                Option(DONE, "Keep the Fame"),
            ),
            default=DONE,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if reply.text != RESPECT:
            return None
        price = quarters(game.book.figures.respect)
        money.pay(game, self.seat, price, f"Respect: {game.name(self.seat)} buys a skill.", FAME.id)
        return [DrawSkill(self.seat, RESPECT), self]


class BuySkills(Step, frozen=True):
    seat: int

    def fee(self, game: Game, kind: str) -> int:
        """The Fame that the Adeptus asks for a class that is not the gang's own."""
        own = type_of(game, self.seat)
        return 0 if kind in (own.primary, *own.secondary) else quarters(game.book.figures.adeptus_fee)

    def require_allowed(self, game: Game, kind: str) -> None:
        money.afford(game, self.seat, quarters(game.book.figures.skill), "A skill", EXPERIENCE.id)
        known = [standing(game, self.seat, skill.kind) for skill in game.gang(self.seat).skills]
        if standing(game, self.seat, kind) == "secondary" and known.count("secondary") >= known.count(
            "primary"
        ):
            raise Refused("Secondary skills may never outnumber primary ones.")
        money.afford(game, self.seat, self.fee(game, kind), "The Adeptus' teaching", FAME.id)

    def options(self, game: Game) -> Iterator[Option]:
        book, own = game.book, type_of(game, self.seat)
        kinds = [own.primary, *own.secondary]
        if territories.holds(game, self.seat, territories.ADEPTUS):
            others = (kind for kind in book.skill_classes if kind not in (*kinds, RESPECT))
            kinds += [kind for kind in others if not refusal(self.require_allowed, game, kind)]
        for kind in kinds:
            fee = self.fee(game, kind)
            prices = [EXPERIENCE.show(quarters(book.figures.skill)), *([FAME.show(fee)] if fee else [])]
            yield Option(
                kind,
                book.skill_classes[kind].name,
                "Secondary, from the Adeptus" if fee else standing(game, self.seat, kind).capitalize(),
                words.listing(prices),
                refusal(self.require_allowed, game, kind),
            )

    def ask(self, game: Game) -> Prompt | None:
        if not worth_asking(options := list(self.options(game))):
            return None
        return ChoosePrompt(
            seat=self.seat,
            title="Skills: buy one?",
            detail=f"You have {EXPERIENCE.show(money.balance(game, self.seat, EXPERIENCE.id))}.",
            options=(*options, Option(DONE, "Keep the Experience")),
            default=DONE,
        )

    def resolve(self, game: Game, reply: Reply) -> Steps:
        if reply.text in ("", DONE):
            return None
        name, price = game.name(self.seat), quarters(game.book.figures.skill)
        if fee := self.fee(game, reply.text):
            money.pay(game, self.seat, fee, f"{name} pays the Adeptus for its teaching.", FAME.id)
        money.pay(game, self.seat, price, f"Skills: {name} buys a skill.", EXPERIENCE.id)
        return [DrawSkill(self.seat, reply.text), self]
