"""Saving and changing a person's drafts. Pages and the API both go through here."""

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import User
from campaigns.games import editions
from campaigns.models.campaigns import link_token
from factions.models.drafts import Draft
from rules.core.basis import Basis
from rules.core.errors import Refused
from rules.core.log import Line
from rules.kit.rosters.drafts import SEAT, Workbench
from rules.kit.rosters.entering import EnterRoster

MOST_DRAFTS = 100


def drafts_of(user: User) -> QuerySet[Draft]:
    return Draft.objects.filter(owner=user).order_by("-changed", "-pk")


def _locked(draft: Draft) -> Draft:
    return get_object_or_404(Draft.objects.select_for_update(), pk=draft.pk)


@transaction.atomic
def create(user: User, bench: Workbench, key: str = "") -> Draft:
    """`key` names the input, so that the same one sent twice makes one draft."""
    User.objects.select_for_update().get(pk=user.pk)
    if key and (twin := drafts_of(user).filter(last_input=key).first()):
        return twin
    if drafts_of(user).count() >= MOST_DRAFTS:
        raise Refused(f"You can keep {MOST_DRAFTS} rosters. Delete one to make room.")
    return Draft.objects.create(
        owner=user,
        ruleset_id=bench.ruleset.id,
        edition_id=editions.store(bench.ruleset),
        records=bench.images(),
        last_input=key,
    )


@transaction.atomic
def give(draft: Draft, command: object, key: str = "") -> list[Line]:
    """Gives what the command said, or nothing for a repeat."""
    latest, lines = _locked(draft), []
    bench = latest.open()
    if not key or key != latest.last_input:
        lines = bench.give(command)
    _save(draft, bench, key)
    return lines


@transaction.atomic
def replace_whole(draft: Draft, bench: Workbench, basis: Basis | None) -> None:
    _locked(draft).open().require_unchanged(EnterRoster, {}, basis)
    _save(draft, bench)


def _save(draft: Draft, bench: Workbench, key: str = "") -> None:
    draft.records, draft.last_input = bench.images(), key
    draft.save(update_fields=["records", "last_input", "changed"])


def copy(draft: Draft, key: str = "") -> Draft:
    """With the prices that were paid, and without the share link."""
    bench = draft.open()
    bench.give({"command": "rename-gang", "name": f"{bench.game.name(SEAT)[:33]} (copy)"})
    return create(draft.owner, bench, key)


def copy_shared(draft: Draft, user: User, key: str = "") -> Draft:
    """Built afresh from what the link shows, so that it holds no secret."""
    bench = draft.open()
    roster = bench.adapter.roster(bench.rivals_view(), SEAT)
    return create(user, Workbench.of(bench.ruleset, roster, bench.limit), key)


def share(draft: Draft, *, on: bool) -> None:
    """A link that has been switched off never works again."""
    draft.share_token = (draft.share_token or link_token()) if on else None
    draft.save(update_fields=["share_token"])
