"""Finding a part of a draft's data, together with its type in the format."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from rules.core.errors import Refused
from rules.game_files.format.document import HOOKS, GameFile
from rules.game_files.format.effects import WORDS, Effect
from rules.game_files.format.faults import Path
from rules.game_files.format.writing import as_data
from rules.kit.house_rules.fields import fields_of, kinds_of

Data = dict[str, Any]


class Gone(Refused):
    def __init__(self) -> None:
        super().__init__("That part is no longer in the draft.", code="stale")


def bare(kind: inspect.Type) -> inspect.Type:
    kind = kinds_of(kind)[0]
    return bare(kind.type) if isinstance(kind, inspect.Metadata) else kind


def names(kind: inspect.Type) -> str:
    """What a text of this kind has to be the id of, if anything."""
    return str((getattr(kind, "extra", None) or {}).get("names", ""))


def default_of(field: inspect.Field) -> Any:
    if field.default_factory is not msgspec.NODEFAULT:
        return as_data(field.default_factory())
    return None if field.default is msgspec.NODEFAULT else as_data(field.default)


def word_of(effect: Data) -> str:
    return next(key for key in effect if key in WORDS)


@cache
def _kind_of(shape: type) -> inspect.Type:
    return inspect.type_info(shape)


class Place(NamedTuple):
    """`value` is the data itself, so changing it changes the draft."""

    path: Path
    kind: inspect.Type
    value: Any

    @property
    def shape(self) -> type | None:
        return self.kind.cls if isinstance(self.kind, inspect.StructType) else None

    @property
    def holds(self) -> type | None:
        """What it is a list or a mapping of."""
        inner = getattr(self.kind, "item_type", None) or getattr(self.kind, "value_type", None)
        if isinstance(inner, inspect.VarTupleType):
            return tuple
        found = getattr(inner and bare(inner), "cls", None)
        return found if found and issubclass(found, msgspec.Struct | Effect) else None

    def inside(self, step: str | int) -> "Place":
        """Whatever is at its default is written out on the way."""
        kind, value = self.kind, self.value
        if self.shape:
            fields = (each for each in fields_of(self.shape) if each.encode_name == step)
            if not (field := next(fields, None)) or value.get(step, default_of(field)) is None:
                raise Gone
            inner, found = field.type, value.setdefault(step, default_of(field))
        elif isinstance(kind, inspect.DictType):
            if self.path == ("procedures",) and step in HOOKS:
                value.setdefault(step, [])
            if step not in value:
                raise Gone
            inner, found = kind.value_type, value[step]
        elif isinstance(kind, inspect.VarTupleType) and str(step) in map(str, range(len(value))):
            inner, found = kind.item_type, value[step := int(step)]
        else:
            raise Gone
        is_effect = getattr(inner, "cls", None) is Effect
        return Place((*self.path, step), _kind_of(WORDS[word_of(found)]) if is_effect else bare(inner), found)

    def each(self) -> list["Place"]:
        steps = range(len(self.value)) if isinstance(self.value, list) else list(self.value)
        return [self.inside(step) for step in steps]


def find(data: Data, steps: Iterable[str | int]) -> Place:
    place = Place((), _kind_of(GameFile), data)
    for step in steps:
        place = place.inside(step)
    return place


def nearest(data: Data, steps: Iterable[str | int]) -> Place:
    """The last part on the way that has a form, or is a list of such parts."""
    place = found = find(data, ())
    with suppress(Gone):
        for step in steps:
            place = place.inside(step)
            found = place if place.shape or place.holds else found
    return found


def address(path: Path) -> str:
    return "/".join(map(str, path))
