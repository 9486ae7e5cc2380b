"""The key that signs sessions and one-time links, made on first use."""

import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            _create(path)
        return path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"AFTERMATH_DATA must be a folder that Aftermath can write to. {folder}: {error.strerror}."
        ) from error


def _create(path: Path) -> None:
    """Link a finished file (mode 600) into place, so processes that start together agree on one key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        try:
            path.hardlink_to(draft.name)
        except FileExistsError:
            return
        except OSError:  # a file system without hard links, such as a memory stick's
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
