import pytest

from accounts.models import User
from tests.accounts.people import PASSWORD


@pytest.fixture
def owner(db):
    return User.objects.create_user("Olga", PASSWORD, is_owner=True)


@pytest.fixture
def player(db):
    return User.objects.create_user("Piet", PASSWORD)
