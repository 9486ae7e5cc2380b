"""Taking over a campaign that was begun on paper. Until play is taken up, nothing is paid for or rolled.

Each ruleset's `takeover` module fills these in, and adds what only it has.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, TypeVar

from rules.core import words
from rules.core.currency import Currency
from rules.core.errors import Refused
from rules.core.offers import Field, Group, Offer, Option, refusal
from rules.core.prompts import Reply
from rules.core.records import MUSTER, PAPER, Fighter, Gang, Modifier, Queue, Seat
from rules.core.values import replace
from rules.engine.game import AnyGame, Game
from rules.engine.inputs import Command, Step, Steps, Who
from rules.kit import gear, money, roster
from rules.kit.house_rules.base import Named

LAST_TURN = MOST_BATTLES = 999
RESULTS = ("won", "drawn", "lost")

F = TypeVar("F", bound=Fighter)
T = TypeVar("T")


def within(value: int, low: int, high: int, what: str, field: str) -> int:
    if not low <= value <= high:
        raise Refused(f"{what} runs from {low:,} to {high:,}.", field=field)
    return value


def count_field(name: str, label: str, high: int, value: int | None = 0, low: int = 0) -> Field:
    return Field(name, label, "number", value=value, low=low, high=high, optional=True)


def record_fields(*names: str) -> tuple[Field, ...]:
    """For counts such as battles and kills, which `record` reads back."""
    return tuple(count_field(name, name.capitalize(), MOST_BATTLES) for name in names)


def record(command: Command, *names: str, what: str = "A count", high: int = MOST_BATTLES) -> dict[str, int]:
    return {name: within(getattr(command, name), 0, high, what, name) for name in names}


def options(entries: Iterable[Named]) -> tuple[Option, ...]:
    return tuple(Option(each.id, each.name) for each in entries)


def picked(entries: Mapping[str, T], key: str, plural: str, field: str) -> T:
    if key not in entries:
        raise Refused(f"Pick one of the {plural} that are listed.", field=field)
    return entries[key]


def modify(game: Game, fighter: F, modifier: Modifier) -> F:
    modifier = replace(modifier, key=game.next_key(fighter.seat), source="From paper")
    return game.put(replace(fighter, modifiers=(*fighter.modifiers, modifier)))


def gangs(game: Game) -> list[Gang]:
    return [gang for gang in game.gangs() if gang.status != "retired"]


def gang_options(game: Game) -> tuple[Option, ...]:
    return tuple(Option(str(gang.seat), gang.name) for gang in gangs(game))


def require_not_entering(game: Game) -> None:
    if game.state.phase == PAPER:
        gang = game.ruleset.words["gang"]
        raise Refused(f"An organizer is entering each {gang} from paper. New ones can join after that.")


class AwaitPlay(Step, frozen=True):
    """Holds back the steps after it until play is taken up. `fighting` are the sides of a battle."""

    what: str
    fighting: tuple[int, ...] = ()

    def waits_for(self, game: Game) -> str:
        return self.what if game.state.phase == PAPER else ""

    def resolve(self, game: Game, reply: Reply) -> Steps:
        return None


class StartFromPaper(Command, frozen=True):
    label = "Start from paper"
    place = "paper"
    who = "organizer"

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        if game.state.phase != MUSTER:
            raise Refused("The campaign has started.", code="stale")
        if gangs(game):
            gang = game.ruleset.words["gang"]
            raise Refused(
                f"It has to come before anybody founds their {gang}. Undo that first, from the log."
            )

    def apply(self, game: AnyGame, seat: int) -> None:
        game.reads.update(place.scope for place in game.scan(Seat))
        game.put(replace(game.state, phase=PAPER))
        game.say("The campaign was begun on paper, and an organizer is entering it.")


class PaperCommand(Command, frozen=True):
    place = "paper"
    who: ClassVar[Who] = "organizer"

    @classmethod
    def ready(cls, game: AnyGame, seat: int) -> None:
        if game.state.phase != PAPER:
            raise Refused("That is only for a campaign that is being entered from paper.", code="stale")


class GangCommand(PaperCommand, frozen=True):
    place = "paper-gang"
    who = "corrector"

    @classmethod
    def ready(cls, game: AnyGame, seat: int) -> None:
        super().ready(game, seat)
        if game.gang(seat).status != "active":
            raise Refused("Only a gang that was entered from paper takes more entries.")


class EnterGang(GangCommand, frozen=True, kw_only=True):
    """`funds` are by currency."""

    label = "Enter it"
    keeps_record: ClassVar[bool] = True  # of battles won, drawn and lost

    name: str
    faction: str = ""
    funds: dict[str, int | str] = {}
    won: int = 0
    drawn: int = 0
    lost: int = 0

    @classmethod
    def ready(cls, game: Game, seat: int) -> None:
        PaperCommand.ready(game, seat)
        if game.seat(seat).presence == "left" or any(gang.seat == seat for gang in gangs(game)):
            raise Refused("This seat is not free.", code="stale")

    @classmethod
    def purses(cls, game: AnyGame) -> tuple[Currency, ...]:
        return game.ruleset.currencies

    @classmethod
    def own_fields(cls, game: AnyGame) -> tuple[Field, ...]:
        return ()

    @classmethod
    def offers(cls, game: AnyGame, seat: int) -> Iterator[Offer]:
        purses = (Field(f"funds.{each.id}", each.name, "text", value="0") for each in cls.purses(game))
        yield cls.offer(
            label=f"Enter the {game.ruleset.words['gang']}",
            fields=(Field("name", "Name", "text"), *cls.own_fields(game), *purses),
            groups=(Group("Its record", fields=record_fields(*RESULTS)),) * cls.keeps_record,
        )

    def founding(self, game: AnyGame) -> dict[str, Any]:
        """The fields of the new `Gang`, or a refusal."""
        raise NotImplementedError

    def apply(self, game: AnyGame, seat: int) -> None:
        results = record(self, *RESULTS, what="A record", high=MOST_BATTLES * self.keeps_record)
        gang = roster.found_gang(
            game, seat, self.name, **{"status": "active", **results, **self.founding(game)}
        )
        game.say(f"{gang.name} is entered from paper.", seat)
        purses = {each.id: each for each in self.purses(game)}
        for key, given in sorted(self.funds.items()):
            if key not in purses or (amount := purses[key].read(str(given), f"funds.{key}")) < 0:
                raise Refused("Enter what it has, which cannot be less than nothing.", field=f"funds.{key}")
            if amount:
                money.earn(game, seat, amount, f"{gang.name} has {purses[key].show(amount)}.", key)


class EnterFactionGang(EnterGang, frozen=True, kw_only=True):
    faction_noun: ClassVar[str] = "faction"

    @classmethod
    def factions(cls, game: AnyGame) -> Mapping[str, Named]:
        raise NotImplementedError

    @classmethod
    def own_fields(cls, game: AnyGame) -> tuple[Field, ...]:
        return (
            Field("faction", cls.faction_noun.capitalize(), "choice", options(cls.factions(game).values())),
        )

    def founding(self, game: AnyGame) -> dict[str, Any]:
        return {"faction": picked(self.factions(game), self.faction, f"{self.faction_noun}s", "faction").id}


class StrikeOff(GangCommand, frozen=True):
    """For a slip: the fighter and what it carries were never there."""

    label = "Strike off"
    place = "paper-fighter"

    fighter: int

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        return (cls.offer(fixed={"fighter": each.key}) for each in roster.active(game, seat, Fighter))

    def apply(self, game: AnyGame, seat: int) -> None:
        fighter = roster.find_active(game, seat, self.fighter, Fighter)
        for item in gear.items(game, seat):
            if fighter.key in (item.holder, item.issued_to):
                game.delete(item)
        if (gang := game.gang(seat)).leader == fighter.key:
            game.put(replace(gang, leader=None))
        game.delete(fighter)
        game.say(f"{fighter.name} is struck off.", seat)


class EnterPrisoner(GangCommand, frozen=True):
    """One of this gang's fighters, who is held by the gang in the seat `captor`."""

    label = "Enter a prisoner"
    explained: ClassVar[str] = ""

    fighter: int
    captor: int

    @classmethod
    def candidates(cls, game: AnyGame, seat: int) -> list[Fighter]:
        return roster.active(game, seat, Fighter)

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        own = tuple(Option(str(each.key), each.name) for each in cls.candidates(game, seat))
        rivals = tuple(each for each in gang_options(game) if each.value != str(seat))
        if own and rivals:
            fields = (Field("fighter", "Who?", "choice", own), Field("captor", "Held by", "choice", rivals))
            yield cls.offer(detail=cls.explained, fields=fields)

    def check(self, game: Game, seat: int) -> None:
        if self.fighter not in (each.key for each in self.candidates(game, seat)):
            raise Refused("Pick one of those who are listed.", field="fighter")
        if self.captor == seat or self.captor not in (gang.seat for gang in gangs(game)):
            raise Refused("Pick a rival that has been entered.", field="captor")


