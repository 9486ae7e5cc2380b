from django.db import migrations

from campaigns.models.packed import PackedJSONField


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0013_pack_and_index")]

    operations = [
        migrations.RemoveField("entry", "changes"),
        migrations.RenameField("entry", "packed", "changes"),
        migrations.AlterField("entry", "changes", PackedJSONField()),
    ]
