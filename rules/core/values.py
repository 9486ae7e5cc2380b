import re
from typing import Any

import msgspec
from msgspec.structs import replace

__all__ = ["Value", "kebab", "plain", "replace"]


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """An immutable, typed value that can be stored as JSON and read back. It is never part of a cycle."""


def kebab(class_name: str) -> str:
    """`GiveOrder` is stored and sent as `give-order`."""
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


def plain(value: object) -> Any:
    """The value as JSON would give it back: dicts, lists, text and numbers."""
    return msgspec.json.decode(msgspec.json.encode(value))
