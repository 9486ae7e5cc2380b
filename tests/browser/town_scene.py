"""Run inside a server's own data folder: ten police who have a battle to report, against Raiders."""

from rules.core.values import replace
from rules.games.wasteland.map import orders
from rules.games.wasteland.map.orders import GiveOrder
from rules.games.wasteland.records import Block
from rules.games.wasteland.roster import statuses
from rules.games.wasteland.roster.presence import living
from rules.games.wasteland.roster.recruiting import FoundGang, Muster, Recruit
from rules.games.wasteland.turn.sequence import StartCampaign
from rules.kit.turns import MoveOn
from tests.browser.acting import PASSWORD
from tests.club import Club

POLICE = ("Ada", "Abe", "Amy", "Ash", "Ava", "Axel", "Anya", "Arlo", "Aziz", "Alba")
ADVANCING, SHOPPER = ("Ada", "Abe"), "Alba"


def leave_nothing_to_chance(game):
    """Two fighters are sure to advance and the rest not to. The shopper went to the Armory last turn."""
    for fighter in living(game, 1):
        fighter = game.put(replace(fighter, threshold=0 if fighter.name in ADVANCING else 12))
        if fighter.name == SHOPPER:
            statuses.give(game, replace(fighter, activity="armory"), "fortune-told", "the Bazaar")


def set_up():
    club = Club()
    for user in club.users.values():
        user.set_password(PASSWORD)
        user.save()
    give = club.bots.give
    give(FoundGang("Last Precinct", "swat"), 1)
    for number, name in enumerate(POLICE):
        give(Recruit("patrol-officer" if number < 4 else "cadet", name), 1)
    give(FoundGang("Rust Dogs", "raiders"), 2)
    give(Recruit("goose", "Bea"), 2)
    for seat in (1, 2):
        give(Muster(), seat)
    give(StartCampaign())
    give(MoveOn())
    club.arrange(leave_nothing_to_chance)
    game = club.look()
    target = orders.within_reach(game, 1)[0]
    club.arrange(
        lambda game: game.put(Block(key=target, type="residential", income=200, owner=2, base="outpost"))
    )
    give(GiveOrder("attack", target), 1)
    give(GiveOrder("pass"), 2)
