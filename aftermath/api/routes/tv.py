"""The view for the hall's TV, which is reached through the spectator link."""

from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, operation
from rules.core.values import Value


class TvSettings(Value, frozen=True):
    """While the TV shows the `join_code`, anyone with the spectator link can join."""

    join_code: bool


class Tv(CampaignEndpoint):
    @operation(who="organizer")
    def get(self) -> TvSettings:
        """Read whether the TV shows the join code"""
        return TvSettings(self.campaign.invite_on_tv)

    @operation(who="organizer", example={"join_code": False})
    def put(self, body: TvSettings) -> TvSettings:
        """Show or hide the join code on the TV

        Showing it needs the spectator link, and it goes off with that.
        """
        self.campaign.show_invite_on_tv(body.join_code)
        return TvSettings(self.campaign.invite_on_tv)


urlpatterns = [path("campaigns/<number:campaign>/tv/", Tv.as_view(), name="tv")]
