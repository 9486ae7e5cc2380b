"""Giving commands and answering prompts: everything that changes a game."""

from typing import Annotated, Any

from django.urls import path
from msgspec import Meta

from aftermath.api.endpoints import CampaignEndpoint, ForSeat, operation
from aftermath.api.paging import Page
from aftermath.api.routes.ledger import LedgerEntry, made
from campaigns.access import Access
from rules.core.display import Note, Phase, Task
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.prompts import Answer, Prompt
from rules.core.values import Value, plain
from rules.engine import queues
from rules.kit.answers import AnswerPrompt

AnyCommand = Annotated[dict[str, Any], Meta(extra_json_schema={"$ref": "#/components/schemas/Command"})]


class OpenPrompt(Value, frozen=True):
    """`default` is the answer that a deadline would give. It can be posted as it is."""

    id: str
    prompt: Prompt
    default: Answer


class Played(Value, frozen=True):
    """The ledger entry that was made, and the prompts that now wait for the seat."""

    entry: LedgerEntry
    prompts: list[OpenPrompt]


class NextSteps(Value, frozen=True):
    """Prompts come first, then the `task`. With neither, the seat is waiting for others."""

    seat: int
    phases: tuple[Phase, ...]
    prompts: list[OpenPrompt]
    task: Task | None
    reminders: list[Note]


class Preview(Value, frozen=True):
    """What would follow from a long form; or the `refusal` that it would meet, and in which `field`."""

    text: str = ""
    refusal: str = ""
    field: str = ""


class Places(ForSeat, frozen=True, kw_only=True):
    place: Annotated[str, Meta(description="Only the offers for these places, joined by commas.")] = ""


def _prompts(access: Access) -> list[OpenPrompt]:
    seat = None if access.viewer.referee and not access.seat else access.seat
    return [
        OpenPrompt(queue.prompt_id, queue.prompt, queue.prompt.default_answer())
        for queue in queues.open_prompts(access.game, seat)
        if queue.prompt
    ]


def _play(access: Access, command: object, key: str) -> Played:
    entry = access.give(command, key)
    return Played(made(access, entry), _prompts(access))


class Now(CampaignEndpoint):
    @operation()
    def get(self, query: ForSeat) -> NextSteps:
        """Ask what to do now"""
        access = self.acting(query)
        game, seat = access.game, access.seat
        return NextSteps(
            seat,
            game.ruleset.phases(game, seat),
            _prompts(access),
            access.task,
            list(game.ruleset.reminders(game, seat)) if seat and game.peek_gang(seat) else [],
        )


class Commands(CampaignEndpoint):
    @operation()
    def get(self, query: Places) -> Page[Offer]:
        """List the commands, with their options and prices

        An offer with no `refusal` can be given now: post its `command`, its `fixed` arguments, and a value
        for each of its `fields`. The dots in a field's name stand for nested objects. Post its `basis` too,
        and the command is refused as `stale` if a price or a value that the offer showed has changed.
        """
        return Page(self.acting(query).offers(*filter(None, query.place.split(","))))

    @operation(keyed=True, example={"command": "go-away"})
    def post(self, query: ForSeat, body: AnyCommand) -> Played:
        """Give a command"""
        return _play(self.acting(query), body, self.ledger_key)


class CommandPreview(CampaignEndpoint):
    @operation(keyed=True, example={"command": "go-away"})
    def post(self, query: ForSeat, body: AnyCommand) -> Preview:
        """Check a command without giving it

        For a battle report, `text` is the result that follows from it, and for an organizer's command what
        the log would say, as far as the first roll or secret. Nothing is changed or rolled, so a
        command that passes here can still be refused.
        """
        try:
            return Preview(self.acting(query).preview(body))
        except Refused as refused:
            if refused.code == "invalid":
                raise
            return Preview(refusal=refused.message, field=refused.field)


class Prompts(CampaignEndpoint):
    @operation()
    def get(self, query: ForSeat) -> Page[OpenPrompt]:
        """List the prompts that wait for you

        An organizer who does not play sees everyone's.
        """
        return Page(_prompts(self.acting(query)))


class OnePrompt(CampaignEndpoint):
    @operation(keyed=True, example={"dice": [3, 5]})
    def post(self, prompt: str, query: ForSeat, body: Answer) -> Played:
        """Answer a prompt

        For a `roll`, send `{}` to have the app roll, or the `dice` from the table. For `choose`, send an
        option's value as `choice`; for `allocate`, `shares`; for `enter`, a `number` or `text`.
        """
        return _play(self.acting(query), plain(AnswerPrompt(prompt, body)), self.ledger_key)


urlpatterns = [
    path("campaigns/<number:campaign>/now/", Now.as_view(), name="now"),
    path("campaigns/<number:campaign>/commands/", Commands.as_view(), name="commands"),
    path("campaigns/<number:campaign>/commands/preview/", CommandPreview.as_view(), name="preview"),
    path("campaigns/<number:campaign>/prompts/", Prompts.as_view(), name="prompts"),
    path("campaigns/<number:campaign>/prompts/<slug:prompt>/", OnePrompt.as_view(), name="prompt"),
]
