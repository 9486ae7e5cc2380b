"""Base classes for the commands of `aftermath`, in the lowest app so that every app can use them."""

import signal
import sys
import threading
from argparse import SUPPRESS
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from accounts import progress


class ProductCommand(BaseCommand):
    """Touches no database unless it calls `prepare_database()`."""

    requires_system_checks = ()

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        for action in parser._actions:
            if action.dest in _DJANGO_OPTIONS:
                action.help = SUPPRESS
        return parser


class DatabaseCommand(ProductCommand):
    """Finds the database ready when `handle()` starts."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare_database()
        return super().execute(*args, **options)


_DJANGO_OPTIONS = {"version", "verbosity", "settings", "pythonpath", "traceback", "no_color", "force_color"}


@contextmanager
def one_process_at_a_time() -> Iterator[None]:
    """Of those that share a data folder."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(settings.DATA_DIR / "starting.lock"))
        except OSError as error:
            raise CommandError(
                f"Cannot write to AFTERMATH_DATA ({settings.DATA_DIR}): {error.strerror}."
            ) from error
        yield


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """Raised inside a migration, it could be swallowed, or leave tables that are not on record."""
    caught: list[int] = []

    def note(number: int, frame: object) -> None:
        caught.append(number)
        print("Stopping, once the database is up to date.", file=sys.stderr)

    stops = (signal.SIGINT, signal.SIGTERM) if threading.current_thread() is threading.main_thread() else ()
    usual = {number: signal.signal(number, note) for number in stops}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
    if caught:
        signal.raise_signal(caught[0])


@one_process_at_a_time()
def prepare_database(*, migrate_server: bool = False) -> None:
    """Silently bring an embedded database up to date. Others may be using a server's, so that is opt-in."""
    embedded = connection.vendor == "sqlite"
    try:
        executor = MigrationExecutor(connection)
    except DatabaseError as error:
        source = connection.settings_dict["NAME"] if embedded else "DATABASE_URL"
        raise CommandError(f"Cannot open the database ({source}): {error}") from error
    if unknown := sorted(executor.loader.applied_migrations.keys() - executor.loader.disk_migrations.keys()):
        raise CommandError(
            f"The database was made by a newer Aftermath: this one has no migration {'.'.join(unknown[0])}. "
            "Upgrade this one, or restore an earlier backup into an empty database."
        )
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if not (embedded or migrate_server):
        raise CommandError("The database at DATABASE_URL is not up to date. Run `aftermath upgrade`.")
    with _holding_back_ctrl_c(), progress.showing("Preparing the database"):
        call_command("migrate", interactive=False, verbosity=0)
