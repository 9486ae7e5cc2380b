"""The game files that an export carries: the campaign's first, and each that it has ever taken up."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from django.db import transaction

from aftermath.exports.archive.schema import EditionData
from aftermath.exports.archive.unpacking import Unpacked, read
from campaigns.games import editions
from campaigns.json_files import damaged, invalid
from campaigns.models import Campaign, Edition, Entry
from rules.core.records import State
from rules.engine.ruleset import Ruleset
from rules.game_files.format.faults import Faulty
from rules.game_files.ruleset import digest_of, from_file
from rules.games import registry

FAULTS_TOLD = 3


def carried_by(campaign: Campaign) -> Iterator[EditionData]:
    for digest in sorted({campaign.edition_id or "", *campaign.taken_up.values_list("pk", flat=True)}):
        yield EditionData(digest=digest, source=editions.source_of(digest) or b"")


def first_of(data: Unpacked) -> Ruleset:
    """What the campaign was created on."""
    heading = data.heading
    if heading.edition is None:
        with suppress(LookupError):
            return registry.ruleset(heading.ruleset)
        raise invalid(f"This site does not have the game “{heading.ruleset[:40]}”.")
    for given in _given(data):
        if given.digest == heading.edition:
            return _loaded(given, heading.ruleset)
    raise damaged("it lacks the game file that the campaign was created on.")


def store_all(campaign: Campaign, data: Unpacked) -> set[str]:
    """Gives their digests."""
    digests = set()
    for given in _given(data):
        ruleset = _loaded(given, campaign.ruleset_id)
        with transaction.atomic():
            editions.store(ruleset)
            campaign.taken_up.add(Edition.objects.only("pk").get(pk=given.digest))
        digests.add(given.digest)
    return digests


def require_carried(entries: Iterable[Entry], carried: Collection[str]) -> None:
    """Even if this site has the file, since that may be somebody's own."""
    for entry in entries:
        for state in (change["after"] for change in entry.changes if change["kind"] == State.kind):
            if state and str(state.get("edition", "")) not in ("", *carried):
                raise damaged(f"entry {entry.number} needs a game file that is missing.")


def _given(data: Unpacked) -> Iterator[EditionData]:
    return (read(line, EditionData, "a game file") for line in data.editions)


def _loaded(given: EditionData, game_id: str) -> Ruleset:
    if digest_of(given.source) != given.digest:
        raise damaged("a game file in it does not match its digest.")
    try:
        ruleset = from_file(given.source)
    except Faulty as faulty:
        told = " ".join(map(str, faulty.faults[:FAULTS_TOLD]))
        raise invalid(f"A game file in it cannot be played on this site. {told}") from None
    if ruleset.id != game_id:
        raise damaged(f"a game file in it is for “{ruleset.id}”, and the campaign for “{game_id[:50]}”.")
    return ruleset
