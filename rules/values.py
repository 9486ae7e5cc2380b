import msgspec
from msgspec.structs import replace

__all__ = ["Value", "replace"]


class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An immutable, typed value that can be stored as JSON and read back."""
