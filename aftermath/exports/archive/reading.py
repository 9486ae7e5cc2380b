"""Importing a campaign: all of it, or nothing.

It is written in many short transactions, so that no other campaign waits, and is hidden until it is whole.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import IO, Any, NamedTuple

import msgspec
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction

from accounts.models import User
from aftermath.chronicle.scenes import closing_scenes
from aftermath.exports.archive import editions
from aftermath.exports.archive.schema import Changed, EntryData, encoded, travelling_models
from aftermath.exports.archive.unpacking import ListOnDisk, Unpacked, convert, read, unpacked
from campaigns import closing, json_files, old_traps
from campaigns.audit import audit
from campaigns.games.editions import store as store_edition
from campaigns.json_files import damaged
from campaigns.ledger import locked, open_turn
from campaigns.models import Campaign, Entry, Mention, Turn
from campaigns.play import schedule_what_follows
from campaigns.store import Image, ImageChange, Store, as_images
from rules.core import dice, words
from rules.core.errors import BadData, Refused
from rules.core.records import Identity, Seat, State
from rules.core.values import plain
from rules.engine import run
from rules.engine.digest import digest
from rules.engine.game import Game
from rules.engine.groups import Change
from rules.kit import turns

BYTES_AT_ONCE = 300_000
ROWS_AT_ONCE = 200


class Imported(NamedTuple):
    campaign: Campaign
    digest: str


def import_campaign(file: IO[bytes], organizer: User | None) -> Imported:
    """Its seats have no players: each claims their gang by invite. Raises `Refused`, with the cause."""
    with staged(file) as campaign:
        return publish(campaign, organizer)


@contextmanager
def staged(file: IO[bytes]) -> Iterator[Campaign]:
    """The campaign, still hidden. It is erased again unless the block publishes it."""
    with unpacked(file) as data:
        name = words.typed(data.heading.name, "file", "The campaign's name")
        ruleset = editions.first_of(data)
        with transaction.atomic():
            campaign = Campaign.objects.create(
                name=name, ruleset_id=ruleset.id, edition_id=store_edition(ruleset), importing=True
            )
        try:
            _fill(campaign, data)
            yield campaign
        except (IntegrityError, DataError, OverflowError):
            raise damaged(
                "its records contradict each other, or hold a figure that is out of range."
            ) from None
        finally:
            if Campaign.objects.filter(pk=campaign.pk, importing=True).exists():
                closing.erase(campaign)


def publish(campaign: Campaign, organizer: User | None) -> Imported:
    game = Game(campaign.ruleset, Store(campaign))
    imported = Imported(campaign, digest(game))
    with transaction.atomic():
        campaign.importing = False
        campaign.save(update_fields=["importing"])
        if organizer:
            campaign.members.create(user=organizer, is_organizer=True)
        schedule_what_follows(campaign, game)
    return imported


def _fill(campaign: Campaign, data: Unpacked) -> None:
    carried = editions.store_all(campaign, data)
    store = _write_records(campaign, data)
    _write_ledger(campaign, store, data, carried)
    _conceal_old_traps(campaign)
    _try_out(Game(campaign.ruleset, Store(campaign)))
    with locked(campaign) as ledger:
        ledger.checkpoint("The campaign is imported from a file, and goes on with new dice.")
    _write_rows(campaign, data)
    closing_scenes(campaign, [turn.number for turn in data.turns if turn.number])  # so that no page has to
    if problems := audit(campaign):
        raise damaged(f"it fails the audit. {problems[0]}")


def _conceal_old_traps(campaign: Campaign) -> None:
    try:
        with transaction.atomic():
            old_traps.conceal(apps, campaign.pk)
    except (
        AttributeError,
        KeyError,
        TypeError,
        ValueError,
    ):  # earlier images are unchecked
        raise damaged("its ledger has a pit trap that makes no sense.") from None


def _batches(lines: ListOnDisk) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        if (size := size + len(line)) > BYTES_AT_ONCE or len(batch) == ROWS_AT_ONCE:
            yield batch
            batch, size = [], 0
    yield batch


def _write_records(campaign: Campaign, data: Unpacked) -> Store:
    """They go through today's types, which fill in any field that has been added since."""
    kinds, store = campaign.ruleset.kinds, Store(campaign)
    if data.records.keys() - kinds.keys():
        raise json_files.newer()
    records = [
        convert(image, kinds[kind], f"a record ({kind})")
        for kind, images in data.records.items()
        for image in images
    ]
    if len({record.identity for record in records}) != len(records):
        raise damaged("it holds a record twice.")
    try:
        with transaction.atomic():
            store.write(as_images(Change(record.identity, None, record) for record in records))
    except KeyError:
        raise damaged("a record points at one that is missing.") from None
    return store


