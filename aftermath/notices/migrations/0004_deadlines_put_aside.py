from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0003_keep_uids_and_forget_people"),
    ]

    operations = [
        migrations.AddField(
            model_name="noticeboard",
            name="put_aside",
            field=models.JSONField(default=list, help_text="Earlier phases' deadlines, for an undo."),
        ),
    ]
