"""Every campaign and account on one page, with the backups."""

from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Count, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import FileResponse, Http404, HttpRequest
from django.utils import timezone

from accounts.models import User, fold
from aftermath.hosting.backups import local_copies, writing
from aftermath.owner.base import OwnerPage, OwnerRequiredMixin
from campaigns.models import Campaign, Entry, Member, UploadedGame
from rules.core.errors import Refused

ON_A_PAGE = 25


def campaigns() -> QuerySet[Campaign]:
    latest = Entry.objects.filter(campaign=OuterRef("pk"), number=OuterRef("version")).values("created")
    members = Member.objects.filter(user__isnull=False).select_related("user").order_by("-is_organizer", "pk")
    found = Campaign.objects.filter(importing=False).annotate(last_played=Subquery(latest))
    return found.prefetch_related(Prefetch("members", members, to_attr="people"))


class SitePage(OwnerPage):
    template_name = "owner/site.html"

    def context(self) -> dict[str, Any]:
        query = self.request.GET
        sought = query.get("q", "").replace("\0", "").strip()
        theirs = Member.objects.filter(user__folded_name__contains=fold(sought)).values("campaign")
        found = campaigns().filter(Q(name__icontains=sought) | Q(pk__in=theirs)).order_by("-pk")
        people = User.objects.filter(folded_name__contains=fold(sought)).annotate(
            campaigns=Count("memberships")
        )
        backups = [] if settings.DEMO else local_copies.backups()
        return {
            "sought": sought,
            "campaigns": Paginator(found, ON_A_PAGE).get_page(query.get("campaigns")),
            "people": Paginator(people.order_by("-is_owner", "-pk"), ON_A_PAGE).get_page(query.get("people")),
            "uploads": UploadedGame.objects.count(),
            "anyone_starts": settings.ANYONE_STARTS_CAMPAIGNS,
            "backups": backups,
            "overdue": backups and backups[0].made < timezone.now() - 2 * local_copies.EVERY,
            "demo": settings.DEMO,
        }

    def do_back_up(self) -> str:
        if settings.DEMO:
            raise Refused("The demo is not backed up.")
        try:
            writing.keep_a_copy("by-hand")
        except OSError as error:
            raise Refused(f"The backup could not be written: {error.strerror}.") from error
        return "The site is backed up."


class BackupFile(OwnerRequiredMixin):
    def get(self, request: HttpRequest, name: str) -> FileResponse:
        paths = {backup.path.name: backup.path for backup in local_copies.backups()}
        if settings.DEMO or name not in paths:  # the demo shares its data folder with a real site
            raise Http404("There is no such backup.")
        return FileResponse(
            paths[name].open("rb"), as_attachment=True, content_type="application/octet-stream"
        )
