"""A club night: who is here, and the battles suggested for them."""

from django.http import Http404
from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, operation
from campaigns.access import Access
from rules.core.values import Value
from scenarios.tonight import attendance
from scenarios.tonight.attendance import Evening


class Presence(Value, frozen=True):
    seat: int
    here: bool = True


def _held(access: Access) -> Access:
    if not attendance.is_held(access):
        raise Http404(f"{access.campaign.ruleset.name} has no club night.")
    return access


class Tonight(CampaignEndpoint):
    @operation()
    def get(self) -> Evening:
        """Read who is here

        An organizer also gets the battles that are suggested for them.
        """
        return attendance.evening(_held(self.access))

    @operation(example={"seat": 1})
    def post(self, body: Presence) -> Evening:
        """Check a player in or out

        It lasts 12 hours. A player can do this for their own seat, and an organizer for any.
        """
        attendance.check_in(_held(self.access), body.seat, here=body.here)
        return attendance.evening(self.access)


urlpatterns = [path("campaigns/<number:campaign>/tonight/", Tonight.as_view(), name="tonight")]
