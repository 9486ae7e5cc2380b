"""The format as a JSON Schema, for editors to complete and check a file as it is typed.

msgspec's own generator cannot write the defaults that are expressions.
"""

from functools import cache
from inspect import cleandoc
from typing import Any

from msgspec import inspect

from rules.game_files.format.document import GameFile
from rules.game_files.format.effects import WORDS, Effect
from rules.game_files.format.language import Written
from rules.game_files.format.reading import LONGEST_LIST

Schema = dict[str, Any]

_BOUNDS = {"ge": "minimum", "le": "maximum", "pattern": "pattern", "max_length": "maxLength"}
_SCALARS: dict[type, str] = {
    inspect.IntType: "integer",
    inspect.BoolType: "boolean",
    inspect.StrType: "string",
}


@cache
def json_schema() -> Schema:
    parts: dict[str, Schema] = {}
    root, *words = (_schema(kind, parts) for kind in inspect.multi_type_info([GameFile, *WORDS.values()]))
    parts["Effect"] = {"oneOf": words}
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **root, "$defs": parts}


def _described(shape: type) -> Schema:
    return {"description": cleandoc(shape.__doc__)} if shape.__doc__ else {}


def _schema(kind: inspect.Type, parts: dict[str, Schema]) -> Schema:
    match kind:
        case inspect.Metadata():
            return _schema(kind.type, parts)
        case inspect.StructType():
            if (name := kind.cls.__name__) not in parts:
                parts[name] = {
                    "type": "object",
                    **_described(kind.cls),
                    "properties": {each.encode_name: _field(each, parts) for each in kind.fields},
                    "required": [each.encode_name for each in kind.fields if each.required],
                    "additionalProperties": False,
                }
            return {"$ref": f"#/$defs/{name}"}
        case inspect.CustomType() if kind.cls is Effect:
            return {"$ref": "#/$defs/Effect"}
        case inspect.CustomType():
            return {"type": ["string", "integer", "boolean"], **_described(kind.cls)}
        case inspect.DictType():
            return {"type": "object", "additionalProperties": _schema(kind.value_type, parts)}
        case inspect.VarTupleType():
            longest = kind.max_length or LONGEST_LIST
            return {"type": "array", "items": _schema(kind.item_type, parts), "maxItems": longest}
        case inspect.UnionType():
            return {"anyOf": [_schema(each, parts) for each in kind.types if each != inspect.NoneType()]}
        case inspect.LiteralType():
            return {"enum": list(kind.values)}
        case inspect.AnyType():
            return {}
    bounds = {name: bound for key, name in _BOUNDS.items() if (bound := getattr(kind, key, None)) is not None}
    name = _SCALARS[type(kind)]
    return {"type": [name, "integer"] if name == "string" else name, **bounds}  # a scalar needs no quotes


def _field(field: inspect.Field, parts: dict[str, Schema]) -> Schema:
    default = field.default.source if isinstance(field.default, Written) else field.default
    shown = {"default": default} if isinstance(default, int | str) and default != "" else {}
    return {**_schema(field.type, parts), **shown}
