"""Rebuild the tables as they were, fill them, and migrate them to today: all in one transaction."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby, islice
from pathlib import Path
from typing import Any, cast

from django.core.exceptions import FieldDoesNotExist, ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from aftermath.hosting.backups import file, schema
from aftermath.hosting.backups.file import BackupError, Row, Table
from aftermath.hosting.backups.writing import keep_a_copy

BATCH = 500
LOCK_SECONDS = 120


def restore(path: Path, *, replace: bool) -> Path | None:
    """Gives the backup of what it replaced, if there was anything."""
    migrations = file.header(path).migrations
    wanted = schema.worth_keeping(schema.models_after(migrations, "That backup"))
    if not wanted or [line.model for line in file.contents(path) if isinstance(line, Table)] != list(wanted):
        raise file.damaged("tables are missing")

    # SQLite can alter tables in a transaction only if its checks were switched off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        present = schema.models_after(schema.applied(), "The database")
        tables = [connection.ops.quote_name(model._meta.db_table) for model in present.values()]
        _wait_for_everyone(tables)
        occupied = schema.hold_anything(present)
        if occupied and not replace:
            raise BackupError("This site has accounts or campaigns already. To replace them, add --replace.")
        replaced = keep_a_copy("before-restore") if occupied else None
        _drop(tables)
        MigrationExecutor(connection).migrate(_latest_of(migrations))
        _fill(wanted, file.contents(path))
        executor = MigrationExecutor(connection, _check_the_rows)
        executor.migrate(executor.loader.graph.leaf_nodes())
    return replaced


def _check_the_rows(action: str, *details: object) -> None:
    """PostgreSQL alters no table whose checks an earlier migration has left pending."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


def _wait_for_everyone(tables: list[str]) -> None:
    """Letting go after each short try means that no request is ever the victim of a deadlock."""
    if connection.vendor != "postgresql" or not tables:
        return  # on SQLite, the transaction is the lock
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(OperationalError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = 200")
            cursor.execute(f"LOCK TABLE django_migrations, {', '.join(tables)}")
            cursor.execute("SET LOCAL lock_timeout = 0")
            return
        time.sleep(0.1)
    raise BackupError("The database stayed busy. Stop the site, and try again.")


def _drop(tables: list[str]) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"DROP TABLE {table}{cascade}")
    if (recorder := MigrationRecorder(connection)).has_table():
        recorder.flush()


def _latest_of(migrations: list[schema.Migration]) -> list[schema.Migration]:
    graph = MigrationExecutor(connection).loader.graph
    earlier = {parent.key for key in migrations for parent in graph.node_map[key].parents}
    return [key for key in migrations if key not in earlier]


def _fill(models: dict[str, type[Model]], lines: Iterable[Table | Row]) -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:  # a migration that adds a foreign key leaves its check immediate
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    try:
        for table, rows in _batches(models, lines):
            _insert(models[table.model], table.fields, rows)
        connection.check_constraints()
    except (DataError, IntegrityError, FieldDoesNotExist, ValidationError, ValueError, TypeError) as error:
        raise BackupError(f"The database refuses a row of that backup: {error}".splitlines()[0]) from error
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _batches(
    models: dict[str, type[Model]], lines: Iterable[Table | Row]
) -> Iterator[tuple[Table, list[Row]]]:
    table = None
    for are_tables, run in groupby(lines, lambda line: isinstance(line, Table)):
        if are_tables:
            *_, table = run
        elif isinstance(table, Table):
            while rows := list(islice(run, schema.rows_at_once(models[table.model], BATCH))):
                yield table, cast(list[Row], rows)


def _insert(model: type[Model], names: list[str], rows: list[Row]) -> None:
    """Not `bulk_create`, which would put today's date in every `auto_now` column."""
    fields: list[Any] = [model._meta.get_field(name) for name in names]
    quote = connection.ops.quote_name
    columns, marks = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    values = [[_stored(field, value) for field, value in zip(fields, row, strict=True)] for row in rows]
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})", values)


def _stored(field: Any, value: Any) -> Any:
    return (
        None if value is None and field.null else field.get_db_prep_value(field.to_python(value), connection)
    )
