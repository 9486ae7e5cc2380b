"""Django takes longer to write a small query than PostgreSQL takes to run it."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
P = ParamSpec("P")


def written_once(select: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """For a query that most requests make. Its SQL is kept for each set of arguments; its rows never are.

    It runs as a raw query, so related values come as annotations, not by `select_related()`.
    """

    def write(*arguments: P.args, **keywords: P.kwargs) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = select(*arguments, **keywords)
        return rows.model, *rows.query.sql_with_params()

    kept: Callable[..., tuple[type[M], str, tuple[Any, ...]]] = lru_cache(maxsize=4096)(write)

    @wraps(select)
    def run(*arguments: P.args, **keywords: P.kwargs) -> list[M]:
        try:
            model, sql, values = kept(*arguments, **keywords)
        except EmptyResultSet:  # as for an id that is too large for its column
            return []
        return list(model._default_manager.raw(sql, values))

    return run
