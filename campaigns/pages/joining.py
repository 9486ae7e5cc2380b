"""The list of one's campaigns, starting one, and joining by invite."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import signup
from accounts.models import User
from campaigns import closing, membership
from campaigns.access import Access
from campaigns.games import catalogue
from campaigns.models import Campaign, Member
from rules.core import words
from rules.core.display import Task
from rules.core.errors import Refused
from rules.core.offers import refusal
from rules.engine import queues
from rules.engine.ruleset import Ruleset
from rules.kit import turns
from rules.kit.schedule import SCHEDULES


class CampaignForm(forms.Form):
    name = forms.CharField(max_length=60, label="Campaign name")
    ruleset = forms.CharField(label="Game")
    schedule = forms.ChoiceField(choices=[(each, each) for each in SCHEDULES], required=False)
    plays = forms.BooleanField(required=False, label="I am playing too")

    def __init__(self, user: User, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.user = user

    def clean_ruleset(self) -> Ruleset:
        if (found := catalogue.find(self.user, self.cleaned_data["ruleset"])) is None:
            raise forms.ValidationError("Pick one of these games.")
        return found.ruleset

    def clean_name(self) -> str:
        try:
            return words.typed(self.cleaned_data["name"], "name")
        except Refused as refused:
            raise forms.ValidationError(refused.message) from refused

    def clean_schedule(self) -> str:
        chosen: str = self.cleaned_data["schedule"]
        game = self.cleaned_data.get("ruleset")
        if game and (why := refusal(membership.check_schedule, game, chosen)):
            raise forms.ValidationError(why)
        return chosen


def signed_in(request: HttpRequest) -> User:
    assert isinstance(request.user, User)
    return request.user


@require_safe
@login_required
def home(request: HttpRequest) -> HttpResponse:
    members = Member.objects.filter(user=signed_in(request)).select_related("campaign", "seat")
    rows, archived, closed = [], [], []
    for member in members.filter(campaign__importing=False).order_by("-campaign__created"):
        if member.campaign.deleted or member.campaign.suspended:
            closed.append(member)
        elif member.campaign.archived:
            archived.append(member.campaign)
        else:
            rows.append(_row(member))
    return render(request, "campaign/home.html", {"rows": rows, "archived": archived, "closed": closed})


def _row(member: Member) -> dict[str, object]:
    access = Access(member.campaign, member, member.seat_key)
    game, seat = access.game, access.seat
    asked = queues.open_prompts(game, seat) if seat else []
    waiting = asked[0].prompt if asked else access.task
    if not waiting and member.is_organizer and (own := turns.organizers_holdups(game)):
        waiting = Task(own[0].what)
    gang = game.peek_gang(seat)
    return {"member": member, "ruleset": game.ruleset, "state": game.state, "gang": gang, "waiting": waiting}


@require_POST
@login_required
def bring_back(request: HttpRequest, campaign: int) -> HttpResponse:
    member = get_object_or_404(closing.may_bring_back(signed_in(request)), campaign=campaign)
    closing.bring_back(member.campaign, member)
    messages.success(request, "It is back, as it was.")
    return redirect("dashboard", campaign)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    (user := signed_in(request)).check_may_start_campaigns()
    form = CampaignForm(user, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        games, wanted = catalogue.games_for(user), form["ruleset"].value() or request.GET.get("ruleset")
        chosen = next((game for game in games if game.id == wanted), games[0])
        context = {
            "form": form,
            "games": games,
            "chosen": chosen,
            "schedule": form["schedule"].value() or chosen.schedule,
            "rounds_only": words.listing(game.name for game in games if not game.has_open_play),
        }
        return render(request, "campaign/new.html", context, status=422 if form.is_bound else 200)
    return redirect("dashboard", membership.start(user, **form.cleaned_data).pk)


def invite_path(campaign: Campaign, claiming: int = 0) -> str:
    """With `claiming`, the link hands over that seat's gang instead of a new seat."""
    query = {"gang": membership.claim_code(campaign, claiming)} if claiming else None
    return reverse("join", args=[campaign.invite_token], query=query)


@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign.objects.reachable(), invite_token=token)
    claiming = membership.claimed_seat(campaign, request.GET["gang"]) if "gang" in request.GET else 0
    user = signed_in(request) if request.user.is_authenticated else None
    game = Access(campaign).game
    context = {"campaign": campaign, "ruleset": game.ruleset, "gang": game.peek_gang(claiming)}
    try:
        if user and request.method == "POST":
            membership.join(campaign, user, claiming=claiming)
        else:
            membership.check_may_join(campaign, user, claiming)
    except Refused as refused:
        return render(request, "campaign/join.html", {**context, "why_not": refused.message}, status=409)
    signup.allow(request, token)
    member = membership.find_member(campaign.pk, user.pk) if user else None
    if member and member.seat_key and claiming in (0, member.seat_key):
        return redirect(campaign)
    return render(request, "campaign/join.html", context)
