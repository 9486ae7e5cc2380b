from rules.core.currency import POINTS
from rules.core.display import Column
from rules.games.wasteland import invariants
from rules.games.wasteland.battle import caches, extra, report, scenarios
from rules.games.wasteland.battle.appearances import appearances
from rules.games.wasteland.book import house_rules
from rules.games.wasteland.book.loading import book
from rules.games.wasteland.bots import player
from rules.games.wasteland.display import cards, floor_plans, reference, town
from rules.games.wasteland.map import bases, moves, orders, sites
from rules.games.wasteland.post_game import (
    advancement,
    aftermath,
    improvements,
    prisoners,
    scavenging,
    spoils,
    wounds,
)
from rules.games.wasteland.records import (
    Battle,
    Block,
    Contract,
    Fighter,
    Gang,
    Item,
    Room,
    Seat,
    State,
    Visit,
)
from rules.games.wasteland.roster import corrections, equipment, recruiting, retirement, spells, veterans
from rules.games.wasteland.roster.mending import WastelandMender
from rules.games.wasteland.roster.rostering import Gangs
from rules.games.wasteland.strongholds import building, laboratory, torture
from rules.games.wasteland.tabletop.tracking import WastelandTracker
from rules.games.wasteland.takeover import fighters, gangs, loose_ends
from rules.games.wasteland.trade import (
    addiction,
    armory,
    bazaar,
    black_market,
    duels,
    events,
    grub_pub,
    leanores_lab,
    mercenaries,
    merchant,
    shopping,
    visits,
)
from rules.games.wasteland.turn import activities, income, sequence
from rules.kit.features.strongholds import Strongholds
from rules.kit.features.town import TradeCenter
from rules.kit.founding import Unmuster
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.sharing import LoadHouseRules
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.matches import AcceptBattle, DeclineBattle, PlayAfterAll, StartBattle
from rules.kit.rosters.entering import EnterRoster
from rules.kit.ruleset import COMMON, KitRuleset
from rules.kit.tabletop.tracker import Tabletop
from rules.kit.takeover import AwaitPlay
from rules.kit.tonight import StartTonight

RULESET = KitRuleset(
    id="wasteland",
    name="Wasteland",
    summary="Gangs explore a ruined city block by block, build outposts and fight over them.",
    credit="The post-apocalyptic campaign for USX Modern Day Heroes, Silver Fox Productions, 2010",
    features=frozenset({"map", "strongholds", "trade-center"}),
    currencies=(POINTS,),
    records=(State, Seat, Gang, Fighter, Item, Block, Battle, Room, Visit, Contract),
    inputs=(
        *COMMON,
        *(recruiting, Unmuster, equipment, spells, bases, orders, moves, scenarios, report),
        *(spoils, wounds, prisoners, advancement, improvements, income, scavenging, caches, sites),
        *(activities, building, laboratory, torture),
        *(visits, events, shopping, armory, bazaar, black_market, mercenaries, grub_pub, leanores_lab),
        *(merchant, duels, addiction, retirement, sequence, corrections, EnterRoster),
        *(StartBattle, AcceptBattle, DeclineBattle, PlayAfterAll, StartTonight),
        *(SetHousePrice, WithdrawHouseRule, SetHouseRow, LoadHouseRules, house_rules),
        *(AwaitPlay, fighters, loose_ends, gangs),
    ),
    parts=(
        Tabletop(WastelandTracker),
        TradeCenter(town.town),
        Strongholds(floor_plans.bases, floor_plans.plan),
        house_rules.WastelandHouse(),
        WastelandMender(),
        Gangs(),
        extra.MATCHES,
        veterans.REHIRING,
    ),
    book=book(),
    rulings=book().rulings,
    charts_in=lambda book: book.charts().values(),
    catalogue_of=reference.catalogue,
    chapters_of=reference.chapters,
    task=sequence.task,
    phases=sequence.phases,
    due=sequence.due,
    advance=sequence.advance,
    hurry=sequence.hurry,
    withdraw=retirement.withdraw,
    battle_ended=aftermath.follow_up,
    spoils=spoils.in_words,
    sheet=cards.sheet,
    portrait=cards.portrait,
    reminders=cards.reminders,
    holdings=cards.holdings,
    standing_columns=(
        Column("blocks", "Blocks", plotted=True),
        Column("income", "Gross"),
        Column("value", "Gang value", plotted=True),
        Column("levels", "Levels"),
    ),
    standings=cards.standings,
    board=cards.board,
    feats={"level": "Level", "kills": "Kills", "battles": "Battles"},
    appearances=appearances,
    capture_told=prisoners.TAKEN,
    bot=player.choose,
    bot_aside=player.aside,
    violations=invariants.violations,
)
