"""The organizer's page for people, links and settings."""

from typing import Any

from django.contrib import messages
from django.urls import reverse

from accounts.links import reaches_phones, shareable_url
from campaigns import closing, membership
from campaigns.models import Member
from campaigns.models.campaigns import link_token
from campaigns.pages.base import CampaignPage, page_url
from campaigns.pages.joining import invite_path, signed_in
from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field
from rules.core.records import Seat
from rules.kit.seats import is_vacated


class ManagePage(CampaignPage):
    template_name = "campaign/manage.html"
    tab = "manage"
    organizers_only = True

    def context(self) -> dict[str, Any]:
        campaign = self.access.campaign
        members = list(
            campaign.members.filter(user__isnull=False).select_related("user", "seat").order_by("pk")
        )
        claimed = {member.seat_key for member in members}
        spectators = campaign.spectator_token and reverse("watch", args=[campaign.spectator_token])
        return {
            "members": members,
            "kept_out": membership.kept_out(campaign),
            "unclaimed": {
                seat.key: shareable_url(self.request, invite_path(campaign, seat.key))
                for seat in self.access.game.scan(Seat)
                if seat.key not in claimed and not is_vacated(seat)
            },
            "invite_url": shareable_url(self.request, invite_path(campaign)),
            "reaches_phones": reaches_phones(self.request),
            "spectator_url": spectators and shareable_url(self.request, spectators),
            "settings": self.access.offers("settings"),
            "endings": self.access.offers("campaign"),
        }

    def change(self, message: str, **fields: str | None) -> None:
        for name, value in fields.items():
            setattr(self.access.campaign, name, value)
        self.access.campaign.save(update_fields=list(fields))
        messages.success(self.request, message)

    def fields_rename(self) -> list[Field]:
        return [Field("name", "Campaign name", "text", value=self.access.campaign.name)]

    def do_rename(self) -> str:
        self.change("The campaign is renamed.", name=words.typed(self.request.POST.get("name", ""), "name"))
        return self.url("manage")

    def do_new_invite(self) -> None:
        self.change("The old invite links no longer work.", invite_token=link_token())

    def do_allow_spectators(self) -> None:
        self.change("Anyone with the spectator link can watch.", spectator_token=link_token())

    def do_new_spectator_link(self) -> None:
        self.change("The old spectator link no longer works.", spectator_token=link_token())

    def do_forbid_spectators(self) -> None:
        self.change("The spectator link no longer works.", spectator_token=None)

    def do_archive(self) -> None:
        assert self.access.member
        closing.set_archived(self.access.campaign, True, self.access.member)

    def do_reopen(self) -> None:
        assert self.access.member
        closing.set_archived(self.access.campaign, False, self.access.member)

    def do_delete(self) -> str:
        closing.check_typed(self.request.POST.get("confirm", ""), self.access.campaign.name, "confirm")
        closing.delete(self.access.campaign, self.access.member)
        messages.success(self.request, "The campaign is deleted. You can bring it back for 30 days.")
        return reverse("home")

    def do_add_seat(self) -> str:
        seat = membership.add_seat(self.access.campaign, self.access.member, self.key)
        return page_url(self.access, "gang", acting_for=seat.key)

    def do_take_seat(self) -> str:
        membership.join(self.access.campaign, signed_in(self.request))
        return page_url(self.access, "gang", acting_for=0)

    def chosen_member(self) -> Member:
        members = {
            str(member.pk): member for member in self.access.campaign.members.filter(user__isnull=False)
        }
        if (member := members.get(self.request.POST.get("member", ""))) is None:
            raise Refused("They are no longer in the campaign.", code="stale")
        return member

    def leave_if_self(self, member: Member) -> str | None:
        return reverse("home") if member == self.access.member else None

    def do_appoint(self) -> None:
        membership.set_organizer(self.chosen_member(), True, self.access.member)

    def do_demote(self) -> str | None:
        membership.set_organizer(member := self.chosen_member(), False, self.access.member)
        return self.leave_if_self(member)

    def do_remove(self) -> str | None:
        member, replace = self.chosen_member(), "replace_spectator_link" in self.request.POST
        membership.remove(member, self.access.member, replace_spectator_link=replace)
        self.access.campaign.refresh_from_db()
        if member != self.access.member:
            links = "invite and spectator links are" if replace else "invite link is"
            messages.success(self.request, f"They are removed, and the {links} replaced.")
        return self.leave_if_self(member)

    def do_let_back_in(self) -> None:
        for removed in membership.kept_out(self.access.campaign):
            if str(removed.pk) == self.request.POST.get("member"):
                membership.let_back_in(removed)
                messages.success(self.request, "They can join again, with the invite link.")


class SeatPage(CampaignPage):
    """Being away, coming back and dropping out."""

    template_name = "campaign/seat.html"

    def context(self) -> dict[str, Any]:
        offers = [offer for offer in self.access.offers("seat") if not offer.refusal]
        return {"seat": self.access.game.seat(self.access.seat), "offers": offers}
