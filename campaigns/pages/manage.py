"""The organizer's page for people, links and settings."""

from typing import Any

from django.contrib import messages
from django.urls import reverse

from accounts.links import reaches_phones, shareable_url
from campaigns import closing, membership
from campaigns.forms import Flag, Text, WholeNumber, takes
from campaigns.models import Member
from campaigns.models.campaigns import link_token
from campaigns.pages.base import CampaignPage, OrganizerPage, page_url
from campaigns.pages.joining import invite_path
from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field
from rules.core.records import Seat
from rules.kit.seats import is_vacated


class ManagePage(OrganizerPage):
    template_name = "campaign/manage.html"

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

    def change(self, message: str, **fields: str | bool | None) -> None:
        self.access.campaign.change(**fields)
        messages.success(self.request, message)

    def fields_rename(self) -> list[Field]:
        return [Field("name", "Campaign name", "text", value=self.access.campaign.name)]

    @takes(name=Text())
    def do_rename(self, name: str) -> str:
        self.change("The campaign is renamed.", name=words.typed(name, "name"))
        return self.url("manage")

    def do_new_invite(self) -> None:
        self.change("The old invite links no longer work.", invite_token=link_token())

    def do_allow_spectators(self) -> None:
        self.change("Anyone with the spectator link can watch.", spectator_token=link_token())

    def do_new_spectator_link(self) -> None:
        self.change("The old spectator link no longer works.", spectator_token=link_token())

    def do_forbid_spectators(self) -> None:
        self.access.campaign.forbid_spectators()
        messages.success(self.request, "The spectator link no longer works.")

    def do_show_invite_on_tv(self) -> None:
        self.access.campaign.show_invite_on_tv(True)
        messages.success(self.request, "The TV shows the join code.")

    def do_hide_invite_on_tv(self) -> None:
        self.access.campaign.show_invite_on_tv(False)
        messages.success(self.request, "The join code is off the TV. It works until you replace the invite.")

    def do_archive(self) -> None:
        closing.set_archived(self.access.campaign, True, self.member)

    def do_reopen(self) -> None:
        closing.set_archived(self.access.campaign, False, self.member)

    @takes(confirm=Text())
    def do_delete(self, confirm: str) -> str:
        closing.check_typed(confirm, self.access.campaign.name)
        closing.delete(self.access.campaign, self.member)
        messages.success(self.request, "The campaign is deleted. You can bring it back for 30 days.")
        return reverse("home")

    def do_add_seat(self) -> str:
        seat = membership.add_seat(self.access.campaign, self.member, self.key)
        return page_url(self.access, "gang", acting_for=seat.key)

    def do_take_seat(self) -> str:
        membership.join(self.access.campaign, self.user)
        return page_url(self.access, "gang", acting_for=0)

    def find(self, key: int | None) -> Member:
        if (member := self.access.campaign.members.filter(pk=key or 0, user__isnull=False).first()) is None:
            raise Refused("They are no longer in the campaign.", code="stale")
        return member

    def leave_if_self(self, member: Member) -> str | None:
        return reverse("home") if member == self.member else None

    @takes(member=WholeNumber())
    def do_appoint(self, member: int | None) -> None:
        membership.set_organizer(self.find(member), True, self.member)

    @takes(member=WholeNumber())
    def do_demote(self, member: int | None) -> str | None:
        membership.set_organizer(found := self.find(member), False, self.member)
        return self.leave_if_self(found)

    @takes(member=WholeNumber(), replace_spectator_link=Flag())
    def do_remove(self, member: int | None, replace_spectator_link: bool) -> str | None:
        found = self.find(member)
        membership.remove(found, self.member, replace_spectator_link=replace_spectator_link)
        self.access.campaign.refresh_from_db()
        if found != self.member:
            links = "invite and spectator links are" if replace_spectator_link else "invite link is"
            messages.success(self.request, f"They are removed, and the {links} replaced.")
        return self.leave_if_self(found)

    @takes(member=WholeNumber())
    def do_let_back_in(self, member: int | None) -> None:
        if removed := membership.kept_out(self.access.campaign).filter(pk=member or 0).first():
            membership.let_back_in(removed)
            messages.success(self.request, "They can join again, with the invite link.")


class SeatPage(CampaignPage):
    """Being away, coming back and dropping out."""

    template_name = "campaign/seat.html"

    def context(self) -> dict[str, Any]:
        offers = [offer for offer in self.access.offers("seat") if not offer.refusal]
        return {"seat": self.access.game.seat(self.access.seat), "offers": offers}
