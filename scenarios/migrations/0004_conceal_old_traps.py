from django.apps.registry import Apps
from django.db import migrations

from campaigns.old_traps import conceal


def conceal_everywhere(apps: Apps, schema_editor: object) -> None:
    campaigns = apps.get_model("campaigns.Campaign")._default_manager.filter(ruleset_id="wasteland")
    for campaign in campaigns.values_list("pk", flat=True):
        conceal(apps, campaign)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_invite_on_tv"),
        ("factions", "0003_draft"),
        ("scenarios", "0003_check_in"),
    ]

    operations = [migrations.RunPython(conceal_everywhere, migrations.RunPython.noop)]
