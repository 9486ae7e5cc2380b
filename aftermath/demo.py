from accounts.models import User


def ensure_demo() -> None:
    """Fill the demo's database, once."""
    User.objects.get_or_create(username="organizer", defaults={"is_owner": True})
    User.objects.get_or_create(username="player")
