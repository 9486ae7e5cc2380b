"""What must hold for every scenario of every game, with rosters that bots built."""

import re
from random import Random

import pytest

from rules.core.records import Battle
from rules.core.values import replace
from rules.engine import run
from rules.engine.parsing import parse_command
from rules.game_files.editions import Edition
from rules.games.registry import IDS, ruleset
from rules.kit import battles
from rules.kit.tabletop.reporting import as_filled_in
from rules.kit.tabletop.scripts import OTHER, scripts
from rules.simulation import Simulation
from tests.rules.kit.tabletop.phones import Phones, any_tap
from tests.rules.table import Table

SCENARIOS = [
    *(("wasteland", each) for each in ruleset("wasteland").book.scenarios),
    *(("apocalypse-z", each) for each in ruleset("apocalypse-z").book.scenarios),
    *(("uprising", each) for each in ruleset("uprising").book.games),
    *(("punkapocalyptic", each) for each in ("toxic-effect", "attack", "splash")),
    ("underhive", "gang-fight"),
]


def test_every_game_and_every_described_scenario_has_a_script():
    in_python = [game for game in IDS if not ruleset(game).has(Edition)]
    written = {
        (game, each) for game in in_python for each in scripts(game.replace("-", "_")) if each != OTHER
    }

    assert written == set(SCENARIOS) - {("punkapocalyptic", "splash"), ("underhive", "gang-fight")}
    assert len(written) == 9 + 5 + 3 + 2


def phones_for(game, scenario):
    scene = Table(game)
    bots = Simulation(scene, 1)
    bots.seat_bots(2)
    battle = next(found[0] for state in bots.moves() if (found := battles.current(state, 1)))
    scene.drop_queues()
    scene.put(replace(battle, scenario=scenario, allied=game == "uprising"))
    return Phones(scene)


@pytest.mark.parametrize(("game", "scenario"), SCENARIOS)
def test_the_briefing_is_whole_and_any_taps_fill_in_the_report_form(game, scenario):
    phones, chance = phones_for(game, scenario), Random(scenario)
    for _ in range(30):
        seat, luck = chance.choice([1, 2]), chance.random()
        if luck < 0.1:
            phones.send("turn", by=seat)
        elif luck < 0.2 and phones.taps:
            phones.send(chance.choice(["take-back", "insist"]), chance.choice(phones.taps).key, by=seat)
        else:
            control = chance.choice(list(phones.controls(seat).values()))
            value, answers = any_tap(control, chance)
            phones.send(control.id, value, by=seat, answers=answers, seen=chance.choice(["", None]))

    briefing = phones.briefing()
    assert {"Sides", "Set-up", "Length", "Victory"} <= {section.title for section in briefing.sections}
    assert briefing.drawing.width >= 24
    assert (phones.view(1).scores, phones.view(1).result) == (phones.view(2).scores, phones.view(2).result)
    drafted = phones.scene.look()
    drafted.put(phones.table().tracker.drafted())
    [form] = run.offers(drafted, 1, organizer=False, places=["report"])
    if not re.search("say who won|Say how", phones.view().result):  # it cannot be scored until it is over
        battle = phones.end()
        phones.scene.play(parse_command(phones.scene.ruleset, as_filled_in(form)), 1)
        again = phones.scene.look().peek(Battle, battle.key, battle.key)
        assert (again.outcome, again.account) == (battle.outcome, battle.account)


@pytest.mark.parametrize("scenario", ["toxic-effect", "attack"])
def test_an_objective_has_one_name_in_the_briefing_the_tracker_and_the_report(scenario):
    phones = phones_for("punkapocalyptic", scenario)
    [form] = run.offers(phones.scene.look(), 1, organizer=False, places=["report"])
    reported = {option.label for field in form.groups[0].then for option in field.options}

    assert reported == {row.title for row in phones.view().panels[0].rows} == set(phones.notes("Markers"))
    assert sorted(name[:4] for name in reported)[:2] == ["A · ", "B · "]
