import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("campaigns", "0010_topics"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Photo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "digest",
                    models.SlugField(
                        db_index=False, help_text="Of its subject and its pixels.", max_length=32
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("gang", "Gang"), ("fighter", "Fighter"), ("battle", "Battle")], max_length=7
                    ),
                ),
                ("seat", models.PositiveIntegerField()),
                ("number", models.PositiveIntegerField()),
                ("gang", models.PositiveIntegerField()),
                (
                    "attached",
                    models.BooleanField(default=True, help_text="Until an undo frees its subject's key."),
                ),
                ("added", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="campaigns.campaign",
                    ),
                ),
                ("thumbnail", models.BinaryField()),
                ("preview", models.BinaryField()),
                ("full", models.BinaryField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("campaign", "digest"), name="one_photo_a_digest")
                ],
            },
        ),
    ]
