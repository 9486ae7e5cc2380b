from django.db import migrations, models

from campaigns.models.packed import PackedJSONField


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_game_drafts"),
        ("scenarios", "0004_conceal_old_traps"),  # which rewrites the column that the next one copies
    ]

    operations = [
        migrations.AddField("entry", "packed", PackedJSONField(null=True)),
        migrations.CreateModel(
            name="Mention",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("fighter", models.PositiveIntegerField(help_text="0 for the gang itself.")),
                ("public", models.BooleanField(help_text="A line that everyone can read says as much.")),
                (
                    "campaign",
                    models.ForeignKey("campaigns.campaign", models.CASCADE, db_index=False, related_name="+"),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        "campaigns.entry",
                        models.DO_NOTHING,
                        db_constraint=False,
                        db_index=False,
                        related_name="mentions",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["campaign", "seat", "fighter", "entry"], name="mentions_in_order")
                ]
            },
        ),
    ]
