"""Reading one moment of the database, while others go on writing."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import connection, transaction


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query in this block sees the same state, and no command waits for it. It is for reading only.

    Inside a transaction it adds nothing.
    """
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            # The lock waits for a restore, whose tables would look empty from an earlier moment.
            connection.cursor().execute(
                "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; LOCK django_migrations IN ACCESS SHARE MODE"
            )
            yield
    else:
        with ExitStack() as stack:
            _begin_without_the_write_lock(stack, connection)
            yield


def _begin_without_the_write_lock(stack: ExitStack, sqlite: Any) -> None:
    sqlite.ensure_connection()  # connecting sets the mode
    usual, sqlite.transaction_mode = sqlite.transaction_mode, "DEFERRED"
    try:
        stack.enter_context(transaction.atomic())
    finally:
        sqlite.transaction_mode = usual
