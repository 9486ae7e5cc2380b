"""Cursor paging. The cursor is the key of the last row, so rows added meanwhile shift nothing."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Annotated, Generic, TypeVar

from msgspec import Meta
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from aftermath.api.endpoints import Key, Query
from rules.core.values import Value

T = TypeVar("T")
RowT = TypeVar("RowT")


class Paging(Query, frozen=True, kw_only=True):
    after: Annotated[Key, Meta(description="Start after the row with this id, key or number.")] = 0
    limit: Annotated[int, Meta(ge=1, le=200)] = 100


class NumberedPage(Query, frozen=True, kw_only=True):
    """For rows that have no key to go by."""

    page: Annotated[int, Meta(ge=1, le=999_999, description="A reply's `next`.")] = 1


class Page(Value, Generic[T], frozen=True):
    """`next` is the address of the next page, or null. A page before the last may be short, or empty."""

    results: list[T]
    next: str | None = None


def page(
    request: Request, paging: Paging, rows: Iterable[RowT], key: Callable[[RowT], int]
) -> tuple[list[RowT], str | None]:
    """Of `rows`, which start after the cursor, one page; and the address of the next."""
    found = list(islice(rows, paging.limit + 1))
    if len(found) <= paging.limit:
        return found, None
    return found[:-1], address_after(request, key(found[-2]))


def address_after(request: Request, cursor: int | None) -> str | None:
    return None if cursor is None else replace_query_param(request.build_absolute_uri(), "after", cursor)
