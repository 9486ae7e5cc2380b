"""What a running site does by itself: the daily backup, and clearing out what has expired."""

import logging
import threading
import time
from contextlib import suppress

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from filelock import FileLock, Timeout

from aftermath.api import rates
from aftermath.hosting.backups import local_copies, writing
from campaigns import closing
from campaigns.games import editions

FIRST_AFTER_SECONDS = 60  # starting is busy enough
EVERY_SECONDS = 15 * 60

logger = logging.getLogger(__name__)


def start() -> None:
    """In each web process, since the owner's page shows that machine's data folder."""
    if not settings.DEMO:  # whose data folder is a real site's too
        threading.Thread(target=_keep_going, name="housekeeping", daemon=True).start()


def _keep_going() -> None:
    time.sleep(FIRST_AFTER_SECONDS)
    while True:
        try:
            do_chores()
        except Exception:
            logger.exception("Housekeeping failed.")
        connection.close()
        time.sleep(EVERY_SECONDS)


def do_chores() -> None:
    """Unless another process is at it. Clearing comes first, since a backup may need the room."""
    with suppress(Timeout), FileLock(settings.DATA_DIR / "housekeeping.lock", timeout=0):
        local_copies.thin_out()
        call_command("clearsessions")
        rates.forget_past_minutes()
        closing.erase_what_is_due()
        editions.clear_out()
        if local_copies.daily_is_due() and writing.has_anything_to_keep():
            writing.keep_a_copy("daily")
            local_copies.thin_out()
