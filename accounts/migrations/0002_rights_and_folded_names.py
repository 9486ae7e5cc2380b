from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial")]

    operations = [
        # 0.1.0 made this index. The first migration leaves it out, since a restore builds its tables with
        # that, and a backup made on SQLite can hold two names that PostgreSQL's LOWER() takes for one.
        migrations.RunSQL("DROP INDEX IF EXISTS username_unique_in_any_case"),
        migrations.AddField(
            "user",
            "folded_name",
            models.CharField(default="", editable=False, max_length=160),
            preserve_default=False,
        ),
        migrations.AddField(
            "user",
            "namesake",
            models.PositiveSmallIntegerField(
                default=0,
                help_text="Tells apart accounts from before names were folded, whose names fold alike.",
            ),
        ),
        migrations.AddField(
            "user",
            "invite",
            models.CharField(blank=True, help_text="The one that made this account.", max_length=32),
        ),
        migrations.AddField(
            "user",
            "starts_campaigns",
            models.BooleanField(default=False, help_text="The site's owner grants it."),
        ),
    ]
