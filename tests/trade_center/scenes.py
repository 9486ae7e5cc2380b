"""Two gangs that can go to town."""

from rules.games.wasteland.roster.presence import present
from rules.games.wasteland.roster.recruiting import FoundGang, Muster, Recruit
from rules.games.wasteland.trade import visits
from rules.games.wasteland.turn.sequence import StartCampaign
from rules.kit.features.strongholds import Strongholds
from rules.kit.turns import MoveOn
from tests.club import Club

SEATS = {"player": 1, "rival": 2}


def at_the_build_step():
    club = Club()
    for name, seat in SEATS.items():
        for command in (FoundGang(name, "swat"), Recruit("cadet", "<i>Ola</i>"), Recruit("cadet"), Muster()):
            club.bots.give(command, seat)
    for command in (StartCampaign(), MoveOn(), MoveOn()):
        club.bots.give(command)
    return club


def visit(club, seat, site):
    """A visit that has met no event."""
    return club.arrange(lambda game: visits.go_to_town(game, present(game, seat)[0], site)).key


def home(club, seat=1):
    return club.campaign.ruleset.part(Strongholds).bases(club.look(), seat)[0].block
