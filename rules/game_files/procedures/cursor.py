"""Where a procedure has got to, and what every word is handled with."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, TypeVar, cast

from rules.core.prompts import Prompt, Reply
from rules.core.values import Value, replace
from rules.game_files.band import Member, band_of, member_at
from rules.game_files.book import Game
from rules.game_files.format.effects import Asking, Word
from rules.game_files.records import Datum
from rules.game_files.scope import Focus, Scope

W = TypeVar("W", bound=Word)


class Stage(Value, frozen=True, omit_defaults=True):
    """How far a word that asks several questions has got."""

    name: str
    faces: tuple[int, ...] = ()
    spent: tuple[int, ...] = ()
    left: int = 0
    fighter: str = ""


class Frame(Value, frozen=True, omit_defaults=True):
    """A list of effects, of which the one `at` comes next. `bound` are variables that end with it."""

    block: str
    at: int = 0
    seat: int = 0  # if it is not the one whose procedure this is
    fighter: str = ""
    bound: dict[str, Datum] = {}
    cause: str = ""  # the row or option that it comes from
    for_the_living: bool = False  # it is not begun if its fighter has gone
    browsing: bool = False
    stage: Stage | None = None


class Cursor:
    def __init__(self, game: Game, seat: int, frames: Iterable[Frame], values: Mapping[str, Datum]) -> None:
        self.game = game
        self.seat = seat
        self.frames = list(frames)
        self.values = dict(values)
        self.bereaved: set[int] = set()  # the seats that have lost a fighter

    def effect(self) -> Word | None:
        """The next, once the frames that are over have been dropped."""
        while self.frames and self.game.gang(self.seat).status != "retired":
            frame = self.frames[-1]
            block = self.game.book.block(frame.block)
            if frame.at < len(block) and not (
                frame.for_the_living and not frame.at and self._has_gone(frame)
            ):
                return cast(Word, block[frame.at])
            self.frames.pop()
        return None

    def _has_gone(self, frame: Frame) -> bool:
        member = member_at(self.game, frame.fighter)
        return bool(frame.fighter) and not (member and member.fighter.alive)

    def advance(self) -> None:
        self.frames[-1] = replace(self.frames[-1], at=self.frames[-1].at + 1, stage=None)

    @property
    def place(self) -> str:
        steps = f"{self.frames[-1].block}/{self.frames[-1].at}".split("/")
        after_rows = {index + 1 for index, step in enumerate(steps) if step == "rows"}
        counted = (int(s) + 1 if s.isdecimal() and n not in after_rows else s for n, s in enumerate(steps))
        return ".".join(map(str, counted))


class Handler(Generic[W]):
    """For one effect, as the state is now. `do` gives the frames to go through next, in order."""

    def __init__(self, cursor: Cursor, effect: W) -> None:
        self.cursor = cursor
        self.effect = effect
        self.game = cursor.game
        self.frame = cursor.frames[-1]
        self.seat = self.frame.seat or cursor.seat
        self.member = member_at(self.game, self.frame.fighter)
        self.scope = self.fresh_scope()
        self._again: Frame | None = None

    def fresh_scope(self) -> Scope:
        values = {**self.cursor.values, **self.frame.bound}
        member = member_at(self.game, self.frame.fighter)
        scope = Scope(self.game, Focus(band_of(self.game, self.seat), member, None, values))
        thing = scope.thing(values["it"]) if "it" in values else None
        return Scope(self.game, scope.focus._replace(thing=thing)) if thing else scope

    def applies(self) -> bool:
        return bool(self.frame.stage) or self.scope.holds(self.effect.when)

    def ask(self) -> Prompt | None:
        return None

    def asks(self) -> bool:
        """A roll can tell without working out its odds."""
        return self.ask() is not None

    def do(self, reply: Reply) -> Iterable[Frame] | None:
        raise NotImplementedError

    def carry_out(self, reply: Reply) -> None:
        following = list(self.do(reply) or ())
        if self._again:
            self.cursor.frames[-1] = self._again
        else:
            self.cursor.advance()
        self.cursor.frames += reversed(following)

    def again(self, stage: Stage | None = None) -> None:
        """This effect comes next once more."""
        self._again = replace(self.frame, stage=stage)

    def inner(self, key: str, **changes: Any) -> Frame:
        """For one of the effect's own lists."""
        return self.elsewhere(f"{self.frame.block}/{self.frame.at}/{key}", **changes)

    def elsewhere(self, block: str, **changes: Any) -> Frame:
        return replace(
            self.frame, **{"block": block, "at": 0, "stage": None, "for_the_living": False, **changes}
        )

    def binding(self, **values: Datum) -> dict[str, Datum]:
        return {**self.frame.bound, **values}

    def set(self, variable: str, value: Datum) -> None:
        if variable:
            self.cursor.values[variable] = value

    @property
    def living(self) -> Member | None:
        return self.member if self.member and self.member.fighter.alive else None

    @cached_property
    def who(self) -> str:
        return self.member.fighter.name if self.member else self.game.name(self.seat)

    def title(self, usual: str) -> str:
        own = self.scope.text(self.effect.title) if isinstance(self.effect, Asking) else ""
        return own or (f"{self.who}: {usual}" if self.member else usual)

    def asking(self, usual: str, text: str = "", ruling: str = "", **instead: str) -> dict[str, Any]:
        """What every prompt has."""
        if isinstance(self.effect, Asking):
            text, ruling = self.scope.text(self.effect.text) or text, self.effect.ruling or ruling
        return {"seat": self.seat, "title": self.title(usual), "detail": text, "ruling": ruling, **instead}

    def say(self, text: str, **details: Any) -> None:
        self.game.say(text, self.seat, **details)


Handlers = Mapping[type[Word], type[Handler[Any]]]
