"""Reading a request's JSON and query string into typed values."""

import re
from collections.abc import Mapping
from typing import IO, Any

import msgspec
from django.conf import settings
from rest_framework.parsers import BaseParser

from rules.core.errors import Refused

_ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")  # PostgreSQL cannot store it


def invalid(message: str, field: str = "") -> Refused:
    return Refused(message, field=field, code="invalid")


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if len(raw := stream.read(most + 1)) > most:
            raise Refused(f"A request can hold {most:,} bytes at most.", code="too-large")
        if _ESCAPED_NUL.search(raw):
            raise invalid("Text cannot hold control characters.")
        try:
            return msgspec.json.decode(raw)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise invalid(f"That is not JSON that can be read ({error}).") from None


def read(data: object, shape: Any, *, strict: bool = True) -> Any:
    """A query string is all text, so it is read without `strict`."""
    try:
        return msgspec.convert(data, shape, strict=strict)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$")
        named = re.search(r"(?:required|unknown) field `(.*)`", problem)
        field = ".".join(filter(None, [re.sub(r"\[.*?\]", "", place).strip(".`"), named and named[1]]))
        raise invalid(f"{problem[:200]}.", field[:200]) from None
