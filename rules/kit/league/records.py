"""What a league adds to the common records."""

from rules.core import records

LISTS, PAIRING, BATTLES = "lists", "pairing", "battles"


class State(records.State, frozen=True, kw_only=True):
    counts = (*records.State.counts, "unpaired", "from_paper")

    unpaired: tuple[int, ...] = ()  # the seats whose lists are locked, and that have no battle yet
    from_paper: tuple[tuple[int, int], ...] = ()  # pairings that stand for the next round to be locked


class Seat(records.Seat, frozen=True, kw_only=True):
    byes: tuple[int, ...] = ()  # the rounds in which it had one
    extra_points: int = 0  # given, or taken away, by an organizer


class Gang(records.Gang, frozen=True, kw_only=True):
    """One round's list: a draft, then handed in ("ready"), locked ("active"), and at last "retired"."""

    round: int = 1


class Battle(records.Battle, frozen=True, kw_only=True):
    lists: tuple[int, ...] = ()  # each side's gang, which a postponed battle keeps
    minor: bool = False  # a minor victory

    def list_of(self, seat: int) -> int:
        return self.lists[self.seats.index(seat)]