class BattleEntry(PaperCommand, frozen=True):
    """A battle that was agreed on paper and has yet to be fought. It is set once play is taken up."""

    place = "paper-battle"

    @property
    def sides(self) -> tuple[int, ...]:
        raise NotImplementedError

    @classmethod
    def entered(cls, game: AnyGame) -> list[tuple[int, ...]]:
        held = (step for queue in game.scan(Queue) for step in queue.steps if isinstance(step, AwaitPlay))
        return [step.fighting for step in held if step.fighting]

    @classmethod
    def own_fields(cls, game: AnyGame) -> tuple[Field, ...]:
        raise NotImplementedError

    @staticmethod
    def versus(game: Game, sides: tuple[int, ...]) -> str:
        return " v ".join(map(game.name, sides))

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        if len(gangs(game)) > 1:
            so_far = "; ".join(cls.versus(game, sides) for sides in cls.entered(game))
            yield cls.offer(
                label=f"Enter an unplayed {game.ruleset.words['battle']}",
                detail=so_far and f"Entered so far: {so_far}.",
                fields=cls.own_fields(game),
            )

    def check(self, game: AnyGame, seat: int) -> None:
        sides = set(self.sides)
        if not 1 < len(sides) == len(self.sides) or sides - {gang.seat for gang in gangs(game)}:
            raise Refused("Pick different sides, from those that have been entered.")
        for side in self.sides:
            game.seat(side)  # so that undoing its entry undoes this too
            if any(side in earlier for earlier in self.entered(game)):
                raise Refused(f"{game.name(side)} has an unplayed {game.ruleset.words['battle']} already.")

    def announce(self, game: Game) -> str:
        game.say(text := f"{self.versus(game, self.sides)} is still to be played.")
        return text

    def set_up_later(self, game: Game, step: Step) -> None:
        game.enqueue(f"paper:{self.sides[0]}", AwaitPlay(self.announce(game), self.sides), step)


