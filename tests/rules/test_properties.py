"""What must hold in every ruleset, over seeded campaigns that bots play."""

from itertools import islice
from random import Random

import msgspec
import pytest

from rules.core.dice import SecretDice
from rules.core.offers import refusal
from rules.core.records import Fighter, Seat
from rules.core.values import plain, replace
from rules.engine import run
from rules.engine.game import Game
from rules.engine.groups import grouped
from rules.engine.memory import Memory
from rules.engine.parsing import parse_command
from rules.engine.ruleset import portrait_from_sheet
from rules.engine.secrets import Censored, Viewer
from rules.games.registry import IDS, ruleset
from rules.simulation import MemoryTable, Simulation
from tests.rules.monkey import Monkey, every_field, filled_in, show_every_page

pytestmark = pytest.mark.parametrize("ruleset_id", IDS)


def reversed_keys(value):
    if isinstance(value, dict):
        return {key: reversed_keys(value[key]) for key in reversed(value)}
    return list(map(reversed_keys, value)) if isinstance(value, list) else value


class JumbledMemory:
    """Stores records as JSON, and gives back keys and rows in another order, as a database may."""

    def __init__(self, kinds):
        self.memory = Memory()
        self.kinds = kinds

    def keep(self, game):
        self.memory.save(
            change._replace(after=msgspec.convert(reversed_keys(plain(after)), self.kinds[after.kind]))
            if (after := change.after)
            else change
            for change in game.changes()
        )

    def load(self, kind, groups):
        found = self.memory.load(kind, groups).values()
        return grouped([record for group in found for record in group.records.values()][::-1])


def simulation(ruleset_id, seed, gangs=4, jumbled=False):
    table = MemoryTable(ruleset(ruleset_id), seed)
    if jumbled:
        table.memory = JumbledMemory(table.ruleset.kinds)
    bots = Simulation(table, seed)
    bots.seat_bots(gangs)
    return bots


@pytest.mark.parametrize(("seed", "gangs"), [(1, 2), (2, 5)])
def test_bots_fight_and_break_no_invariant(ruleset_id, seed, gangs):
    result = simulation(ruleset_id, seed, gangs).play_turns(6)

    assert result.violations == []  # a stuck turn is one
    assert result.battles > 0


def test_one_seed_gives_one_digest_however_records_are_stored(ruleset_id):
    result = simulation(ruleset_id, 3).play_turns(4)

    assert simulation(ruleset_id, 3, jumbled=True).play_turns(4) == result
    assert simulation(ruleset_id, 4).play_turns(1).digest != simulation(ruleset_id, 3).play_turns(1).digest


def test_a_portrait_shows_what_the_sheet_does(ruleset_id):
    bots = simulation(ruleset_id, 6)
    bots.play_turns(8)
    game = bots.table.look()
    # A portrait goes into a public summary, so it has no figure that is only for the owner.
    watched = Game(game.ruleset, Censored(game.source, Viewer())) if ruleset_id == "wasteland" else game

    assert game.gangs()
    for seat in (gang.seat for gang in game.gangs()):
        for keys in ((), {fighter.key for fighter in game.of(Fighter, seat)}):
            own, from_the_sheet = (
                game.ruleset.portrait(game, seat, keys),
                portrait_from_sheet(watched, seat, keys),
            )
            usual = {each.key: each for each in from_the_sheet.fighters}
            # A game may add marks of its own after the sheet's.
            cut = {replace(each, marks=each.marks[: len(usual[each.key].marks)]) for each in own.fighters}
            assert (own.figures, cut) == (from_the_sheet.figures, set(from_the_sheet.fighters))


def test_every_offer_without_a_refusal_can_be_built(ruleset_id):
    bots, chance, built = simulation(ruleset_id, 5), Random(5), set()
    table = bots.table
    for game in islice(bots.moves(), 0, 300, 7):
        seat = chance.choice(game.scan(Seat)).key
        offers = [offer for offer in show_every_page(table, seat) if not offer.refusal]
        for offer in {offer.command: offer for offer in chance.sample(offers, len(offers))}.values():
            if any(field.options and all(each.refusal for each in field.options) for field in offer.fields):
                continue
            command = parse_command(table.ruleset, filled_in(offer, chance))
            built.add(offer.command)
            if not every_field(offer):  # with nothing to fill in, there is nothing to get wrong
                trial = Game(table.ruleset, table.memory, SecretDice(b"trial"), table.tick + 1)
                assert refusal(run.run, trial, command, 0 if command.who == "organizer" else seat) == ""

    assert {"go-away", "drop-out", "end-campaign"} <= built


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey_is_only_ever_refused_and_cannot_stall_the_turn(ruleset_id, seed):
    monkey = Monkey(ruleset_id, seed)

    monkey.romp(80)
    monkey.finish_the_turn()

    monkey.check()
    assert len(monkey.accepted) > 5
