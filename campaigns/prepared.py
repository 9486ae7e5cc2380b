"""Queries that every phone keeps making, which the ORM takes longer to write than the database to run."""

import sys
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
MOST_KEPT = 4_096  # of each query


def prepared(query: Callable[..., QuerySet[M, Any]]) -> Callable[..., list[M]]:
    """For a function whose SQL depends on its arguments alone. It is written once for each of them."""

    @lru_cache(maxsize=MOST_KEPT)
    def written(*arguments: Hashable) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = query(*arguments)
        sql, parameters = rows.query.sql_with_params()
        return rows.model, sys.intern(sql), parameters

    def run(*arguments: Hashable) -> list[M]:
        try:
            model, sql, parameters = written(*arguments)
        except EmptyResultSet:  # as for an id that is out of range
            return []
        return list(model._default_manager.raw(sql, parameters))

    return run
