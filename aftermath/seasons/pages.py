"""The awards, the hall of fame, and starting the next season."""

import re
from typing import Any

from django.contrib import messages
from django.http import Http404
from django.urls import reverse

from aftermath.dashboard.watching import Spectating
from aftermath.seasons import hall, voting
from aftermath.seasons.models import LONGEST_NAME, Ballot, PastSeason
from aftermath.seasons.starting import start_next_season
from campaigns.access import Access
from campaigns.forms import Text, WholeNumber, takes
from campaigns.pages.base import CampaignPage
from campaigns.pages.extensions import Drawn, panel
from rules.core.errors import Refused
from rules.core.records import ENDED, Battle, Veteran
from rules.kit import seasons, veterans

USUAL_VETERANS = 3
_BALLOT = WholeNumber("Pick an award.")


class AwardsPage(CampaignPage):
    template_name = "seasons/awards.html"

    def context(self) -> dict[str, Any]:
        access = self.access
        with (public := Access(access.campaign)).looking():
            awards = hall.Season(public).awards()
        final = bool(access.game.state.sequel or access.campaign.archived)
        may_change = access.organizer and not final
        return {
            "awards": awards,
            "ballots": [] if final else voting.open_ballots(access),
            "voters": access.campaign.members.filter(user__isnull=False).count,
            "may_change": may_change,
            "decided": Ballot.objects.filter(campaign=access.campaign.pk, tally__isnull=False)
            if may_change
            else (),
            "usual": voting.USUAL,
            "longest": LONGEST_NAME,
        }

    def act(self) -> Any:
        try:
            return super().act()
        except Http404:
            raise Refused("That award has been withdrawn.", code="stale") from None

    @takes(ballot=_BALLOT, seat=WholeNumber())
    def do_vote(self, ballot: int, seat: int | None) -> None:
        voting.vote(self.access, ballot, seat)

    @takes(name=Text())
    def do_add(self, name: str) -> None:
        messages.success(self.request, f"Members can now vote for {voting.add(self.access, name)}.")

    @takes(ballot=_BALLOT)
    def do_close(self, ballot: int) -> None:
        voting.close(self.access, ballot)
        messages.success(self.request, "The votes are counted. The winner is among the awards.")

    @takes(ballot=_BALLOT)
    def do_remove(self, ballot: int) -> None:
        voting.remove(self.access, ballot)


class HallPage(CampaignPage):
    template_name = "seasons/hall.html"

    def context(self) -> dict[str, Any]:
        return {"hall": hall.hall_of_fame(self.access)}


class WatchAwards(Spectating, AwardsPage):
    pass


class WatchHall(Spectating, HallPage):
    pass


def _suggested_name(access: Access) -> str:
    number = PastSeason.objects.filter(campaign=access.campaign.pk).count() + 2
    stem = re.sub(r",? season \d+$", "", access.campaign.name, flags=re.IGNORECASE)
    return f"{stem[:48]}, season {number}"


class NextSeasonPage(CampaignPage):
    template_name = "seasons/next.html"

    def context(self) -> dict[str, Any]:
        access, game = self.access, self.access.game
        return {
            "heirs": seasons.heirs(game),
            "inherits": game.ruleset.has(seasons.Inheritance),
            "following": hall.next_season(access),
            "name": _suggested_name(access),
            "veterans": game.state.most_veterans or USUAL_VETERANS,
            "most_veterans": veterans.MOST,
            "ballots": voting.open_ballots(access),
        }

    @takes(name=Text(), veterans=Text())
    def do_start(self, name: str, veterans: str) -> str:
        self.access.require_organizer()
        if (most := WholeNumber().to_python(veterans.strip() or "0")) is None:
            raise Refused("The number of veterans is a whole number.", field="veterans")
        following = start_next_season(self.member, name, most)
        messages.success(self.request, "The season is made, and everyone is in it.")
        return reverse("dashboard", args=[following.pk])


@panel("dashboard")
@panel("ended")
def at_the_end(access: Access) -> Drawn:
    if access.game.state.phase != ENDED:
        return None
    unvoted = [each for each in voting.open_ballots(access) if each.yours is None]
    return "seasons/at_the_end.html", {"unvoted": unvoted, "following": hall.next_season(access)}


@panel("before-founding")
def waiting_veterans(access: Access) -> Drawn:
    game = access.game
    waiting = game.scan(Veteran, access.seat) if game.state.most_veterans else ()
    if not waiting or any(access.seat in each.seats for each in game.everything(Battle)):
        return None
    [founding, *_] = access.offers("founding")
    kind = waiting[0].faction_name * any(each.name == "faction" and each.options for each in founding.fields)
    return "seasons/veterans.html", {"names": [each.fighter["name"] for each in waiting], "kind": kind}
