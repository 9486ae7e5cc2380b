"""JSON in less room."""

import json
import zlib
from typing import TYPE_CHECKING, Any

import msgspec
from django.db import models

if TYPE_CHECKING:
    _Field = models.Field[Any, Any]
else:
    _Field = models.Field


def unpacked(stored: bytes | memoryview) -> bytes:
    return zlib.decompress(stored)


class WithoutSpaces(json.JSONEncoder):
    item_separator, key_separator = ",", ":"


class PackedJSONField(_Field):
    """Compressed, for what is large, repeats itself, and is never searched."""

    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: bytes | None, expression: object, connection: object) -> Any:
        return None if value is None else msgspec.json.decode(unpacked(value))

    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else zlib.compress(msgspec.json.encode(value))
