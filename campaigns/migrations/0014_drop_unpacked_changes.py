from django.db import migrations, models

from campaigns.models.packed import PackedJSONField, WithoutSpaces


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0013_pack_and_index")]

    operations = [
        migrations.RemoveField("entry", "changes"),
        migrations.RenameField("entry", "packed", "changes"),
        migrations.AlterField("entry", "changes", PackedJSONField()),
        migrations.SeparateDatabaseAndState(  # or SQLite would copy the table for each
            state_operations=[
                migrations.AlterField("entry", name, models.JSONField(encoder=WithoutSpaces))
                for name in ("command", "lines")
            ]
        ),
    ]
