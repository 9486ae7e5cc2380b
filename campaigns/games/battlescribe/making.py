"""Converting an uploaded zip, and keeping the result. The page and the API both go through here."""

import io
from typing import IO

from accounts.models import User
from campaigns.games import uploads
from rules.core.errors import Refused
from rules.game_files.catalogues import files
from rules.game_files.catalogues.converting import Converted, Preview, Wishes, convert


def read(file: IO[bytes]) -> bytes:
    """Enough of it to tell that it is too large."""
    return file.read(files.LARGEST_ZIP + 1)


def converted(user: User, data: bytes, wishes: Wishes) -> Converted:
    user.check_may_start_campaigns()
    uploads.count_a_try(user)
    return convert(files.from_zip(data), wishes)


def save(user: User, data: bytes, wishes: Wishes) -> tuple[uploads.Uploaded, Preview]:
    source, preview = converted(user, data, wishes)
    try:
        return uploads.upload(user, io.BytesIO(source)), preview
    except uploads.FaultyFile as faulty:
        message = f"The converted game cannot be played. {faulty.faults[0].message}"
        raise Refused(message, field="file", code="invalid") from None
