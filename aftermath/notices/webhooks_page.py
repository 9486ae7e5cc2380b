from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.utils import timezone

from aftermath.notices import sending, webhooks
from aftermath.notices.board import editing
from aftermath.notices.events import EVENTS
from aftermath.notices.models import Webhook
from campaigns.forms import Several, Text, WholeNumber, takes
from campaigns.pages.base import OrganizerPage
from rules.core.basis import form_of
from rules.core.errors import Refused
from rules.core.offers import Field

DELIVERIES_SHOWN = 20
WATCHED_FOR = timedelta(seconds=30)  # the page redraws itself while a new delivery has not been tried
FORMAT = forms.ChoiceField(
    choices=Webhook.Format, error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a format.")
)


def _event_fields(webhook: Webhook) -> list[Field]:
    return [Field(f"events.{key}", text, "flag", value=key in webhook.events) for key, text in EVENTS.items()]


class WebhooksPage(OrganizerPage):
    template_name = "notices/webhooks.html"

    def context(self) -> dict[str, Any]:
        logs = {
            webhook: list(webhook.deliveries.order_by("-pk")[:DELIVERIES_SHOWN])
            for webhook in self.access.campaign.webhooks.select_related("added_by__user")
        }
        lately = timezone.now() - WATCHED_FOR
        untried = (each for log in logs.values() for each in log if not each.outcome)
        return {
            "logs": logs,
            "bases": {webhook: form_of(_event_fields(webhook)).basis for webhook in logs},
            "sending": any(delivery.created > lately for delivery in untried),
            "events": EVENTS,
            "formats": Webhook.Format.choices,
        }

    @takes(webhook=WholeNumber())
    def chosen(self, webhook: int | None) -> Webhook:
        if (found := self.access.campaign.webhooks.filter(pk=webhook or 0).first()) is None:
            raise Refused("That webhook has been removed.", code="stale")
        return found

    @takes(url=Text(), format=FORMAT, events=Several())
    def do_add(self, url: str, format: str, events: list[str]) -> None:
        webhooks.check_url(url := url.strip())
        with editing(self.request, self.access):
            webhooks.add(self.member, url, format, events)
        messages.success(self.request, "It is added. Send a test to see that it works.")

    def do_test(self) -> None:
        with editing(self.request, self.access) as board:
            sending.send_test(board, self.chosen())

    def fields_choose_events(self) -> list[Field]:
        return _event_fields(self.chosen())

    @takes(events=Several())
    def do_choose_events(self, events: list[str]) -> None:
        webhooks.change(self.chosen(), self.member, events=events)
        messages.success(self.request, "The events are saved.")

    def do_switch_on(self) -> None:
        webhooks.change(self.chosen(), self.member, active=True)

    def do_switch_off(self) -> None:
        webhooks.change(self.chosen(), self.member, active=False)

    def do_remove(self) -> None:
        self.chosen().delete()
        messages.success(self.request, "The webhook is removed.")
