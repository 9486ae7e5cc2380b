"""What the rules wait for. Four kinds of prompt serve every ruleset."""

from collections.abc import Iterable
from fractions import Fraction

from rules.core import words
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.offers import Option
from rules.core.values import Value


class Answer(Value, frozen=True, kw_only=True):
    """Only the part that suits the prompt is read. A roll with no `dice` is rolled by the app."""

    dice: tuple[int, ...] | None = None
    choice: str = ""
    shares: dict[str, int] = {}
    number: int | None = None
    text: str = ""


class Reply(Value, frozen=True):
    """An answer after checking. `number` is the total of a roll, or the number entered."""

    number: int = 0
    text: str = ""
    shares: dict[str, int] = {}
    faces: tuple[int, ...] = ()


class Stake(Value, frozen=True):
    """One outcome of a roll, with its exact chance as a fraction such as "5/36"."""

    span: str
    name: str
    chance: str


class Asking(Value, frozen=True, kw_only=True, tag_field="kind"):
    seat: int
    title: str
    detail: str = ""
    ruling: str = ""


class RollPrompt(Asking, frozen=True, kw_only=True, tag="roll"):
    dice: Dice
    stakes: tuple[Stake, ...] = ()

    def default_answer(self) -> Answer:
        return Answer()


class ChoosePrompt(Asking, frozen=True, kw_only=True, tag="choose"):
    options: tuple[Option, ...]
    default: str
    on_map: bool = False  # the options are blocks

    def default_answer(self) -> Answer:
        return Answer(choice=self.default)

    def check(self, answer: Answer) -> Reply:
        option = next((option for option in self.options if option.value == answer.choice), None)
        if option is None:
            raise Refused("Pick one of the options that are listed.", field="choice")
        if option.refusal:
            raise Refused(option.refusal, field="choice")
        return Reply(text=option.value)


class PickDiePrompt(ChoosePrompt, frozen=True, kw_only=True, tag="pick-die"):
    """A choice in which the first options are dice on the table, one for each of `faces`."""

    die: str
    faces: tuple[int, ...]

    @property
    def beside_the_dice(self) -> tuple[Option, ...]:
        return self.options[len(self.faces) :]


class AllocatePrompt(Asking, frozen=True, kw_only=True, tag="allocate"):
    options: tuple[Option, ...]
    total: int
    default: dict[str, int] = {}

    def default_answer(self) -> Answer:
        return Answer(shares=self.default)

    def check(self, answer: Answer) -> Reply:
        shares = {key: share for key, share in sorted(answer.shares.items()) if share}
        if shares.keys() - {option.value for option in self.options}:
            raise Refused("Share them out among the options that are listed.", field="shares")
        if any(share < 0 for share in shares.values()):
            raise Refused("A share cannot be less than 0.", field="shares")
        if (spent := sum(shares.values())) > self.total:
            raise Refused(f"That shares out {spent}, and there are only {self.total}.", field="shares")
        return Reply(shares=shares)


class EnterPrompt(Asking, frozen=True, kw_only=True, tag="enter"):
    """Asks for a number from `low` to `high` if the default is a number, and otherwise for text."""

    default: int | str
    low: int = 0
    high: int = 1_000_000

    @property
    def numeric(self) -> bool:
        return isinstance(self.default, int)

    def default_answer(self) -> Answer:
        return Answer(number=self.default) if isinstance(self.default, int) else Answer(text=self.default)

    def check(self, answer: Answer) -> Reply:
        if not self.numeric:
            return Reply(text=words.typed(answer.text, "text", "An answer"))
        if answer.number is None or not self.low <= answer.number <= self.high:
            raise Refused(f"Enter a whole number from {self.low:,} to {self.high:,}.", field="number")
        return Reply(number=answer.number)


Prompt = RollPrompt | ChoosePrompt | PickDiePrompt | AllocatePrompt | EnterPrompt


def stakes(outcomes: Iterable[tuple[str, str, Fraction]]) -> tuple[Stake, ...]:
    return tuple(Stake(span, name, str(chance)) for span, name, chance in outcomes if chance)
