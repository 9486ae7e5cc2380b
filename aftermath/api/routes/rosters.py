"""Rosters outside a campaign, reading roster files, and exports.

To enter a roster into a campaign, give that campaign the command `enter-roster`.
"""

from datetime import datetime
from typing import Annotated, Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from msgspec import Meta

from accounts.links import shareable_url
from accounts.models import User
from aftermath.api.endpoints import CampaignEndpoint, Endpoint, ForSeat, Operation, operation
from aftermath.api.paging import Page
from aftermath.api.reading import invalid
from aftermath.api.routes.play import AnyCommand
from campaigns.games import catalogue
from factions.models.drafts import Draft
from factions.rosters import files, saving
from rules.core.display import Sheet
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.values import Value, replace
from rules.engine.game import Game
from rules.engine.ruleset import Ruleset
from rules.kit.features.rosters import Roster, rostering
from rules.kit.rosters import cells, checking, drafts, readers
from rules.kit.rosters.checking import Check
from rules.kit.rosters.drafts import SEAT, Workbench
from rules.kit.rosters.entering import basis_of
from rules.kit.rosters.readers import Reading

Limit = Annotated[
    int, Meta(ge=1, le=drafts.HIGHEST_LIMIT, description="In points. Null is the ruleset's own.")
]

_ROSTER = {"name": "Rust Dogs", "lines": [{"name": "Boss", "cost": "120", "gear": "Axe + Pistol"}]}
_WRITTEN = {"ruleset": "punkapocalyptic", "roster": _ROSTER}


class ForRuleset(Value, frozen=True, kw_only=True):
    ruleset: str
    limit: Limit | None = None

    def game(self, user: User | None) -> Ruleset:
        return catalogue.chosen(user, self.ruleset)

    def limit_in(self, ruleset: Ruleset) -> int | None:
        return drafts.read_limit(ruleset, str(self.limit or ""))


class WrittenRoster(ForRuleset, frozen=True, kw_only=True):
    roster: Roster

    def build(self, ruleset: Ruleset) -> Workbench:
        return Workbench.of(ruleset, self.roster, self.limit_in(ruleset))


class RewrittenRoster(WrittenRoster, frozen=True, kw_only=True):
    basis: dict[str, str] | None = None


class RosterFile(ForRuleset, frozen=True, kw_only=True):
    """Send a file's bytes in base64 as `content`, or pasted cells as `text`.

    A file with several tables is refused with a numbered list of them. Send it again with one as `table`.
    """

    content: bytes = b""
    text: str = ""
    filename: str = ""
    faction: str = ""
    table: int = 0


class ShownRoster(Value, frozen=True, kw_only=True):
    """`roster` can be sent back as it is, to save a copy or to enter a campaign.

    `basis` goes with whatever is to replace this roster, while that can be done.
    """

    ruleset: str
    roster: Roster
    sheet: Sheet
    basis: dict[str, str] | None = None


class DraftDetail(ShownRoster, frozen=True, kw_only=True):
    id: int
    limit: int | None
    shared: bool
    changed: datetime


class RosterLink(Value, frozen=True):
    """`link` is for the routes under `shared-rosters/`, and `url` for a browser."""

    link: str
    url: str


def _shown(game: Game, seat: int) -> ShownRoster:
    ruleset = game.ruleset
    return ShownRoster(
        ruleset=ruleset.id,
        roster=cells.in_writing(rostering(ruleset).roster(game, seat)),
        sheet=ruleset.sheet(game, seat),
        basis=basis_of(game, seat),
    )


def _detail(draft: Draft) -> DraftDetail:
    bench = draft.open()
    return DraftDetail(
        ruleset=draft.ruleset_id,
        roster=cells.in_writing(bench.roster),
        sheet=bench.ruleset.sheet(bench.game, SEAT),
        basis=basis_of(bench.game, SEAT),
        id=draft.pk,
        limit=bench.limit and bench.limit // bench.adapter.currency.parts,
        shared=bool(draft.share_token),
        changed=draft.changed,
    )


