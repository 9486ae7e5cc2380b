"""The two things that rules are written as: commands that people give, and steps that wait in a queue."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Literal

from rules.core.offers import Offer
from rules.core.prompts import Prompt, Reply
from rules.core.values import Value, kebab
from rules.engine.game import AnyGame

Who = Literal["player", "organizer", "corrector", "system"]


class Command(Value, frozen=True, tag_field="command", tag=kebab):
    """Something that a person chooses to do.

    A "player" command is given for a seat, by its player or by an organizer. A "corrector" command is
    given for a seat by an organizer alone. "organizer" and "system" commands have no seat, and get 0.
    `place` tells pages where to offer it.
    """

    label: ClassVar[str] = ""
    place: ClassVar[str] = ""
    who: ClassVar[Who] = "player"
    undoable: ClassVar[bool] = True
    needs_a_seat: ClassVar[bool] = True  # or an organizer may give this "player" command for nobody
    after_the_end: ClassVar[bool] = False
    touches_every_prompt: ClassVar[bool] = False  # it changes what prompts only peek at, such as a name

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    def given_for(self, seat: int, *, organizer: bool) -> int:
        """The seat that it is given for, when its sender has or acts for `seat`."""
        return seat if self.who in ("player", "corrector") else 0

    @classmethod
    def ready(cls, game: AnyGame, seat: int) -> None:
        """Refuse if this is not the time for it, whatever its arguments."""

    @classmethod
    def needs_an_organizer(cls, game: AnyGame, seat: int) -> str:
        """Why a seat's own player may not give it now, though an organizer may give it for them."""
        return ""

    @classmethod
    def offers(cls, game: AnyGame, seat: int) -> Iterator[Offer]:
        """The ways to give it now: one offer, or one for each fighter, block or battle."""
        yield cls.offer()

    @classmethod
    def offer(cls, **details: Any) -> Offer:
        return Offer(**{"command": cls.tag(), "label": cls.label, "place": cls.place, **details})

    def check(self, game: AnyGame, seat: int) -> None:
        """Refuse these arguments, changing nothing."""

    def apply(self, game: AnyGame, seat: int) -> None:
        raise NotImplementedError

    def preview(self, game: AnyGame, seat: int) -> str:
        """What would follow from a long form as it is filled in so far."""
        return ""

    def unlisted_offers(self, game: AnyGame) -> Iterator[Offer]:
        """Any form for these very arguments that a page draws, though `offers` may not list it."""
        return iter(())


Steps = Iterable["Step"] | None


class Step(Value, frozen=True, tag_field="step", tag=kebab):
    """A small part of a long procedure. It holds keys, not records, since the state moves on as it waits."""

    secret: ClassVar[bool] = False  # whether its prompt would give away a secret of the seat that it asks

    def moot(self, game: AnyGame) -> bool:
        """Whether to drop it, as when a correction has removed its fighter."""
        return False

    def waits_for(self, game: AnyGame) -> str:
        """What another queue has to do first, in words, or ""."""
        return ""

    def ask(self, game: AnyGame) -> Prompt | None:
        """What to ask before resolving. It may be called at any time, and must change nothing."""
        return None

    def resolve(self, game: AnyGame, reply: Reply) -> Steps:
        """Do the step, and give any steps that come ahead of the rest of the queue."""
        raise NotImplementedError
