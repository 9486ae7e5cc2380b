from rules.games.punkapocalyptic import bot, cards, gangs, house_rules, reference, report, reveals, scenarios
from rules.games.punkapocalyptic.book import book, rulings
from rules.games.punkapocalyptic.records import Battle, Gang, Model, Seat
from rules.games.punkapocalyptic.rostering import Gangs
from rules.games.punkapocalyptic.tabletop.tracking import PunkTracker
from rules.kit.freeform.veterans import rehiring
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.sharing import LoadHouseRules
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.league import records as league
from rules.kit.league.game import League
from rules.kit.league.ruleset import COMMON, PARTS, LeagueRuleset
from rules.kit.league.takeover import EnterBattle, EnterGang, EnterResult, TakeUpPlay
from rules.kit.rosters.entering import EnterRoster
from rules.kit.tabletop.tracker import Tabletop
from rules.kit.takeover import StartFromPaper

LEAGUE = League(
    faction_field=gangs.faction_field,
    faction=gangs.faction,
    new_gang={"whole": True},
    terms=gangs.terms,
    problems=gangs.problems,
    card=cards.card,
    locked=reveals.lock,
    redrafted=reveals.hidden_again,
    set_battle=scenarios.set_battle,
    bot_list=bot.write_list,
    bot_battle=bot.fight,
)

RULESET = LeagueRuleset(
    id="punkapocalyptic",
    name="Punkapocalyptic",
    summary="A league for your own gangs, with secret bullets and objectives scored turn by turn.",
    credit="Punkapocalyptic: the Gaming Table, Terrain and Scenarios chapter, 2017",
    words={"gang": "gang", "fighter": "model", "turn": "round", "battle": "battle"},
    records=(league.State, Seat, Gang, Model, Battle),
    inputs=(
        *COMMON,
        *(gangs, reveals, scenarios, report, EnterRoster),
        *(WithdrawHouseRule, SetHouseRow, LoadHouseRules, house_rules),
        *(EnterBattle, EnterGang, EnterResult, TakeUpPlay, StartFromPaper),
    ),
    parts=(
        LEAGUE,
        *PARTS,
        rehiring(LEAGUE.redrafted, lambda model: gangs.total([model]), any_faction=True),
        Tabletop(PunkTracker),
        house_rules.PunkapocalypticHouse(),
        gangs.GangForm(gangs.STATS),
        Gangs(),
    ),
    book=book(),
    rulings=rulings(),
    charts_in=lambda book: [book.table],
    catalogue_of=reference.catalogue,
    chapters_of=reference.chapters,
    battle_ended=reveals.after_battle,
    sheet=cards.sheet,
    violations=reveals.violations,
)
