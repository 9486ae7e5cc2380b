import gzip
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

import msgspec
from django.conf import settings
from django.utils import timezone

from aftermath.hosting.atomic_files import replacing
from aftermath.hosting.backups import local_copies, schema
from aftermath.hosting.backups.file import FORMAT, BackupError, End, Header, Row, Table
from campaigns.snapshot import snapshot


def write(stream: IO[bytes]) -> None:
    """One moment of the database as it is, migrated or not. Nobody has to wait meanwhile."""
    if not schema.applied():
        raise BackupError("There is nothing to back up. Check AFTERMATH_DATA or DATABASE_URL.")
    with snapshot(), gzip.GzipFile("", "wb", 6, stream) as packed:
        packed.writelines(msgspec.json.encode(line) + b"\n" for line in _lines())


def _lines() -> Iterator[Header | Table | Row | End]:
    migrations = schema.applied()
    models = schema.worth_keeping(schema.models_after(migrations, "The database"))
    yield Header(FORMAT, version("aftermath"), timezone.now(), migrations)
    count = 0
    for label, model in models.items():
        fields = [field.attname for field in model._meta.local_concrete_fields if not field.generated]
        yield Table(label, fields)
        rows = model._base_manager.order_by("pk").values_list(*fields)
        for row in rows.iterator(schema.rows_at_once(model, 100)):
            count += 1
            yield list(row)
    yield End(count)


def write_file(path: Path) -> None:
    with replacing(path) as stream:
        write(stream)


def keep_a_copy(occasion: local_copies.Occasion) -> Path:
    write_file(path := local_copies.new_path(occasion))
    return path


def has_anything_to_keep() -> bool:
    return not settings.DEMO and schema.hold_anything(schema.models_after(schema.applied(), "The database"))


def back_up_before_migrating(plan: list[Any], **signal: Any) -> None:
    """Receives `pre_migrate`, so it runs whichever command migrates."""
    try:
        if plan and has_anything_to_keep():
            print(f"Upgrading the database. Its backup is {keep_a_copy('before-upgrade')}", file=sys.stderr)
    except OSError as error:
        raise BackupError(f"Cannot back up to AFTERMATH_DATA, so nothing was upgraded: {error}.") from error
