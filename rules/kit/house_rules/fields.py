"""A form, its reading and its checks, all worked out from the type of the value that it makes."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple, TypeVar, cast

import msgspec
from msgspec import inspect

from rules.core import words
from rules.core.errors import Refused
from rules.core.offers import Field, Option
from rules.core.values import replace
from rules.kit.house_rules.base import Hint, Hints

S = TypeVar("S", bound=msgspec.Struct)

MOST_TICKS = 10  # with more options than this, a list is a few drop-downs
NUMBERS_BESIDE_WORDS = 10  # for a field such as "a number of turns, or d3"


class Either(NamedTuple):
    """A choice of effect. Each has controls of its own, which count only when it is the one chosen."""

    field: Field
    variants: dict[str, list["Control"]]


class Counted(NamedTuple):
    thing: Field
    number: Field


Control = Field | Either | Counted


@cache
def fields_of(shape: type) -> tuple[inspect.Field, ...]:
    found = inspect.type_info(shape)
    assert isinstance(found, inspect.StructType)
    return found.fields


def kinds_of(kind: inspect.Type) -> tuple[inspect.Type, ...]:
    """What a field can be, other than None."""
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return tuple(each for each in kinds if not isinstance(each, inspect.NoneType))


def _in_words(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def hint_for(hints: Hints, owner: type, field: inspect.Field) -> Hint:
    hint = hints.get(f"{owner.__name__}.{field.name}") or hints.get(field.name) or Hint()
    return hint._replace(label=hint.label or _in_words(field.name))


def _options(kind: inspect.Type, hint: Hint) -> Mapping[str, str] | None:
    literals = [value for each in kinds_of(kind) for value in getattr(each, "values", ())]
    if not literals or hint.options is not None:
        return hint.options
    numbers = range(NUMBERS_BESIDE_WORDS + 1) if len(kinds_of(kind)) > 1 else ()
    return {str(value): _in_words(str(value)) for value in (*numbers, *literals) if value != ""}


def _choice(path: str, label: str, options: Mapping[str, str], value: object, optional: bool) -> Field:
    listed = [Option("", "None")] * optional + [Option(key, name) for key, name in options.items()]
    chosen = None if value in (None, "") else str(value)
    return Field(path, label, "choice", tuple(listed), chosen, optional=optional)


# Asking


def controls(
    shape: type, hints: Hints, value: object = None, prefix: str = "", skip: tuple[str, ...] = ()
) -> Iterator[Control]:
    for field in fields_of(shape):
        if field.name not in skip:
            default = None if field.default is msgspec.NODEFAULT else field.default
            now, needed = getattr(value, field.name, default), field.required or bool(default)
            yield from _ask(
                field.type, hint_for(hints, shape, field), hints, prefix + field.name, now, needed
            )


def _ask(
    kind: inspect.Type, hint: Hint, hints: Hints, path: str, value: object, required: bool
) -> Iterator[Control]:
    if isinstance(kind, inspect.VarTupleType):
        values = value if isinstance(value, tuple) else ()
        yield from _ask_list(kind.item_type, hint, hints, path, values, required)
    elif isinstance(kind, inspect.DictType):
        entries = sorted(value.items()) if isinstance(value, Mapping) else []
        for index, (key, count) in enumerate([*entries, *[("", 1)] * _spare(hint, len(entries))]):
            thing = _choice(
                f"{path}.{index}.id", hint.label, hint.options or {}, key, bool(index) or not required
            )
            number = Field(
                f"{path}.{index}.count", "How many?", "number", (), count, 1, hint.high, optional=True
            )
            yield Counted(thing, number)
    elif isinstance(first := kinds_of(kind)[0], inspect.StructType):
        effects = {str(each.tag): each.cls for each in kinds_of(kind) if isinstance(each, inspect.StructType)}
        labels = {tag: hints.get(cls.__name__, Hint(_in_words(tag))).label for tag, cls in effects.items()}
        chosen = value.__struct_config__.tag if isinstance(value, msgspec.Struct) else None
        yield Either(
            _choice(f"{path}.{first.tag_field}", hint.label, labels, chosen, not required),
            {
                tag: list(controls(cls, hints, value if tag == chosen else None, f"{path}."))
                for tag, cls in effects.items()
            },
        )
    elif (options := _options(kind, hint)) is not None:
        yield replace(_choice(path, hint.label, options, value, not required), help=hint.help)
    elif isinstance(first, inspect.BoolType):
        yield Field(path, hint.label, "flag", value=bool(value), help=hint.help)
    elif any(isinstance(each, inspect.StrType) for each in kinds_of(kind)):
        yield Field(
            path, hint.label, "text", value=cast(str | None, value), help=hint.help, optional=not required
        )
    else:
        amount = cast(int | None, value)
        yield Field(path, hint.label, "number", (), amount, hint.low, hint.high, hint.help, not required)


def _spare(hint: Hint, filled: int) -> int:
    """How many empty places a list is shown with."""
    return min(hint.most - filled, 2 if filled else hint.most)


def _ask_list(
    kind: inspect.Type, hint: Hint, hints: Hints, path: str, values: tuple[object, ...], required: bool
) -> Iterator[Control]:
    options = _options(kind, hint)
    if options is not None and len(options) <= MOST_TICKS:
        listed = tuple(Option(key, name) for key, name in options.items())
        yield Field(path, hint.label, "many", listed, cast(tuple[str, ...], values), help=hint.help)
        return
    for index, value in enumerate([*values, *[None] * _spare(hint, len(values))]):
        numbered = hint._replace(label=f"{hint.label} {index + 1}", help="" if index else hint.help)
        place = f"{path}[{index}]" if options is not None else f"{path}.{index}"
        yield from _ask(kind, numbered, hints, place, value, required and not index)


# Reading


def from_form(shape: type, data: Mapping[str, object]) -> dict[str, object]:
    """What `controls` sent, in the shape that JSON would have it. JSON itself passes through."""
    kinds = {field.encode_name: field.type for field in fields_of(shape)}
    return {name: _reshape(kinds[name], value) if name in kinds else value for name, value in data.items()}


def _reshape(kind: inspect.Type, value: object) -> object:
    if isinstance(kind, inspect.VarTupleType) and isinstance(value, Mapping | list | tuple):
        items = [value[key] for key in sorted(value)] if isinstance(value, Mapping) else value
        return [_reshape(kind.item_type, item) for item in items]
    if isinstance(kind, inspect.DictType) and isinstance(value, Mapping):
        if not all(isinstance(slot, Mapping) for slot in value.values()):
            return value
        return {str(slot["id"]): slot.get("count", 1) for slot in value.values() if "id" in slot}
    for each in kinds_of(kind):
        if isinstance(each, inspect.StructType) and isinstance(value, Mapping):
            if value.get(each.tag_field) == each.tag:
                return from_form(each.cls, value)
        elif isinstance(each, inspect.IntType) and isinstance(value, str) and value.isdecimal():
            return int(value[:12])
    return value


# Checking


def cleaned(value: S, hints: Hints, prefix: str = "", skip: tuple[str, ...] = ()) -> S:
    """With its text tidied. Refuses whatever its form would not have offered."""
    changes = {
        field.name: _clean(field.type, hint_for(hints, type(value), field), hints, prefix + field.name, given)
        for field in fields_of(type(value))
        if field.name not in skip and (given := getattr(value, field.name)) != field.default
    }
    for field in fields_of(type(value)):
        if field.required and changes.get(field.name) in ((), {}):
            raise Refused(
                f"“{hint_for(hints, type(value), field).label}” is needed.", field=prefix + field.name
            )
    return replace(value, **changes)


def _clean(kind: inspect.Type, hint: Hint, hints: Hints, path: str, value: object) -> object:
    if isinstance(value, tuple | dict) and len(value) > max(hint.most, _ticks(kind, hint)):
        raise Refused(f"“{hint.label}” can have {hint.most} at most.", field=path)
    if isinstance(value, tuple):
        assert isinstance(kind, inspect.VarTupleType)
        return tuple(_clean(kind.item_type, hint, hints, f"{path}.{n}", each) for n, each in enumerate(value))
    if isinstance(value, dict):
        assert isinstance(kind, inspect.DictType)
        counts = hint._replace(options=None, low=1)
        return {
            _clean(kind.key_type, hint, hints, path, key): _clean(kind.value_type, counts, hints, path, count)
            for key, count in sorted(value.items())
        }
    if isinstance(value, msgspec.Struct):
        return cleaned(value, hints, f"{path}.")
    if value is None or isinstance(value, bool):
        return value
    if (options := _options(kind, hint)) is not None:
        if str(value) not in options:
            raise Refused(f"“{hint.label}” has to be one of those that are listed.", field=path)
    elif isinstance(value, str):
        return words.typed(value, path, f"“{hint.label}”", hint.longest)
    elif not hint.low <= cast(int, value) <= hint.high:
        raise Refused(f"“{hint.label}” runs from {hint.low:,} to {hint.high:,}.", field=path)
    return value


def _ticks(kind: inspect.Type, hint: Hint) -> int:
    options = _options(kind.item_type, hint) if isinstance(kind, inspect.VarTupleType) else None
    return len(options) if options and len(options) <= MOST_TICKS else 0


# Telling


def in_words(value: msgspec.Struct, hints: Hints, skip: tuple[str, ...] = ()) -> list[str]:
    """Each field that is set, as "Label: value"."""
    told = []
    for field in fields_of(type(value)):
        given, hint = getattr(value, field.name), hint_for(hints, type(value), field)
        if field.name not in skip and given not in (field.default, "", (), {}, None):
            text = _tell(getattr(field.type, "item_type", field.type), hint, hints, given)
            effects = isinstance(given[0] if isinstance(given, tuple) else given, msgspec.Struct)
            told.append(hint.label if given is True else text if effects else f"{hint.label}: {text}")
    return told


def _tell(kind: inspect.Type, hint: Hint, hints: Hints, value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(_tell(kind, hint, hints, each) for each in value)
    if isinstance(value, dict):
        return ", ".join(words.times(_tell(kind, hint, hints, key), count) for key, count in value.items())
    if isinstance(value, msgspec.Struct):
        name = hints.get(type(value).__name__, Hint(_in_words(str(value.__struct_config__.tag)))).label
        details = in_words(value, hints)
        return f"{name} ({'; '.join(details)})" if details else name
    return (_options(kind, hint) or {}).get(str(value), str(value))
