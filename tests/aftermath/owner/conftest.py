import pytest

from accounts.models import User
from tests.aftermath.api.club import Club


@pytest.fixture
def club(db, settings, tmp_path):
    """With an `owner`, who is in no campaign."""
    settings.DATA_DIR = tmp_path
    club = Club().start()
    club.users["owner"] = User.objects.create_user("Olga", is_owner=True)
    return club
