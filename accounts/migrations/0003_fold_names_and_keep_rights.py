from collections import Counter

from django.apps.registry import Apps
from django.db import migrations

from accounts.models import fold


def fold_names_and_keep_rights(apps: Apps, editor: object) -> None:
    """Nobody is renamed, so nobody is locked out: the password tells namesakes apart."""
    seen: Counter[str] = Counter()
    for user in apps.get_model("accounts", "User").objects.order_by("pk"):
        user.folded_name = fold(user.username)
        user.namesake, user.starts_campaigns = seen[user.folded_name], True
        user.save(update_fields=["folded_name", "namesake", "starts_campaigns"])
        seen[user.folded_name] += 1


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_rights_and_folded_names")]

    operations = [migrations.RunPython(fold_names_and_keep_rights)]
