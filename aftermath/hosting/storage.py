import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    """Puts a file's checksum in its address, so that phones can keep it for good, with no build step."""

    def url(self, name: str | None) -> str:
        return _versioned(super().url, name) if name and not settings.DEBUG else super().url(name)


@cache
def _versioned(url_of: Callable[[str], str], name: str) -> str:
    found = finders.find(name)
    if not (found and Path(found).is_file()):
        return url_of(name)
    return f"{url_of(name)}?v={zlib.crc32(Path(found).read_bytes()):08x}"
