"""Importing a campaign: all of it, or nothing."""

from collections.abc import Iterator
from typing import IO, Any, NamedTuple

import msgspec
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction

from accounts.models import User
from aftermath.club import files
from aftermath.club.archive.shapes import (
    KIND,
    MOST_MEGABYTES,
    VERSION,
    CampaignData,
    checksum,
    travelling_models,
)
from aftermath.club.files import damaged
from campaigns import jobs
from campaigns.audit import audit
from campaigns.ledger import locked, open_turn
from campaigns.models import Campaign, Entry, Turn
from campaigns.store import Image, ImageChange, Store, as_images, tables
from rules import dice, registry, words
from rules.common import turns
from rules.engine import run
from rules.engine.game import Game
from rules.engine.memory import digest
from rules.engine.world import Change
from rules.errors import BadData, Refused
from rules.records import FORMAT, Identity, Seat, State
from rules.values import plain


class Imported(NamedTuple):
    campaign: Campaign
    digest: str


def import_campaign(file: IO[bytes], organizer: User | None) -> Imported:
    """Its seats have no players: each claims their gang by invite. Raises `Refused`, with the cause."""
    data = _read(file)
    try:
        with transaction.atomic():
            campaign = _create(data)
            if organizer:
                campaign.members.create(user=organizer, is_organizer=True)
            return Imported(campaign, digest(Game(campaign.ruleset, Store(campaign))))
    except (IntegrityError, DataError, OverflowError):
        raise damaged("its records contradict each other, or hold a figure that is out of range.") from None


def _read(file: IO[bytes]) -> CampaignData:
    what = "a campaign exported from Aftermath"
    document = files.read_json(file, kind=KIND, what=what, newest=VERSION, megabytes=MOST_MEGABYTES)
    if document.get("checksum") != checksum(document.get("campaign")):
        raise damaged("it has changed since it was exported, so its checksum does not match.")
    data: CampaignData = _convert(document.get("campaign"), CampaignData, "the campaign")
    if data.format > FORMAT:
        raise files.newer()
    if data.ruleset not in registry.IDS:
        raise Refused(
            f"This site does not have the game “{data.ruleset[:40]}”.", field="file", code="invalid"
        )
    return data


def _convert(value: object, shape: Any, what: str) -> Any:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        if "unknown field" in str(error):
            raise files.newer() from None
        raise damaged(f"{what} cannot be read ({str(error)[:200]}).") from None


def _create(data: CampaignData) -> Campaign:
    name = words.typed(data.name, "file", "The campaign's name")
    campaign = Campaign.objects.create(name=name, ruleset_id=data.ruleset, version=len(data.entries))
    store = _write_records(campaign, data)
    _write_ledger(campaign, store, data)
    _try_out(Game(campaign.ruleset, store))
    with locked(campaign) as ledger:
        ledger.checkpoint("The campaign is imported from a file, and goes on with new dice.")
        if campaign.ruleset.due(Game(campaign.ruleset, ledger.store)):
            jobs.schedule(campaign, "advance")
    _write_rows(campaign, data)
    connection.check_constraints([table.model._meta.db_table for table in tables().values()])
    if problems := audit(campaign):
        raise damaged(f"it fails the audit. {problems[0]}")
    return campaign


def _write_records(campaign: Campaign, data: CampaignData) -> Store:
    """They go through today's types, which fill in any field that has been added since."""
    kinds, store = campaign.ruleset.kinds, Store(campaign)
    if data.records.keys() - kinds.keys():
        raise files.newer()
    records = [
        _convert(image, kinds[kind], f"a record ({kind})")
        for kind, images in data.records.items()
        for image in images
    ]
    if len({record.identity for record in records}) != len(records):
        raise damaged("it holds a record twice.")
    try:
        store.write(as_images(Change(record.identity, None, record) for record in records))
    except KeyError:
        raise damaged("a record points at one that is missing.") from None
    return store


def _write_ledger(campaign: Campaign, store: Store, data: CampaignData) -> None:
    by_serial = {turn.serial: turn for turn in Turn.objects.bulk_create(_turns(campaign, data))}
    state = Game(campaign.ruleset, store).peek(State, 0)
    open_turn(campaign, max(by_serial, default=0) + 1, state.turn if state else 0)
    entries = Entry.objects.bulk_create(_entries(campaign, store, data, by_serial), batch_size=200)
    undone = []
    for entry, given in zip(entries, data.entries, strict=True):
        if given.undone_by is not None:
            if not entry.number < given.undone_by <= len(entries):
                raise damaged(f"entry {entry.number} is undone by one that is missing.")
            entry.undone_by = entries[given.undone_by - 1]
            undone.append(entry)
    Entry.objects.bulk_update(undone, ["undone_by"], batch_size=200)


