"""The tables as a set of migrations left them, which need not be as today's models have them."""

from collections.abc import Collection

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BinaryField, Model

from aftermath.hosting.backups.file import BackupError

Migration = tuple[str, str]

_DJANGOS_OWN = {"auth", "contenttypes", "sessions"}
_FLEETING = {"aftermath.cacheentry", "api.allowance"}


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def models_after(migrations: Collection[Migration], whose: str) -> dict[str, type[Model]]:
    loader = MigrationLoader(None)
    if unknown := sorted(set(migrations) - set(loader.graph.nodes)):
        raise BackupError(
            f"{whose} was made by a newer Aftermath: this one has no migration {'.'.join(unknown[0])}. "
            "Upgrade this one first."
        )
    if not migrations:
        return {}
    models = loader.project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {m._meta.label_lower: m for m in models if m._meta.managed and not m._meta.proxy}


def worth_keeping(models: dict[str, type[Model]]) -> dict[str, type[Model]]:
    """Not the counts of requests. The cache's are pickles, and a backup must never be able to run code."""
    return {label: model for label, model in sorted(models.items()) if label not in _FLEETING}


def rows_at_once(model: type[Model], usually: int) -> int:
    """Only a few where each holds a file, such as a photo."""
    return 4 if any(isinstance(field, BinaryField) for field in model._meta.fields) else usually


def hold_anything(models: dict[str, type[Model]]) -> bool:
    ours = (model for model in worth_keeping(models).values() if model._meta.app_label not in _DJANGOS_OWN)
    return any(model._base_manager.exists() for model in ours)