class ReadFile(Endpoint):
    @operation(keyed=True, example={"ruleset": "punkapocalyptic", "text": "Name,Cost\nBoss,120"})
    def post(self, body: RosterFile) -> Check:
        """Read and check a roster file, saving nothing"""
        if body.content and body.text:
            raise invalid("Send `content` or `text`, not both.", "text")
        limit = body.limit_in(ruleset := body.game(self.account))
        data, layout = body.content or body.text.encode(), rostering(ruleset).layout
        reading = readers.read(data, layout, body.filename, body.table)
        roster = replace(reading.roster, faction=body.faction or reading.roster.faction)
        checked = drafts.check(ruleset, replace(reading, roster=roster), limit)
        return replace(checked, roster=cells.in_writing(checked.roster))


class CheckLines(Endpoint):
    @operation(keyed=True, example=_WRITTEN)
    def post(self, body: WrittenRoster) -> Check:
        """Check a roster's lines, saving nothing"""
        limit = body.limit_in(ruleset := body.game(self.account))
        return drafts.check(ruleset, Reading(body.roster), limit)


class DraftEndpoint(Endpoint):
    """Drafts are in no campaign, so a token for one campaign cannot even read them."""

    def admit(self, operation: Operation, path: dict[str, Any]) -> None:
        super().admit(operation, path)
        if self.token and self.token.campaign_id:
            raise Refused("This token is for one campaign only.", code="token-scope")

    def own(self, roster: int) -> Draft:
        return get_object_or_404(saving.drafts_of(self.user), pk=roster)


class Drafts(DraftEndpoint):
    @operation()
    def get(self) -> Page[DraftDetail]:
        """List your rosters"""
        return Page(list(map(_detail, saving.drafts_of(self.user))))

    @operation(status=201, example=_WRITTEN)
    def post(self, body: WrittenRoster) -> DraftDetail:
        """Save a roster

        With no lines it is an empty one, to build with commands.
        """
        return _detail(saving.create(self.user, body.build(body.game(self.user))))


class OneDraft(DraftEndpoint):
    @operation()
    def get(self, roster: int) -> DraftDetail:
        """Read one of your rosters"""
        return _detail(self.own(roster))

    @operation(example=_WRITTEN)
    def put(self, roster: int, body: RewrittenRoster) -> DraftDetail:
        """Write a roster afresh

        With the `basis` that it was read with, this is refused as `stale` if it has changed since.
        """
        draft = self.own(roster)
        if body.ruleset != draft.ruleset_id and body.game(self.user).id != draft.ruleset_id:
            raise Refused(f"This roster is for {draft.ruleset.name}, and stays so.", field="ruleset")
        saving.replace_whole(draft, body.build(draft.ruleset), body.basis)
        return _detail(draft)

    @operation()
    def delete(self, roster: int) -> None:
        """Delete a roster"""
        self.own(roster).delete()


class DraftCommands(DraftEndpoint):
    @operation()
    def get(self, roster: int) -> Page[Offer]:
        """List the commands that build a roster, with their options and prices"""
        return Page(self.own(roster).open().offers())

    @operation(example={"command": "rename-gang", "name": "Dust Dogs"})
    def post(self, roster: int, body: AnyCommand) -> DraftDetail:
        """Give a roster a command"""
        saving.give(draft := self.own(roster), body)
        return _detail(draft)


class DraftCopy(DraftEndpoint):
    @operation(status=201)
    def post(self, roster: int) -> DraftDetail:
        """Copy one of your rosters"""
        return _detail(saving.copy(self.own(roster)))


class DraftLink(DraftEndpoint):
    @operation()
    def put(self, roster: int) -> RosterLink:
        """Share a roster, or ask for the link that it has"""
        saving.share(draft := self.own(roster), on=True)
        link = draft.share_token or ""
        return RosterLink(link, shareable_url(self.request, reverse("shared_draft", args=[link])))

    @operation()
    def delete(self, roster: int) -> None:
        """Switch a roster's link off"""
        saving.share(self.own(roster), on=False)


