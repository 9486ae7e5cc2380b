from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="turn",
            name="sealed",
            field=models.CharField(
                blank=True, help_text="Its hash, if an export left it out.", max_length=64
            ),
        ),
    ]
