"""Who fought in a battle and who felled whom, in the one shape that every game's report is read into."""

from typing import NamedTuple


class Who(NamedTuple):
    """A fighter of any gang."""

    seat: int
    key: int

    @classmethod
    def written(cls, ref: str) -> "Who":
        """From the "2-5" of a report."""
        seat, _, key = ref.partition("-")
        return cls(int(seat), int(key))


class Appearance(NamedTuple):
    """One fighter in one battle. `by` names a rival for each model that `fell`, as far as the report does."""

    who: Who
    fell: int = 0
    by: tuple[Who, ...] = ()
    how: str = ""  # what became of it, unless it was left standing
    monsters: int = 0  # that it killed, which are on nobody's roster
