"""Reading a ruleset's YAML into typed values."""

from pathlib import Path
from typing import Literal, TypeVar

import msgspec
import yaml

from rules.errors import BadData
from rules.values import Value

T = TypeVar("T")

_ROOT = Path(__file__).resolve().parent.parent
_IN_WHEEL = _ROOT / "aftermath" / "_data" / "fixtures"
FIXTURES = _IN_WHEEL if _IN_WHEEL.is_dir() else _ROOT / "fixtures"
_SafeLoader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)

Setting = bool | int | str


class Switch(Value, frozen=True):
    """A figure or choice that an organizer can change for one campaign."""

    id: str
    name: str
    default: Setting
    low: int = 0
    high: int = 1_000_000
    choices: tuple[str, ...] = ()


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
        return msgspec.convert(yaml.load(text, _SafeLoader), shape)
    except (yaml.YAMLError, msgspec.ValidationError, BadData) as error:
        raise BadData(f"fixtures/{path}.yaml: {error}") from error
