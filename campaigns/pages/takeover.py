"""Entering a campaign from paper: the whole of it, or with `?as=SEAT` one gang."""

from typing import Any

from campaigns import membership
from campaigns.access import Access
from campaigns.forms import WholeNumber, takes
from campaigns.models import Entry
from campaigns.pages.base import OrganizerPage, page_url
from campaigns.pages.extensions import panel
from campaigns.pages.map import Drawing
from rules.core.errors import Refused
from rules.core.records import MUSTER, PAPER, Seat
from rules.kit import turns
from rules.kit.seats import is_vacated


def is_on_offer(access: Access) -> bool:
    return access.organizer and access.game.state.phase in (MUSTER, PAPER)


class TakeoverPage(OrganizerPage):
    template_name = "takeover/takeover.html"

    def context(self) -> dict[str, Any]:
        access, game = self.access, self.access.game
        if game.state.phase != PAPER:
            return {
                "offers": [
                    each for each in access.offers("paper", seat=0) if each.command == "start-from-paper"
                ]
            }
        players = dict(access.campaign.members.values_list("seat__key", "user__username"))
        seats = [seat.key for seat in game.scan(Seat) if not is_vacated(seat)]
        return {
            "entering": True,
            "seats": [(seat, players.get(seat), self.summary(seat)) for seat in seats],
            "offers": [each for each in access.offers("paper", seat=0) if not each.refusal],
            "unplayed": access.offers("paper-battle", seat=0),
            "endings": access.offers("paper-done", seat=0),
            "drawing": Drawing.of(access, []),
            "standings": turns.standings(game),
            "onlooker": Access(access.campaign),
        }

    def summary(self, seat: int) -> object:
        game = self.access.game
        return game.peek_gang(seat) and game.ruleset.sheet(game, seat)

    def do_add_seat(self) -> str:
        if self.access.game.state.phase != PAPER:
            raise Refused("The campaign is not being entered from paper.", code="stale")
        seat = membership.add_seat(self.access.campaign, self.member, self.key)
        return page_url(self.access, "paper_gang", acting_for=seat.key)

    @takes(seat=WholeNumber())
    def do_remove_seat(self, seat: int | None) -> None:
        membership.remove_seat(self.access.campaign, seat or 0, self.member, self.key)

    def after(self, entry: Entry) -> str | None:
        return None if self.access.game.state.phase == PAPER else self.url("manage")


class TakeoverGangPage(OrganizerPage):
    template_name = "takeover/gang.html"

    def context(self) -> dict[str, Any]:
        access, game = self.access, self.access.game
        game.seat(access.seat)
        strikes = {each.fixed.get("fighter"): each for each in access.offers("paper-fighter")}
        return {
            "sheet": game.peek_gang(access.seat) and game.ruleset.sheet(game, access.seat),
            "offers": [each for each in access.offers("paper-gang") if not each.refusal],
            "strikes": strikes,
        }


@panel("dashboard")
@panel("now")
def while_entering(access: Access) -> tuple[str, dict[str, Any]] | None:
    entering = access.game.state.phase == PAPER
    at_the_start = is_on_offer(access) and not access.game.gangs()
    return ("takeover/panel.html", {"entering": entering}) if entering or at_the_start else None