class TakeUpPlay(PaperCommand, frozen=True):
    """`turn` is the next to be played."""

    label = "Take up play"
    place = "paper-done"
    fewest: ClassVar[int] = 2

    turn: int = 1

    @classmethod
    def problems(cls, game: AnyGame, gang: Gang) -> Iterator[str]:
        return iter(())

    @classmethod
    def require_whole(cls, game: AnyGame) -> None:
        if len(gangs(game)) < cls.fewest:
            raise Refused(f"Enter {cls.fewest} or more first.")
        game.fetch(Fighter)
        if problems := [
            f"{gang.name} {problem}." for gang in gangs(game) for problem in cls.problems(game, gang)
        ]:
            raise Refused(" ".join(problems))

    @classmethod
    def span(cls, game: AnyGame) -> tuple[int, int]:
        return 1, LAST_TURN

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        first, last = cls.span(game)
        turn = game.ruleset.words["turn"]
        yield cls.offer(
            detail=f"{words.listing(gang.name for gang in gangs(game))} go on from the start of this {turn}.",
            refusal=refusal(cls.require_whole, game),
            fields=(
                Field("turn", f"The next {turn} to be played", "number", value=first, low=first, high=last),
            ),
        )

    def check(self, game: Game, seat: int) -> None:
        self.require_whole(game)
        within(self.turn, *self.span(game), f"The {game.ruleset.words['turn']}", "turn")

    def apply(self, game: Game, seat: int) -> None:
        game.reads.update(gang.scope for gang in gangs(game))
        game.say("Play is taken up from paper.")
        game.put(replace(game.state, turn=self.turn - 1))
        self.open_next(game)

    def open_next(self, game: AnyGame) -> None:
        raise NotImplementedError
