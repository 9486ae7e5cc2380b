from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0002_turn_sealed")]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="touches",
            field=models.PositiveIntegerField(
                default=0, help_text="Changes to its pages outside the ledger."
            ),
        ),
    ]