def _turns(campaign: Campaign, data: CampaignData) -> Iterator[Turn]:
    for turn in data.turns:
        if turn.secret and dice.commitment(bytes.fromhex(turn.secret)) != turn.commitment:
            raise damaged(f"the dice secret of turn {turn.number} is not the one that was promised.")
        yield Turn(
            campaign=campaign,
            serial=turn.serial,
            number=turn.number,
            secret=turn.secret or "",
            sealed="" if turn.secret else turn.commitment,
            counter=turn.drawn,
            closed=True,
            standings=plain(turn.standings),
        )


def _entries(
    campaign: Campaign, store: Store, data: CampaignData, by_serial: dict[int, Turn]
) -> Iterator[Entry]:
    """Folds the ledger on the way, for the before-images and to see that it leads to the file's records."""
    seats = {key: store.primary_key((kind, group, key)) for kind, group, key in store.images(Seat.kind)}
    folded: dict[Identity, Image | None] = {}
    for number, entry in enumerate(data.entries, 1):
        if entry.dice not in by_serial or entry.seat not in (None, *seats):
            raise damaged(f"entry {number} names a turn or a seat that is missing.")
        for roll in (roll for line in entry.lines for roll in line.rolls):
            if len(roll.faces) != len(roll.dice.dice) or any(
                face not in die.faces for die, face in zip(roll.dice.dice, roll.faces, strict=True)
            ):
                raise damaged(f"entry {number} has a roll that its dice cannot show.")
        if entry.kind == Entry.Kind.CHECKPOINT.value:
            folded.clear()
        changes = []
        for each in entry.changes:
            before = folded.get(known_as := (each.kind, each.group, each.key))
            changes.append(
                ImageChange(kind=each.kind, group=each.group, key=each.key, before=before, after=each.after)
            )
            folded[known_as] = each.after
        yield Entry(
            campaign=campaign,
            number=number,
            turn=by_serial[entry.dice],
            seat_id=seats[entry.seat] if entry.seat else None,
            key=f"imported-{number}",  # the old keys could clash with those of this site's jobs
            lines=plain(entry.lines),
            changes=changes,
            **{
                name: getattr(entry, name)
                for name in ("kind", "format", "created", "command", "reads", "writes")
            },
        )
    records = {checksum([kind, image]) for kind, images in data.records.items() for image in images}
    if records != {checksum([known_as[0], image]) for known_as, image in folded.items() if image}:
        raise damaged("its records are not the ones that its ledger leads to.")


def _try_out(game: Game) -> None:
    """Work out what the pages will, so that a gang of an unknown faction is refused now and not later."""
    try:
        turns.standings(game), turns.holdups(game), game.ruleset.board(game)
        for gang in game.gangs():
            game.ruleset.sheet(game, gang.seat)
            list(run.offers(game, gang.seat, organizer=False))
    except (
        LookupError,
        StopIteration,
        RuntimeError,
        TypeError,
        ValueError,
        AttributeError,
        BadData,
        Refused,
    ) as error:
        cause = f"{type(error).__name__}: {str(error)[:100]}"
        raise damaged(f"its records do not fit this site's rules for the game ({cause}).") from None


def _write_rows(campaign: Campaign, data: CampaignData) -> None:
    models: dict[str, Any] = travelling_models()
    for label, rows in data.rows.items():
        if (model := models.get(label)) is None or any(row.keys() - {*model.exported} for row in rows):
            raise files.newer()
        try:
            model._default_manager.bulk_create([_row(campaign, model, row) for row in rows], batch_size=200)
        except (ValidationError, LookupError, TypeError, ValueError):
            raise damaged(f"its {model._meta.verbose_name_plural} cannot be read.") from None


def _row(campaign: Campaign, model: Any, given: dict[str, Any]) -> Any:
    row = model(campaign=campaign)
    for name, value in given.items():
        field = model._meta.get_field(name)
        if field.is_relation and value is not None:
            value = field.related_model._default_manager.filter(campaign=campaign, key=value).first()
        elif value not in field.empty_values:
            value = field.clean(value, row)
        setattr(row, name, value)
    if hasattr(row, "imported"):
        row.imported()
    return row