class DraftCsv(DraftEndpoint):
    @operation(media_type="text/csv")
    def get(self, roster: int) -> HttpResponse:
        """Export one of your rosters as CSV"""
        return files.csv_file(self.own(roster).open().game, SEAT)


class DraftText(DraftEndpoint):
    @operation(media_type="text/plain")
    def get(self, roster: int) -> HttpResponse:
        """Export one of your rosters as text"""
        return files.text_file(self.own(roster).open().game, SEAT)


def _shared(share: str) -> Game:
    return get_object_or_404(Draft, share_token=share).open().rivals_view()


class Shared(Endpoint):
    @operation(who="anyone")
    def get(self, share: str) -> ShownRoster:
        """Read a shared roster, without its secrets"""
        return _shown(_shared(share), SEAT)


class SharedCsv(Endpoint):
    @operation(who="anyone", media_type="text/csv")
    def get(self, share: str) -> HttpResponse:
        """Export a shared roster as CSV"""
        return files.csv_file(_shared(share), SEAT)


class SharedText(Endpoint):
    @operation(who="anyone", media_type="text/plain")
    def get(self, share: str) -> HttpResponse:
        """Export a shared roster as text"""
        return files.text_file(_shared(share), SEAT)


class GangEndpoint(CampaignEndpoint):
    def game_with(self, seat: int) -> Game:
        if self.access.game.peek_gang(seat) is None:
            raise Http404("That gang is not in this campaign.")
        return self.access.game


class GangRoster(GangEndpoint):
    @operation()
    def get(self, seat: int) -> ShownRoster:
        """Read a gang as roster lines"""
        return _shown(self.game_with(seat), seat)


class GangCsv(GangEndpoint):
    @operation(media_type="text/csv")
    def get(self, seat: int) -> HttpResponse:
        """Export a gang as CSV"""
        return files.csv_file(self.game_with(seat), seat)


class GangText(GangEndpoint):
    @operation(media_type="text/plain")
    def get(self, seat: int) -> HttpResponse:
        """Export a gang as text"""
        return files.text_file(self.game_with(seat), seat)


class CheckEntry(CampaignEndpoint):
    @operation(keyed=True, example=_ROSTER)
    def post(self, query: ForSeat, body: Roster) -> Check:
        """Check a roster against a campaign's limits and prices, without entering it"""
        access = self.acting(query)
        return checking.check(access.game, access.game.seat(access.seat).key, Reading(body))


DRAFT, SHARED = "rosters/<number:roster>", "shared-rosters/<slug:share>"
GANG = "campaigns/<number:campaign>/gangs/<number:seat>"

urlpatterns = [
    path("rosters/", Drafts.as_view(), name="rosters"),
    path("rosters/read/", ReadFile.as_view(), name="roster-file"),
    path("rosters/check/", CheckLines.as_view(), name="roster-check"),
    path(f"{DRAFT}/", OneDraft.as_view(), name="roster"),
    path(f"{DRAFT}/commands/", DraftCommands.as_view(), name="roster-commands"),
    path(f"{DRAFT}/copy/", DraftCopy.as_view(), name="roster-copy"),
    path(f"{DRAFT}/link/", DraftLink.as_view(), name="roster-link"),
    path(f"{DRAFT}/roster.csv", DraftCsv.as_view(), name="roster-csv"),
    path(f"{DRAFT}/roster.txt", DraftText.as_view(), name="roster-text"),
    path(f"{SHARED}/", Shared.as_view(), name="shared-roster"),
    path(f"{SHARED}/roster.csv", SharedCsv.as_view(), name="shared-roster-csv"),
    path(f"{SHARED}/roster.txt", SharedText.as_view(), name="shared-roster-text"),
    path(f"{GANG}/roster/", GangRoster.as_view(), name="gang-roster"),
    path(f"{GANG}/roster.csv", GangCsv.as_view(), name="gang-csv"),
    path(f"{GANG}/roster.txt", GangText.as_view(), name="gang-text"),
    path("campaigns/<number:campaign>/roster-check/", CheckEntry.as_view(), name="entry-check"),
]
