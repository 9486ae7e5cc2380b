from collections import Counter

from rules.games.registry import ruleset
from rules.simulation import MemoryTable, Simulation

SHOPS = ("armory", "black-market", "bazaar", "happy-place", "grub-pub", "leanores-lab")
USED = """
    build-room build-gate fortify torture send-fighters scavenge scavenge-the-field buy sell buy-from-merchant
    manufacture repair gamble rent-room hire-mercenary buy-slaves send-to-lab rescue clear ambush raid assault
"""


class Watched(Simulation):
    def __init__(self, seed, given):
        super().__init__(MemoryTable(ruleset("wasteland"), seed), seed)
        self.given = given

    def give(self, command, seat=0):
        self.given[getattr(command, "order", command.tag())] += 1
        super().give(command, seat)


def test_over_five_campaigns_bots_use_the_whole_book_and_break_nothing():
    given, rolled, designs = Counter(), set(), set()
    for seed in range(1, 6):
        simulation = Watched(seed, given)
        simulation.seat_bots(8)
        result = simulation.play_turns(40)
        assert (result.turns, result.violations) == (40, [])
        rolled.update(result.charts_rolled)
        designs.update(design for gang in simulation.table.look().gangs() for design in gang.designs)

    assert {f"events-{shop}" for shop in SHOPS} | {"hospital", "scavenge", "body-selling"} <= rolled
    assert set(USED.split()) <= set(given)
    assert designs
