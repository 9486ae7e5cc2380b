"""A tap as a phone sends it and as it is kept, and which of a battle's taps count."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.dice import Roll
from rules.core.records import Record
from rules.core.values import Value
from rules.kit.tabletop.rolls import HouseRows

# The controls that every tracker has. The value of the last two is the id of another tap.
NEXT_TURN, TAKE_BACK, INSIST = "turn", "take-back", "insist"

Id = Annotated[str, Meta(pattern=r"\A[0-9A-Za-z_-]{8,40}\Z")]
Text = Annotated[str, Meta(max_length=200, pattern=r"\A[^\x00]*\Z")]
Small = Annotated[int, Meta(ge=0, le=999)]
Status = Literal["counted", "repeat", "clash", "refused"]


class Sent(Value, frozen=True, kw_only=True):
    """A tap on a control. Make up a random `id`: however often it is sent, it is taken once.

    `turn` and `seen` say what the sender was looking at: the turn, and the id of the latest tap ("" if there
    was none). Left out, they mean the tracker as it is now. `dice` were rolled on the table. `words` name
    the tap if its control has gone by the time it arrives. `device` is any id that tells one of a player's
    devices from another, so that what both of them tapped is not counted twice.
    """

    id: Id
    control: Text
    value: Text = ""
    answers: Annotated[dict[Text, Text], Meta(max_length=10)] = {}
    dice: Annotated[tuple[Small, ...], Meta(max_length=200)] | None = None
    turn: Small | None = None
    seen: Text | None = None
    words: Text = ""
    device: Text = ""


class Tap(Record, frozen=True, kw_only=True):
    """It never changes once made. It is a record only so that it passes through the gate for secrets."""

    kind = "tap"

    key: str
    seat: int
    device: str = ""
    control: str
    value: str = ""
    answers: dict[str, str] = {}
    turn: int = 0
    rolls: tuple[Roll, ...] = ()
    house_rows: HouseRows = {}
    said: str = ""  # what it did, worded as it was then
    status: Status = "counted"
    why: str = ""  # it was refused
    against: str = ""  # the other phone's tap that it repeats, or clashes with
    settles: str = ""  # the clashing tap that it stands in for
    secret: bool = False

    @property
    def sender(self) -> tuple[int, str]:
        return self.seat, self.device

    @property
    def keeper(self) -> int:
        return self.seat

    @property
    def hidden(self) -> bool:
        return self.secret


def withdrawn(taps: Sequence[Tap]) -> set[str]:
    """The ids of the taps that have been taken back, or settled after a clash."""
    taken_back = {tap.value for tap in taps if tap.control == TAKE_BACK and tap.status == "counted"}
    return taken_back | {tap.settles for tap in taps if tap.settles}


def counting(taps: Sequence[Tap]) -> list[Tap]:
    gone = withdrawn(taps)
    return [
        tap for tap in taps if tap.status == "counted" and tap.control != TAKE_BACK and tap.key not in gone
    ]
