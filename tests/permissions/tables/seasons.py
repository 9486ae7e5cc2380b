from aftermath.seasons.models import Ballot
from tests.permissions.rows import EVERYONE, MEMBERS, NOBODY, ORGANIZERS, SIGN_IN, Row
from tests.permissions.tables.campaigns import spectator_link

BALLOT = 7


def with_a_ballot(club):
    Ballot.objects.get_or_create(pk=BALLOT, campaign=club.campaign, name="Best painted")
    return [club.campaign.pk]


def posting(action, statuses, **fields):
    return Row("awards", statuses, with_a_ballot, post={"_action": action, "ballot": BALLOT, **fields})


ROWS = [
    Row("sequel", MEMBERS),
    Row("sequel", MEMBERS, ruleset="underhive"),
    # The organizer gets as far as being told that this campaign has not ended, or that nobody has voted.
    Row("sequel", (SIGN_IN, 404, 403, 403, 422), post={"_action": "start", "name": "II"}),
    posting("close", (SIGN_IN, 404, 403, 403, 422)),
    posting("vote", (SIGN_IN, 404, 200, 422, 200), seat=1),
    posting("add", ORGANIZERS, name="Best terrain"),
    posting("remove", ORGANIZERS),
    Row("awards", MEMBERS, with_a_ballot),
    Row("hall_of_fame", MEMBERS),
    *(Row(route, EVERYONE, spectator_link) for route in ("watch_awards", "watch_hall_of_fame")),
    Row("watch_awards", (405,) * 5, spectator_link, post={"_action": "vote"}),
    Row("watch_awards", NOBODY, lambda club: [club.campaign.invite_token]),
]
