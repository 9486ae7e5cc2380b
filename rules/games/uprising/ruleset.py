from rules.core.currency import POINTS
from rules.core.display import Column
from rules.games.uprising import bot, campaign, forces, house_rules, reference, rewards, takeover
from rules.games.uprising.appearances import appearances
from rules.games.uprising.book import book
from rules.games.uprising.records import TALLIES, Battle, State
from rules.games.uprising.rostering import Forces
from rules.games.uprising.tabletop.tracking import UprisingTracker
from rules.kit.freeform import commands as freeform
from rules.kit.freeform.lines import Entry
from rules.kit.freeform.veterans import rehiring
from rules.kit.house_rules.prices import SetHousePrice
from rules.kit.house_rules.sharing import LoadHouseRules
from rules.kit.house_rules.withdrawing import WithdrawHouseRule
from rules.kit.one_table import StartTogether
from rules.kit.reference import catalogue
from rules.kit.rosters.entering import EnterRoster
from rules.kit.ruleset import COMMON, KitRuleset
from rules.kit.tabletop.tracker import Tabletop
from rules.kit.takeover import StartFromPaper

RULESET = KitRuleset(
    id="uprising",
    name="Mutant Uprising",
    summary="Three linked games in which every player is on one side, against mutants that the rules run.",
    credit="A three-game mutant story arc for the underhive's dice, by an author whom it does not name",
    currencies=(POINTS, *TALLIES),
    words={"gang": "force", "fighter": "model", "turn": "round", "battle": "game"},
    records=(State, Entry, Battle),
    inputs=(
        *COMMON,
        *(forces, freeform, campaign, rewards, EnterRoster, StartTogether),
        *(SetHousePrice, WithdrawHouseRule, LoadHouseRules, house_rules),
        *(StartFromPaper, takeover),
    ),
    parts=(
        rehiring(),
        Tabletop(UprisingTracker),
        house_rules.UprisingHouse(),
        forces.ForceForm(forces.STATS),
        Forces(),
        campaign.ONE_TABLE,
    ),
    book=book(),
    rulings=book().rulings,
    catalogue_of=lambda arc: catalogue() | reference.catalogue(arc),
    chapters_of=reference.chapters,
    task=campaign.task,
    phases=campaign.phases,
    due=campaign.due,
    advance=campaign.advance,
    hurry=campaign.EndTurn().apply,
    battle_ended=campaign.pay_rewards,
    sheet=forces.sheet,
    standing_columns=(
        Column("total", "Total", plotted=True),
        *(Column(each.id, each.name) for each in TALLIES),
    ),
    standings=forces.standings,
    appearances=appearances,
    bot=bot.choose,
)
