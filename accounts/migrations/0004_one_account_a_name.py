from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_fold_names_and_keep_rights")]

    operations = [
        migrations.AddConstraint(
            "user", models.UniqueConstraint(fields=("folded_name", "namesake"), name="one_account_a_name")
        )
    ]
