"""Have a campaign's news posted to Discord, or to a program of your own."""

from datetime import datetime
from typing import Literal, cast

from django.shortcuts import get_object_or_404
from django.urls import path
from msgspec import convert

from aftermath.api.endpoints import CampaignEndpoint, operation
from aftermath.api.paging import Page, Paging, page
from aftermath.notices import sending, webhooks
from aftermath.notices.board import editing
from aftermath.notices.events import EVENTS, Event, Notice
from aftermath.notices.models import Delivery, Webhook
from rules.core.values import Value

Format = Literal["json", "discord"]
Status = Literal["waiting", "delivered", "failed"]


class WebhookDetail(Value, frozen=True):
    """Only the `host` of its address is served. `secret` signs each delivery. `added_by` may be unknown."""

    id: int
    host: str
    format: Format
    events: list[Event]
    active: bool
    secret: str
    added_by: str | None


class NewWebhook(Value, frozen=True):
    url: str
    format: Format = "json"
    events: tuple[Event, ...] = tuple(EVENTS)

    def __post_init__(self) -> None:
        webhooks.check_url(self.url)  # here, since an idempotent request runs inside a transaction


class WebhookChange(Value, frozen=True):
    events: list[Event] | None = None
    active: bool | None = None


class DeliveryDetail(Value, frozen=True):
    """`outcome` is that of the latest attempt, in words."""

    id: int
    created: datetime
    status: Status
    attempts: int
    outcome: str
    notice: Notice


def _webhook(it: Webhook) -> WebhookDetail:
    return WebhookDetail(it.pk, str(it), cast(Format, it.format), it.events, it.active, it.secret, it.author)


def _delivery(it: Delivery) -> DeliveryDetail:
    status = cast(Status, str(it.status))
    return DeliveryDetail(it.pk, it.created, status, it.attempts, it.outcome, convert(it.notice, Notice))


class WebhookEndpoint(CampaignEndpoint):
    def find(self, webhook: int) -> Webhook:
        return get_object_or_404(self.campaign.webhooks, pk=webhook)


class Webhooks(CampaignEndpoint):
    @operation(who="organizer", grants=True)
    def get(self) -> Page[WebhookDetail]:
        """List the webhooks"""
        return Page([_webhook(each) for each in self.campaign.webhooks.select_related("added_by__user")])

    @operation(who="organizer", status=201, example={"url": "https://league.example/hook", "format": "json"})
    def post(self, body: NewWebhook) -> WebhookDetail:
        """Add a webhook"""
        with editing(self.request, self.access):
            return _webhook(webhooks.add(self.member, body.url, body.format, body.events))


class OneWebhook(WebhookEndpoint):
    @operation(who="organizer", example={"active": False})
    def patch(self, webhook: int, body: WebhookChange) -> WebhookDetail:
        """Switch a webhook on or off, or change its events"""
        found = self.find(webhook)
        webhooks.change(found, self.member, events=body.events, active=body.active)
        return _webhook(found)

    @operation(who="organizer")
    def delete(self, webhook: int) -> None:
        """Remove a webhook, with its log"""
        self.find(webhook).delete()


class Deliveries(WebhookEndpoint):
    @operation(who="organizer")
    def get(self, webhook: int, query: Paging) -> Page[DeliveryDetail]:
        """Read a webhook's delivery log, oldest first"""
        rows = self.find(webhook).deliveries.filter(pk__gt=query.after).order_by("pk")[: query.limit + 1]
        found, more = page(self.request, query, rows, lambda delivery: delivery.pk)
        return Page([_delivery(delivery) for delivery in found], more)


class Trial(WebhookEndpoint):
    @operation(who="organizer", status=202)
    def post(self, webhook: int) -> DeliveryDetail:
        """Send a test

        How it went appears in the delivery log.
        """
        with editing(self.request, self.access) as board:
            return _delivery(sending.send_test(board, self.find(webhook)))


_ONE = "campaigns/<number:campaign>/webhooks/<number:webhook>/"
urlpatterns = [
    path("campaigns/<number:campaign>/webhooks/", Webhooks.as_view(), name="webhooks"),
    path(_ONE, OneWebhook.as_view(), name="webhook"),
    path(f"{_ONE}deliveries/", Deliveries.as_view(), name="deliveries"),
    path(f"{_ONE}test/", Trial.as_view(), name="webhook-test"),
]
