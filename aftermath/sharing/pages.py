"""A gang's link for its player, and what it leads to for everyone else."""

from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.views import View
from django.views.decorators.http import require_safe

from accounts.links import shareable_url
from aftermath.photos import images
from aftermath.photos.pages import picture_response, size_named
from aftermath.sharing import links, preview, showcase
from campaigns.access import Access
from campaigns.pages.base import CampaignPage, LivePage
from campaigns.pages.extensions import Drawn, panel


class SharingPage(CampaignPage):
    template_name = "sharing/sharing.html"

    def context(self) -> dict[str, Any]:
        seat = self.kwargs["seat"]
        return {
            "seat": seat,
            "url": links.address(self.request, self.access, seat),
            "may_share": links.may_share(self.access, seat),
        }

    def do_share(self) -> None:
        links.share(self.access, self.kwargs["seat"])

    def do_stop(self) -> None:
        links.stop(self.access, self.kwargs["seat"])


class SharedPage(LivePage):
    template_name = "sharing/shared.html"
    http_method_names = ["get", "head"]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.has_no_news(shared_gangs__token=kwargs["token"]):
            return HttpResponse(status=204)
        self.access, self.seat = links.followed(kwargs["token"])
        response = View.dispatch(self, request, *args, **kwargs)
        response["X-Robots-Tag"] = "noindex"
        return response

    def context(self) -> dict[str, Any]:
        token = self.kwargs["token"]
        # Chat services keep a picture by its address.
        picture = reverse("shared_preview", args=[token], query={"v": self.access.edition})
        return {
            "token": token,
            "shown": showcase.showcase(self.access, self.seat),
            "preview": shareable_url(self.request, picture),
            "size": (preview.WIDTH, preview.HEIGHT),
        }


@require_safe
def picture(request: HttpRequest, token: str, digest: str, size: str) -> HttpResponse:
    public, seat = links.followed(token)
    with public.looking():
        return picture_response(showcase.pixels(public, seat, digest, size_named(size)))


@require_safe
def poster(request: HttpRequest, token: str) -> HttpResponse:
    public, seat = links.followed(token)
    with public.looking():
        wanted = showcase.poster(public, seat)
    return HttpResponse(preview.draw(wanted), images.MEDIA_TYPE, headers={"Cache-Control": "no-cache"})


@panel("gang")
def way_to_share(access: Access, seat: int) -> Drawn:
    return ("sharing/panel.html", {"shared_seat": seat}) if access.organizer or seat == access.seat else None
