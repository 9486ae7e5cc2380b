"""Leagues at the point where a test takes them up."""

import pytest

from rules.core.errors import Refused
from rules.games.apocalypse_z.report import ReportBattle as ReportEnding
from rules.games.apocalypse_z.scenarios import PickScenario
from rules.games.apocalypse_z.units import AddUnit
from rules.kit import battles, turns
from rules.kit.league.lists import FoundGang, Muster
from rules.kit.league.rounds import StartCampaign
from rules.kit.seats import AddSeat
from rules.kit.settings import ChangeSettings
from tests.rules.table import Table

NAMES = ("Ash", "Bolt", "Cinder", "Dross", "Ember", "Flint", "Grit")
ZOMBIES, ENCLAVE, MODERN = "zombie-hordes", "enclave", "modern-force"
CORE = {ZOMBIES: "zombie-horde", ENCLAVE: "militia-squad"}


def refused(match):
    return pytest.raises(Refused, match=match)


def settings(table, **switches):
    table.play(ChangeSettings(switches={key.replace("_", "-"): value for key, value in switches.items()}))


def entered(ruleset, *factions, **switches):
    table = Table(ruleset)
    for seat, faction in enumerate(factions, 1):
        table.play(AddSeat())
        table.play(FoundGang(NAMES[seat - 1], faction), seat)
    if switches:
        settings(table, **switches)
    return table


def hand_in(table, *seats):
    for seat in seats or [gang.seat for gang in table.look().gangs() if gang.status == "draft"]:
        table.play(Muster(), seat)


def started(*factions, scenario="breakthrough", **switches):
    """An Apocalypse-Z league in its first round, with one core unit in each army."""
    table = entered("apocalypse-z", *factions, **switches)
    if scenario != "resource-patrol":
        table.play(PickScenario(scenario))
    for seat, faction in enumerate(factions, 1):
        table.play(AddUnit(profile=CORE[faction]), seat)
    hand_in(table)
    table.play(StartCampaign())
    return table


def battle_of(table, seat):
    return battles.unsettled(table.look(), seat)[-1]


def pairs(table):
    return sorted(tuple(sorted(battle.seats)) for battle in battles.current(table.look()))


def agree_on(table, report):
    """One side reports and the other confirms. Gives the settled battle."""
    first, second = battles.find(table.look(), report.battle, battles.Battle).seats
    table.play(report, first)
    table.play(battles.ConfirmReport(report.battle), second)
    return battles.find(table.look(), report.battle, battles.Battle)


def win_breakthrough(table, seat):
    battle = battle_of(table, seat)
    agree_on(table, ReportEnding(battle.key, "through" if battle.playing("humans") == seat else "held"))


def standings(table):
    return [(row.rank, row.seat, *row.figures) for row in turns.standings(table.look())]


def sheet(table, seat=1):
    return table.ruleset.sheet(table.look(), seat)


def figures(found):
    return {figure.label: figure.value for figure in found}
