from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.utils import timezone

from aftermath.notices import telling, webhooks
from aftermath.notices.board import editing
from aftermath.notices.events import EVENTS
from aftermath.notices.models import Webhook
from campaigns.models import Member
from campaigns.pages.base import CampaignPage
from campaigns.pages.log import whole_number
from rules.core.errors import Refused

DELIVERIES_SHOWN = 20
WATCHED_FOR = timedelta(seconds=30)  # the page redraws itself while a new delivery has not been tried


class WebhooksPage(CampaignPage):
    template_name = "notices/webhooks.html"
    tab = "manage"
    organizers_only = True

    @property
    def member(self) -> Member:
        assert self.access.member
        return self.access.member

    def context(self) -> dict[str, Any]:
        logs = {
            webhook: list(webhook.deliveries.order_by("-pk")[:DELIVERIES_SHOWN])
            for webhook in self.access.campaign.webhooks.select_related("added_by__user")
        }
        lately = timezone.now() - WATCHED_FOR
        untried = (each for log in logs.values() for each in log if not each.outcome)
        return {
            "logs": logs,
            "sending": any(delivery.created > lately for delivery in untried),
            "events": EVENTS,
            "formats": Webhook.Format.choices,
        }

    def chosen(self) -> Webhook:
        key = whole_number(self.request.POST.get("webhook"))
        if (webhook := self.access.campaign.webhooks.filter(pk=key or 0).first()) is None:
            raise Refused("That webhook has been removed.", code="stale")
        return webhook

    def do_add(self) -> None:
        form = self.request.POST
        if (format := form.get("format", "")) not in Webhook.Format.values:
            raise Refused("Choose a format.", field="format")
        webhooks.check_url(url := form.get("url", "").strip())
        with editing(self.request, self.access):
            webhooks.add(self.member, url, format, form.getlist("events"))
        messages.success(self.request, "It is added. Send a test to see that it works.")

    def do_test(self) -> None:
        with editing(self.request, self.access) as board:
            telling.send_test(board, self.chosen())

    def do_choose_events(self) -> None:
        webhooks.change(self.chosen(), self.member, events=self.request.POST.getlist("events"))
        messages.success(self.request, "The events are saved.")

    def do_switch_on(self) -> None:
        webhooks.change(self.chosen(), self.member, active=True)

    def do_switch_off(self) -> None:
        webhooks.change(self.chosen(), self.member, active=False)

    def do_remove(self) -> None:
        self.chosen().delete()
        messages.success(self.request, "The webhook is removed.")
