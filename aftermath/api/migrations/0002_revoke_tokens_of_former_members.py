from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef


def revoke(apps: Apps, editor: object) -> None:
    members = apps.get_model("campaigns", "Member").objects
    theirs = members.filter(campaign=OuterRef("campaign"), user=OuterRef("user"))
    apps.get_model("api", "Token").objects.filter(campaign__isnull=False).exclude(Exists(theirs)).delete()


class Migration(migrations.Migration):
    dependencies = [("api", "0001_initial")]

    operations = [migrations.RunPython(revoke)]
