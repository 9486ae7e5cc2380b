"""Downloads, the chronicle, importing a campaign and deleting an account."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from aftermath.chronicle import pages as chronicle
from aftermath.exports import account_deletion, documents, spreadsheets
from aftermath.exports.archive import writing
from aftermath.exports.archive.reading import import_campaign
from campaigns import membership
from campaigns.access import Access
from campaigns.forms import Flag, Text, Upload, cleaned
from campaigns.house_rules import files
from campaigns.models import Campaign, Member
from campaigns.pages.base import CampaignPage
from campaigns.pages.joining import signed_in
from rules.core.errors import Refused
from rules.core.offers import refusal

DOWNLOADS: dict[str, Callable[[Access], HttpResponseBase]] = {
    "report.html": documents.report_file,
    "chronicle.html": chronicle.as_file,
    "house-rules.json": files.download,
    "standings.csv": partial(spreadsheets.as_csv, spreadsheets.standings),
    "battles.csv": partial(spreadsheets.as_csv, spreadsheets.battles),
}


class ImportForm(forms.Form):
    file = Upload()


class PasswordForm(forms.Form):
    password = Text()
    remove_photos = Flag()
    remove_writing = Flag()


class DataPage(CampaignPage):
    template_name = "exports/data.html"

    def context(self) -> dict[str, Any]:
        return {"may_export": writing.may_export(self.access)}

    def do_export(self) -> FileResponse:
        return writing.download(self.access)


@require_safe
@login_required
def file(request: HttpRequest, campaign: int, name: str) -> HttpResponseBase:
    if name not in DOWNLOADS:
        raise Http404
    return DOWNLOADS[name](Access.of(request.user, campaign))


def _unrun() -> QuerySet[Campaign]:
    """Campaigns with no organizer: imported or simulated from the command line, or left by everybody."""
    run = Member.objects.filter(is_organizer=True, user__isnull=False).values("campaign")
    return Campaign.objects.reachable().exclude(pk__in=run).order_by("-pk")


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def import_page(request: HttpRequest) -> HttpResponse:
    user, problem = signed_in(request), ""
    user.check_may_start_campaigns()
    if request.method == "POST":
        try:
            upload = cleaned(ImportForm(request.POST, request.FILES))["file"]
            campaign = import_campaign(upload, user).campaign
        except Refused as refused:
            problem = f"{refused.message} Nothing was imported."
        except OSError as error:
            problem = f"The site could not unpack the file: {error.strerror}. Nothing was imported."
        else:
            messages.success(request, "Imported. Under People, each gang has a link for its player.")
            return redirect("manage", campaign.pk)
    context = {"problem": problem, "unrun": _unrun() if user.is_owner else ()}
    return render(request, "exports/import.html", context, status=422 if problem else 200)


@require_POST
@login_required
def take_on(request: HttpRequest, campaign: int) -> HttpResponse:
    if not signed_in(request).is_owner:
        raise PermissionDenied("Only the site's owner can take on a campaign that has no organizer.")
    found = get_object_or_404(_unrun(), pk=campaign)
    membership.hand_over(found, signed_in(request))
    return redirect("manage", found.pk)


@sensitive_post_parameters("password")
@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user, problem = signed_in(request), ""
    if request.method == "POST":
        try:
            account_deletion.delete_account(request, user, **cleaned(PasswordForm(request.POST)))
        except Refused as refused:
            problem = refused.message
        else:
            auth.logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("account_login")
    context = {
        "why_not": refusal(account_deletion.check_may_leave, user),
        "departures": account_deletion.departures(user),
        "photos": sum(rows.count() for rows in account_deletion.photos_by(user)),
        "writing": sum(rows.count() for rows in account_deletion.writing_by(user)),
        "problem": problem,
    }
    return render(request, "exports/delete_account.html", context, status=422 if problem else 200)
