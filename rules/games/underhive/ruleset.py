from rules.core.display import Column
from rules.games.underhive import bot, invariants, takeover
from rules.games.underhive.battle import fights, report
from rules.games.underhive.battle.appearances import appearances
from rules.games.underhive.book import house_rules
from rules.games.underhive.book.contents import book
from rules.games.underhive.book.currencies import CREDITS, EXPERIENCE, FAME, POINTS
from rules.games.underhive.display import cards, reference
from rules.games.underhive.post_game import captives, promotion, sequence, upkeep, wounds
from rules.games.underhive.records import Battle, Block, Fighter, Gang, Item, Seat, State
from rules.games.underhive.roster import building, corrections, hired_guns, shop, skills, veterans
from rules.games.underhive.roster.mending import UnderhiveMender
from rules.games.underhive.roster.rostering import Gangs
from rules.games.underhive.tabletop.tracking import FightTracker
from rules.games.underhive.turn import bidding, deals, rounds, sequel, territories
from rules.games.uprising import rewards
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.house_rules.rows import SetHouseRow
from rules.kit.house_rules.sharing import LoadHouseRules
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.matches import MOST_SIDES, AcceptBattle, DeclineBattle, Matches, PlayAfterAll, StartBattle
from rules.kit.open_play import CloseRound
from rules.kit.rosters.entering import EnterRoster
from rules.kit.ruleset import COMMON, KitRuleset
from rules.kit.seasons import Inheritance
from rules.kit.tabletop.tracker import Tabletop
from rules.kit.takeover import AwaitPlay, StartFromPaper, StrikeOff
from rules.kit.tonight import StartTonight

RULESET = KitRuleset(
    id="underhive",
    name="Underhive",
    summary="Gangs fight for Fame, Credits and territory, until they can buy their way out of the hive.",
    credit="Sean Patten's Rules Crusade adaptation of hive gang warfare",
    features=frozenset({"territories"}),
    currencies=(CREDITS, FAME, EXPERIENCE, POINTS),
    words={"gang": "gang", "fighter": "member", "turn": "round", "battle": "fight", "stores": "stash"},
    records=(State, Seat, Gang, Fighter, Item, Block, Battle),
    inputs=(
        *COMMON,
        *(building, shop, hired_guns, deals, territories, fights, report),
        *(sequence, promotion, skills, captives, wounds, upkeep),
        *(bidding, rounds, sequel, corrections, rewards, EnterRoster),
        *(StartBattle, AcceptBattle, DeclineBattle, PlayAfterAll, StartTonight, CloseRound),
        *(SetHousePrice, WithdrawHouseRule, SetHouseRow, LoadHouseRules, house_rules),
        *(AwaitPlay, StartFromPaper, StrikeOff, takeover),
    ),
    parts=(
        Tabletop(FightTracker),
        Inheritance(sequel.heirs, sequel.CarryOver),
        veterans.REHIRING,
        house_rules.UnderhiveHouse(),
        UnderhiveMender(),
        Gangs(),
        Matches(
            require_time=fights.require_started,
            require_fit=fights.require_fit,
            arrange=fights.between_teams,
            most_teams=MOST_SIDES,
            make_way=rounds.make_way,
            round_closed=rounds.round_closed,
        ),
    ),
    book=book(),
    rulings=book().rulings,
    charts_in=lambda book: [book.wounded],
    catalogue_of=reference.catalogue,
    chapters_of=reference.chapters,
    task=rounds.task,
    organizers_tasks=rounds.organizers_tasks,
    phases=rounds.phases,
    due=rounds.due,
    advance=rounds.advance,
    hurry=rounds.hurry,
    withdraw=rounds.withdraw,
    battle_ended=sequence.begin,
    spoils=sequence.spoils_in_words,
    sheet=cards.sheet,
    portrait=cards.portrait,
    reminders=cards.reminders,
    holdings=cards.holdings,
    standing_columns=(
        Column("out", "Out Points"),
        Column("if-out", "If out now", plotted=True),
        Column("value", "Members' Fame", plotted=True),
        Column("territories", "Territories"),
        Column("skills", "Skills"),
    ),
    standings=cards.standings,
    board=cards.board,
    feats={"kills": "Kills", "fights": "Fights"},
    appearances=appearances,
    capture_told=sequence.CARRIED_OFF,
    bot=bot.choose,
    violations=invariants.violations,
)
