"""Reading a ruleset's YAML into typed values."""

from collections.abc import Container, Iterable
from pathlib import Path
from typing import Literal, Protocol, TypeVar

import msgspec
import yaml

from rules.core.errors import BadData
from rules.core.values import Value

T = TypeVar("T")

_ROOT = Path(__file__).resolve().parents[2]
_IN_WHEEL = _ROOT / "aftermath" / "_data" / "fixtures"
FIXTURES = _IN_WHEEL if _IN_WHEEL.is_dir() else _ROOT / "fixtures"
SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

Setting = bool | int | str


class Switch(Value, frozen=True):
    """A figure or choice that an organizer can change for one campaign."""

    id: str
    name: str
    default: Setting
    low: int = 0
    high: int = 1_000_000
    choices: tuple[str, ...] = ()
    pattern: str = ""  # that text has to match
    example: str = ""  # the same, in words


class Ruling(Value, frozen=True):
    """What the app does where the book is silent, or contradicts itself."""

    id: str
    name: str
    text: str
    source: Literal["reading", "ours"] = "reading"
    switches: tuple[Switch, ...] = ()


def load(path: str, shape: type[T]) -> T:
    """Read `fixtures/PATH.yaml` as `shape`, naming the file and the place if it does not fit."""
    text = (FIXTURES / f"{path}.yaml").read_text(encoding="utf-8")
    try:
        return msgspec.convert(yaml.load(text, SafeLoader), shape)
    except (yaml.YAMLError, msgspec.ValidationError, BadData) as error:
        raise BadData(f"fixtures/{path}.yaml: {error}") from error


class _HasId(Protocol):
    @property
    def id(self) -> str: ...


_Entry = TypeVar("_Entry", bound=_HasId)


def by_id(where: str, entries: Iterable[_Entry]) -> dict[str, _Entry]:
    found: dict[str, _Entry] = {}
    for entry in entries:
        if entry.id in found:
            raise BadData(f"{where}: the id {entry.id!r} is used twice.")
        found[entry.id] = entry
    return found


def resolve(where: str, what: str, ids: Iterable[str], known: Container[str]) -> None:
    for id in ids:
        if id not in known:
            raise BadData(f"{where}: there is no {what} {id!r}.")
