import zlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    """Puts a file's checksum in its address, so that phones can keep it for good, with no build step."""

    def url(self, name: str | None) -> str:
        url = super().url(name)
        checksum = _checksum(name) if name and not settings.DEBUG else ""
        return f"{url}?v={checksum}" if checksum else url


@cache
def _checksum(name: str) -> str:
    found = finders.find(name)
    return f"{zlib.crc32(Path(found).read_bytes()):08x}" if found and Path(found).is_file() else ""
