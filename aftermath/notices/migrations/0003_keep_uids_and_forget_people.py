from urllib.parse import urlsplit

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Exists, OuterRef


def keep_uids(apps: Apps, editor: object) -> None:
    """Calendars that follow a feed know its events by these."""
    for board in apps.get_model("notices", "Noticeboard").objects.all():
        board.calendar_id = f"{board.pk}@{urlsplit(board.origin).hostname}"
        board.save(update_fields=["calendar_id"])


def take_names_out_of_mail(apps: Apps, editor: object) -> None:
    for job in apps.get_model("campaigns", "Job").objects.filter(kind="mail"):
        if job.payload["body"].endswith("To confirm it:"):
            job.payload["body"] = None
            job.save(update_fields=["payload"])


def end_subscriptions_of_former_members(apps: Apps, editor: object) -> None:
    members = apps.get_model("campaigns", "Member").objects
    theirs = members.filter(campaign=OuterRef("campaign"), user=OuterRef("user"))
    apps.get_model("notices", "Subscription").objects.exclude(Exists(theirs)).delete()


class Migration(migrations.Migration):
    dependencies = [("notices", "0002_authors_and_calendar_ids")]

    operations = [
        migrations.RunPython(keep_uids),
        migrations.RunPython(take_names_out_of_mail),
        migrations.RunPython(end_subscriptions_of_former_members),
    ]
