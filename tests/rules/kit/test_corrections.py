"""What must hold of every correction in every game, given at random among bots."""

from itertools import islice
from random import Random

import pytest

from rules.core.errors import Refused
from rules.core.records import Seat
from rules.engine import invariants, run
from rules.engine.parsing import parse_command
from rules.games.registry import IDS
from rules.simulation import Simulation
from tests.rules.monkey import filled_in
from tests.rules.table import Table

PLACES = ("gang-corrections", "fighter-corrections")


def correct_at_random(ruleset_id, seed, tries):
    """Gives the commands that were accepted."""
    table, chance, accepted = Table(ruleset_id, seed), Random(seed), []
    bots = Simulation(table, seed)
    bots.seat_bots(3)
    for _ in range(tries):
        if not list(islice(bots.moves(), 5)):
            break
        seat = chance.choice(table.look().scan(Seat)).key
        found = run.offers(table.look(), seat, organizer=True, places=PLACES)
        offers = [offer for offer in found if not offer.refusal]
        for offer in offers:
            assert offer.detail or all(each.detail or each.refusal for each in offer.fields[0].options)
        offers = list({offer.command: offer for offer in chance.sample(offers, len(offers))}.values())
        if not offers:
            continue
        offer = chance.choice([each for each in offers if each.command == "restore-fighter"] * 3 + offers)
        try:
            table.play(parse_command(table.ruleset, filled_in(offer, chance, boldness=0.5)), seat)
        except Refused:
            assert offer.command != "restore-fighter", "its offer should have said so"
        else:
            accepted.append(offer.command)
        assert [*invariants.of_state(table.look()), *bots.violations] == []
    return accepted


@pytest.mark.parametrize("ruleset_id", IDS)
def test_each_says_what_it_does_and_leaves_a_state_that_the_rules_allow(ruleset_id):
    assert len(correct_at_random(ruleset_id, 1, 60)) > 3
