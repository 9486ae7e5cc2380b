"""Who plays whom. Pure: players in, pairs out."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

BYE = 0  # the opponent of the odd player out
TIER = 10**15  # each aim outweighs all of the next, summed over any field


class Player(NamedTuple):
    """`met` has a seat once for each meeting, and BYE for each bye. `camp` is whom it should not meet."""

    seat: int
    points: int = 0
    met: tuple[int, ...] = ()
    camp: str = ""


Pair = tuple[int, int]


def swiss(players: Sequence[Player]) -> list[Pair]:
    """The best pairs for players given best first. A bye is the last pair, with BYE second."""
    return cheapest([player.seat for player in players], _costs(players))


def cheapest(seats: list[int], costs: Mapping[Pair, int]) -> list[Pair]:
    """`costs` has each pair in the order of `seats`, and each seat with BYE."""
    import networkx  # type: ignore[import-untyped]  # slow to import, and needed once a round

    seats, graph = _even(seats), networkx.Graph()
    graph.add_weighted_edges_from((*pair, TIER**6 - costs[pair]) for pair in combinations(seats, 2))
    return _in_order(seats, list(networkx.max_weight_matching(graph, maxcardinality=True)))


def round_robin(players: Sequence[Player], absent: Sequence[Player] = ()) -> list[Pair]:
    """A round of the fixed schedule; or, if comings and goings have spoilt that, the fewest rematches.

    Taking the best pairs round by round can leave a last round that cannot be paired. A schedule cannot,
    so the `absent` keep their places in it, and those who were to meet them meet each other or have the bye.
    """
    players = [player._replace(points=0) for player in sorted(players)]
    here = {player.seat: player for player in players}
    seats, costs, free = _even(list(here)), _costs(players), swiss(players)
    meetings = {(one, other): here[one].met.count(other) for one, other in combinations(here, 2)}
    cycle = min(meetings.values(), default=0)
    owed = {pair for pair, times in meetings.items() if times == cycle}

    def cost(pairs: list[Pair]) -> int:
        return sum(costs[pair] for pair in pairs)

    def filled(scheduled: list[Pair]) -> list[Pair]:
        kept = [pair for pair in scheduled if (min(pair), max(pair)) in owed]
        paired = {seat for pair in kept for seat in pair}
        return _in_order(seats, kept + swiss([player for player in players if player.seat not in paired]))

    keeping_places = [
        player.seat
        for player in absent
        if any(player.met.count(other) > cycle for other in (BYE, *player.met))
    ]
    rounds = [
        [(min(pair), max(pair)) for pair in pairs]
        for pairs in _circle(_even(sorted([*here, *keeping_places])))
    ]
    most = max((len(owed.intersection(pairs)) for pairs in rounds), default=0)
    fullest = [pairs for pairs in rounds if len(owed.intersection(pairs)) == most]
    scheduled = min(map(filled, fullest), key=cost, default=free)
    return scheduled if cost(scheduled) // TIER**3 == cost(free) // TIER**3 else free


def _even(seats: list[int]) -> list[int]:
    return [*seats, BYE] if len(seats) % 2 else seats


def _in_order(seats: list[int], pairs: list[Pair]) -> list[Pair]:
    facing = [(a, b) if seats.index(a) < seats.index(b) else (b, a) for a, b in pairs]
    return sorted(facing, key=lambda pair: (BYE in pair, seats.index(pair[0])))


def _costs(players: Sequence[Player]) -> dict[Pair, int]:
    """From worst to least: a second bye, a rematch, one camp on both sides, a gap in points, or in places."""
    costs = {}
    for (high, one), (low, other) in combinations(enumerate(players), 2):
        same_camp = bool(one.camp) and one.camp == other.camp
        gap = (one.points - other.points) ** 2
        costs[one.seat, other.seat] = tiers(0, one.met.count(other.seat) ** 2, same_camp, gap, low - high)
    fewest = min((player.points for player in players), default=0)
    for place, player in enumerate(players):
        lead = len(players) * (player.points - fewest) ** 2
        costs[player.seat, BYE] = tiers(player.met.count(BYE), 0, 0, lead, 2 * (len(players) - place))
    return costs


def tiers(*figures: int) -> int:
    return sum(figure * TIER**power for power, figure in enumerate(reversed(figures)))


def _circle(seats: list[int]) -> Iterator[list[Pair]]:
    """One seat stays put while the others move round it, so that each pair comes up exactly once."""
    for shift in range(1, len(seats)):
        ring = [seats[0], *seats[shift:], *seats[1:shift]]
        yield [(ring[place], ring[-1 - place]) for place in range(len(ring) // 2)]
