import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models


def find_former_seats(apps: Apps, editor: object) -> None:
    """Whoever has left is taken to have played the seat that most of their entries were for."""
    entries = apps.get_model("campaigns", "Entry").objects
    theirs = entries.filter(member=models.OuterRef("pk"), seat__isnull=False).values("seat")
    usual = theirs.annotate(count=models.Count("pk")).order_by("-count", "seat").values("seat")[:1]
    members = apps.get_model("campaigns", "Member").objects
    members.filter(user=None, seat=None).update(former_seat=models.Subquery(usual))


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0006_private_entries")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="former_seat",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                help_text="Theirs, until they left.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.seat",
            ),
        ),
        migrations.RunPython(find_former_seats, migrations.RunPython.noop),
    ]
