"""Storing the editions that campaigns, drafts and uploads point at, for as long as any does."""

from contextlib import suppress
from functools import cache
from typing import Any

from django.db import IntegrityError
from django.dispatch import receiver
from django.http import Http404, HttpResponse

from campaigns import downloads
from campaigns.ledger import entry_made
from campaigns.models import Edition, Entry
from rules.engine.ruleset import Ruleset
from rules.game_files import editions
from rules.game_files.ruleset import by_digest, libraries
from rules.games import registry

MEDIA_TYPE = "application/yaml"
NO_FILE = "This game is not played from a file."


def digest_of(ruleset: Ruleset) -> str | None:
    """None for a game that is written in Python."""
    return ruleset.part(editions.Edition).digest if ruleset.has(editions.Edition) else None


def described(game: Ruleset | Edition) -> dict[str, Any]:
    """What a list of games tells of one."""
    same = {name: getattr(game, name) for name in ("name", "summary", "credit")}
    return same | {"features": sorted(game.features), "words": dict(game.words)}


def store(ruleset: Ruleset) -> str | None:
    """Gives its digest. Point at it in the same transaction, or it may be cleared out."""
    if (digest := digest_of(ruleset)) and not Edition.objects.filter(pk=digest).exists():
        row = Edition(digest, ruleset.id, source=ruleset.part(editions.Edition).source, **described(ruleset))
        Edition.objects.bulk_create([row], ignore_conflicts=True)
    return digest


def source_of(digest: str) -> bytes | None:
    if digest in _shipped():  # which is stored only once something points at it
        return _shipped()[digest]
    found = Edition.objects.filter(pk=digest).values_list("source", flat=True).first()
    return None if found is None else bytes(found)


libraries.append(source_of)


@cache
def _shipped() -> dict[str, bytes]:
    parts = (each.part(editions.Edition) for each in registry.rulesets() if each.has(editions.Edition))
    return {part.digest: part.source for part in parts}


@receiver(entry_made)
def _keep_what_is_taken_up(entry: Entry, **signal: Any) -> None:
    """For good, even if it is undone: the chronicle and exports go through the whole ledger."""
    if entry.command.get("command") == editions.TakeUpEdition.tag():
        store(by_digest(digest := entry.command["edition"]))
        entry.campaign.taken_up.add(digest)


def clear_out() -> None:
    """Those that nothing points at."""
    unused = Edition.objects.filter(**{link.name: None for link in Edition._meta.related_objects})
    with suppress(IntegrityError):  # one has just come into use
        unused.only("pk").delete()


def download(ruleset: Ruleset) -> HttpResponse:
    """Byte for byte, so that it has the same digest wherever it is uploaded."""
    if not ruleset.has(editions.Edition):
        raise Http404(NO_FILE)
    return downloads.download(ruleset.id, ".yaml", ruleset.part(editions.Edition).source, MEDIA_TYPE)
