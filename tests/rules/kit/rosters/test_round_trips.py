"""Any roster that the builder allows comes through a copy, an entry, a link and a CSV as it was."""

from contextlib import suppress
from random import Random

import pytest

from rules.core.errors import Refused
from rules.games.registry import IDS, ruleset
from rules.kit.features.rosters import Roster, RosterLine, rostering
from rules.kit.rosters import cells, drafts, export
from rules.kit.rosters.drafts import SEAT, Workbench
from rules.kit.rosters.entering import EnterRoster
from rules.kit.seats import AddSeat
from tests.rules.kit.rosters.files import read
from tests.rules.monkey import filled_in
from tests.rules.table import Table

ROSTERS, CHANGES = 12, 30
AWKWARD = ("12 Gauge", "Axe, rusty", "4+ save", "A + B", '"Mad"', "x (2)", "=1+1", "Total", "-", "Ładny ×2")


def random_roster(ruleset_id, seed):
    chance, game = Random(seed), ruleset(ruleset_id)
    usual = Workbench(game).limit
    bench = Workbench.blank(game, usual and usual * chance.choice((1, 2)))
    for _ in range(CHANGES):
        offers = [each for each in bench.offers() if not each.refusal and each.command != "change-faction"]
        kind = chance.choice(sorted({offer.command for offer in offers}))
        given = filled_in(chance.choice([each for each in offers if each.command == kind]), chance, 0.3)
        if "line" in given:
            given["line"] |= {"cost": chance.randint(0, 60), "gear": chance.sample(AWKWARD, 3)}
        with suppress(Refused):
            bench.give(given)
    return bench


def as_shown(game, seat=SEAT):
    sheet = game.ruleset.sheet(game, seat)
    return rostering(game.ruleset).roster(game, seat), sheet.figures, sheet.problems


def in_words(game):
    roster, *sheet = as_shown(game)
    return cells.in_writing(roster), *sheet


def through_csv(bench):
    reading = read(export.as_csv(bench.game, SEAT), bench.ruleset.id)
    checked = drafts.check(bench.ruleset, reading)
    assert checked.faults == []
    return Workbench.of(bench.ruleset, checked.roster, drafts.read_limit(bench.ruleset, reading.limit))


@pytest.mark.parametrize("ruleset_id", IDS)
def test_random_rosters_come_back_the_same(ruleset_id):
    benches = [random_roster(ruleset_id, seed) for seed in range(ROSTERS)]
    benches = [bench for bench in benches if bench.game.peek_gang(SEAT) and bench.roster.lines]
    assert len(benches) > ROSTERS / 2

    for bench in benches:
        game, limit = bench.ruleset, bench.limit
        assert as_shown(Workbench.of(game, bench.roster, limit).game) == as_shown(bench.game)
        assert in_words(through_csv(bench).game) == in_words(bench.game)

        linked = bench.adapter.roster(bench.rivals_view(), SEAT)
        assert Workbench.of(game, linked, limit).roster == linked

        table = Table(ruleset_id)
        table.play(AddSeat())
        if limit:
            table.arrange(lambda campaign, bench=bench: bench.adapter.set_limit(campaign, SEAT, bench.limit))
        table.play(EnterRoster(bench.roster), SEAT)
        assert as_shown(table.look()) == as_shown(bench.game)


@pytest.mark.parametrize("written", ["12 Gauge Shotgun ×3", "3 12 Gauge Shotguns", "12 Gauge Shotgun (3)"])
def test_a_weapon_whose_name_starts_with_a_number_is_counted_right(written):
    squad = RosterLine(profile="Militia Squad", gear=written)
    bench = Workbench.of(ruleset("apocalypse-z"), Roster(name="Watch", lines=(squad,)), 2_000)

    again = through_csv(bench)

    assert (cells.written(again.roster.lines[0].gear), again.limit) == ("12 Gauge Shotgun ×3", 2_000)
