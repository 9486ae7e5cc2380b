"""Class names are the API's command names and the tags of stored steps, so a rename can break a promise."""

import lzma

import pytest

from tests.platform import names
from tests.platform.release import KEPT


@pytest.mark.parametrize("release", sorted(KEPT.glob("*.names.xz")), ids=lambda path: path.name)
def test_no_released_name_goes_missing(release):
    released = set(lzma.decompress(release.read_bytes()).decode().splitlines())

    assert "wasteland record queue.steps roll-wound.fighter" in released
    assert sorted(released - names.present()) == []
