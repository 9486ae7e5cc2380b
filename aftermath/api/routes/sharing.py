"""A gang's own public page, which its player can choose to share."""

from django.http import HttpResponse
from django.urls import path

from aftermath.api.endpoints import CampaignEndpoint, Endpoint, operation
from aftermath.api.routes.photos import Sizing
from aftermath.photos import images
from aftermath.sharing import links, showcase
from aftermath.sharing.showcase import Showcase
from rules.core.values import Value


class GangLink(Value, frozen=True):
    """Null while it is not shared. Its last part is the code for `shared-gangs/`."""

    url: str | None


class GangSharing(CampaignEndpoint):
    @operation()
    def get(self, seat: int) -> GangLink:
        """Read a gang's link

        For its player, and organizers.
        """
        return GangLink(links.address(self.request, self.access, seat))

    @operation()
    def put(self, seat: int) -> GangLink:
        """Share a gang

        For its player, or for an organizer if it has none.
        """
        links.share(self.access, seat)
        return GangLink(links.address(self.request, self.access, seat))

    @operation()
    def delete(self, seat: int) -> None:
        """Stop sharing a gang

        For its player, and organizers. That link never works again.
        """
        links.stop(self.access, seat)


class SharedGang(Endpoint):
    @operation(who="anyone")
    def get(self, shown: str) -> Showcase:
        """Read a gang that has been shared"""
        public, seat = links.followed(shown)
        with public.looking():
            return showcase.showcase(public, seat)


class SharedPhoto(Endpoint):
    @operation(who="anyone", media_type=images.MEDIA_TYPE)
    def get(self, shown: str, photo: str, query: Sizing) -> HttpResponse:
        """Download a photo of a gang that has been shared"""
        public, seat = links.followed(shown)
        with public.looking():
            return HttpResponse(showcase.pixels(public, seat, photo, query.size), images.MEDIA_TYPE)


urlpatterns = [
    path("campaigns/<number:campaign>/gangs/<number:seat>/link/", GangSharing.as_view(), name="gang-link"),
    path("shared-gangs/<slug:shown>/", SharedGang.as_view(), name="shared-gang"),
    path("shared-gangs/<slug:shown>/photos/<slug:photo>/", SharedPhoto.as_view(), name="shared-gang-photo"),
]
