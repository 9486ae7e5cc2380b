"""Going through a file's typed parts, for everything that is written in its language or names something."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, cast

from msgspec import inspect

from rules.game_files.format.effects import Effect
from rules.game_files.format.faults import Path
from rules.game_files.format.language import Written


class Found(NamedTuple):
    defined: list[tuple[Path, str, str]]  # each with what it defines, and its name
    named: list[tuple[Path, str, str]]
    written: list[tuple[Path, Written]]
    effects: list[tuple[Path, Effect]]


Visitor = Callable[[Any, Path, Found], None]


def survey(part: object) -> Found:
    found = Found([], [], [], [])
    if visit := _visitor_of(cast(type, type(part))):
        visit(part, (), found)
    return found


@cache
def _visitor_of(shape: type) -> Visitor | None:
    return _visitor(inspect.type_info(shape))


def _visitor(kind: inspect.Type) -> Visitor | None:
    """None where there is nothing to find."""
    match kind:
        case inspect.Metadata(extra={"defines": what}):
            return lambda name, path, found: found.defined.append((path, what, name))
        case inspect.Metadata(extra={"names": what}):
            return lambda name, path, found: found.named.append((path, what, name))
        case inspect.CustomType():
            return _effect if kind.cls is Effect else _written
        case inspect.UnionType():
            return _visitor(kind.types[0])
        case inspect.VarTupleType() if item := _visitor(kind.item_type):
            return _list(item)
        case inspect.DictType():
            return _mapping(_visitor(kind.key_type), _visitor(kind.value_type))
        case inspect.StructType():
            return _struct(kind)
    return None


def _written(written: Written, path: Path, found: Found) -> None:
    found.written.append((path, written))


def _effect(effect: Effect, path: Path, found: Found) -> None:
    found.effects.append((path, effect))
    if visit := _visitor_of(cast(type, type(effect))):
        visit(effect, path, found)


def _list(item: Visitor) -> Visitor:
    def visit(values: tuple[object, ...], path: Path, found: Found) -> None:
        for index, value in enumerate(values):
            item(value, (*path, index), found)

    return visit


def _mapping(key: Visitor | None, value: Visitor | None) -> Visitor | None:
    def visit(entries: dict[str, object], path: Path, found: Found) -> None:
        for id, entry in entries.items():
            if key:
                key(id, (*path, id), found)
            if value:
                value(entry, (*path, id), found)

    return visit if key or value else None


def _struct(kind: inspect.StructType) -> Visitor:
    fields = [(field, inner) for field in kind.fields if (inner := _visitor(field.type))]

    def visit(part: object, path: Path, found: Found) -> None:
        for field, inner in fields:
            if (value := getattr(part, field.name)) is not field.default and (value or field.required):
                inner(value, (*path, field.encode_name), found)

    return visit
