from rules.games.apocalypse_z import (
    army_lists,
    bot,
    cards,
    house_rules,
    reference,
    report,
    scenarios,
    stats,
    takeover,
    units,
)
from rules.games.apocalypse_z.book import book
from rules.games.apocalypse_z.records import Battle, State, Unit
from rules.games.apocalypse_z.rostering import Armies
from rules.games.apocalypse_z.tabletop.tracking import OutbreakTracker
from rules.kit.freeform.veterans import rehiring
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.sharing import LoadHouseRules
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.league import records as league
from rules.kit.league.game import League
from rules.kit.league.lists import ListForm
from rules.kit.league.ruleset import COMMON, PARTS, LeagueRuleset
from rules.kit.league.takeover import EnterBattle, EnterGang, TakeUpPlay
from rules.kit.rosters.entering import EnterRoster
from rules.kit.tabletop.tracker import Tabletop
from rules.kit.takeover import StartFromPaper

LEAGUE = League(
    faction_field=army_lists.faction_field,
    faction=army_lists.faction,
    terms=scenarios.terms,
    problems=army_lists.problems,
    card=cards.card,
    redrafted=units.repriced,
    camp=scenarios.camp_of,
    set_battle=scenarios.set_battle,
    bot_list=bot.write_list,
    bot_battle=lambda game, battle, seat, chance: bot.made_up_report(game, battle, chance),
)

RULESET = LeagueRuleset(
    id="apocalypse-z",
    name="Apocalypse-Z",
    summary="A league of zombie hordes against the last human armies, with a fresh list each round.",
    credit="Apocalypse-Z, by Kermit Bierut and Jason Hyland, Exploding Goat Games, 2008",
    words={"gang": "army", "fighter": "unit", "turn": "round", "battle": "battle"},
    records=(State, league.Seat, league.Gang, Unit, Battle),
    inputs=(
        *COMMON,
        *(units, scenarios, report, EnterRoster),
        *(SetHousePrice, WithdrawHouseRule, SetHouseRow, LoadHouseRules, house_rules),
        *(EnterBattle, EnterGang, TakeUpPlay, StartFromPaper, takeover),
    ),
    parts=(
        LEAGUE,
        *PARTS,
        rehiring(LEAGUE.redrafted),
        Tabletop(OutbreakTracker),
        house_rules.ApocalypseZHouse(),
        ListForm(stats.HEADINGS, units=True),
        Armies(),
    ),
    book=book(),
    rulings=book().rulings,
    charts_in=lambda book: [book.charts.outbreak, book.charts.resources],
    catalogue_of=reference.catalogue,
    chapters_of=reference.chapters,
    sheet=cards.sheet,
    reminders=cards.reminders,
)
