import re
from typing import Any

import msgspec
from msgspec.structs import replace

__all__ = ["Value", "kebab", "plain", "replace"]


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable, typed value that can be stored as JSON and read back."""


def kebab(class_name: str) -> str:
    """`GiveOrder` is stored and sent as `give-order`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


def plain(value: object) -> Any:
    """The value as JSON would give it back: dicts, lists, text and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))
