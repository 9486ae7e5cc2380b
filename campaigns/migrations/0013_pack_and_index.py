from django.apps.registry import Apps
from django.db import migrations

from campaigns.mentions import about

ENTRIES_AT_ONCE = 100


def pack_and_index(apps: Apps, schema_editor: object) -> None:
    entries, mention = apps.get_model("campaigns.Entry")._default_manager, apps.get_model("campaigns.Mention")
    last = 0
    while batch := list(entries.filter(pk__gt=last).order_by("pk")[:ENTRIES_AT_ONCE]):
        for entry in batch:
            entries.filter(pk=entry.pk).update(packed=entry.changes, changes=[])
        mention._default_manager.bulk_create(
            mention(campaign_id=entry.campaign_id, entry_id=entry.pk, **each._asdict())
            for entry in batch
            for each in about(entry)
        )
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0012_packed_changes")]

    operations = [migrations.RunPython(pack_and_index)]