def _write_ledger(campaign: Campaign, store: Store, data: Unpacked, carried: set[str]) -> None:
    state = Game(campaign.ruleset, store).peek(State, 0)
    with transaction.atomic():
        by_serial = {turn.serial: turn for turn in Turn.objects.bulk_create(_turns(campaign, data))}
        open_turn(campaign, max(by_serial, default=0) + 1, state.turn if state else 0)
    replay = _Replay(campaign, store, by_serial, last=data.entries.count)
    for batch in _batches(data.entries):
        entries = [replay.entry(read(line, EntryData, "an entry")) for line in batch]
        editions.require_carried(entries, carried)
        with transaction.atomic():
            for entry in Entry.objects.bulk_create(entries):
                if undone := replay.undone.pop(entry.number, None):
                    campaign.entries.filter(number__in=undone).update(undone_by=entry)
            Mention.index(entries)
    replay.check_that_it_leads_to(data.records)
    campaign.save()


def _turns(campaign: Campaign, data: Unpacked) -> Iterator[Turn]:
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
            columns=turn.columns,
        )


class _Replay:
    """Folds the ledger on the way, for the before-images and to see that it leads to the file's records."""

    def __init__(self, campaign: Campaign, store: Store, by_serial: dict[int, Turn], last: int) -> None:
        self.campaign, self.by_serial, self.last = campaign, by_serial, last
        self.seats = {known_as[2]: store.primary_key(known_as) for known_as in store.images(Seat.kind)}
        self.undone: dict[int, list[int]] = {}  # by the entry that undoes them
        self.folded: dict[Identity, bytes] = {}  # the latest change to each
        self.held = 0  # bytes

    def entry(self, given: EntryData) -> Entry:
        numbering, number = self.campaign.count_entry(given.lines), self.campaign.version
        self._check(number, given)
        if given.undone_by is not None:
            self.undone.setdefault(given.undone_by, []).append(number)
        if given.kind == Entry.Kind.CHECKPOINT.value:
            self.folded, self.held = {}, 0
        same = ("kind", "format", "created", "command", "reads", "writes")
        return Entry(
            campaign=self.campaign,
            **numbering,
            turn=self.by_serial[given.dice],
            seat_id=self.seats[given.seat] if given.seat else None,
            key=f"imported-{number}",  # the old keys could clash with those of this site's jobs
            lines=plain(given.lines),
            changes=[self._fold(change) for change in given.changes],
            **{name: getattr(given, name) for name in same},
        )

    def _check(self, number: int, given: EntryData) -> None:
        if given.dice not in self.by_serial or given.seat not in (None, *self.seats):
            raise damaged(f"entry {number} names a turn or a seat that is missing.")
        if given.undone_by is not None and not number < given.undone_by <= self.last:
            raise damaged(f"entry {number} is undone by one that is missing.")
        for roll in (roll for line in given.lines for roll in line.rolls):
            if len(roll.faces) != len(roll.dice.dice) or any(
                face not in die.faces for die, face in zip(roll.dice.dice, roll.faces, strict=True)
            ):
                raise damaged(f"entry {number} has a roll that its dice cannot show.")

    def _fold(self, change: Changed) -> ImageChange:
        known_as = change.kind, change.group, change.key
        before = self.folded.pop(known_as, b"")
        self.held -= len(before)
        if change.after:
            self.folded[known_as] = after = encoded(change)
            self.held += len(after)
        if self.held > json_files.LARGEST_VALUE:
            raise json_files.too_large(json_files.LARGEST_VALUE, " in its records")
        image = msgspec.json.decode(before, type=Changed).after if before else None
        return ImageChange(
            kind=change.kind, group=change.group, key=change.key, before=image, after=change.after
        )

    def check_that_it_leads_to(self, records: dict[str, list[Image]]) -> None:
        last = (msgspec.json.decode(each, type=Changed) for each in self.folded.values())
        given = {encoded([kind, image]) for kind, images in records.items() for image in images}
        if given != {encoded([change.kind, change.after]) for change in last}:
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


def _write_rows(campaign: Campaign, data: Unpacked) -> None:
    @cache
    def related(model: Any, key: object) -> Any:
        return model._default_manager.filter(campaign=campaign, key=key).first()

    models: dict[str, Any] = travelling_models()
    for label, lines in data.rows.items():
        if (model := models.get(label)) is None:
            raise json_files.newer()
        for batch in _batches(lines):
            try:
                rows = [_row(model(campaign=campaign), read(line, Image, "a row"), related) for line in batch]
                with transaction.atomic():
                    model._default_manager.bulk_create(rows)
            except (ValidationError, LookupError, TypeError, ValueError):
                raise damaged(f"its {model._meta.verbose_name_plural} cannot be read.") from None


def _row(row: Any, given: dict[str, Any], related: Callable[[Any, object], Any]) -> Any:
    if given.keys() - {*row.exported}:
        raise json_files.newer()
    for name, value in given.items():
        field = row._meta.get_field(name)
        if field.is_relation and value is not None:
            value = related(field.related_model, value)
        elif value not in field.empty_values:
            value = field.clean(value, row)
        setattr(row, name, value)
    if hasattr(row, "imported"):
        row.imported()
    return row
