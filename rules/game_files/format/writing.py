"""A game file as plain data, and as YAML that reads well and loads again unchanged."""

from collections.abc import Sized
from io import StringIO
from typing import Any

import msgspec
import yaml

from rules.game_files.format.document import GameFile
from rules.game_files.format.effects import WORDS
from rules.game_files.format.language import Expr, Written

WIDTH = 120


def as_data(part: object) -> Any:
    """Mappings, lists, text and numbers, without whatever is at its default."""
    if isinstance(part, Written):
        return part.constant if isinstance(part, Expr) and str(part.constant) == part.source else part.source
    if isinstance(part, msgspec.Struct):
        given = ((each, getattr(part, each.name)) for each in msgspec.structs.fields(part))
        data = {
            each.encode_name: as_data(value)
            for each, value in given
            if each.required or value != _default(each)
        }
        return dict(sorted(data.items(), key=_place)) if type(part) in _WORDS else data
    if isinstance(part, dict):
        return {key: as_data(value) for key, value in part.items()}
    return [as_data(each) for each in part] if isinstance(part, tuple) else part


_WORDS = set(WORDS.values())


def _place(pair: tuple[str, object]) -> tuple[bool, bool, bool]:
    """An effect reads as its test, its word, its options, and then the effects inside it."""
    key, value = pair
    return key != "if", isinstance(value, list), key not in WORDS


def _default(field: msgspec.structs.FieldInfo) -> object:
    return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()


class _Dumper(yaml.SafeDumper):
    """Whatever is short goes on one line, and lists are indented under their keys."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_data(self, data: object) -> yaml.Node:
        node: yaml.Node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            plain = isinstance(data, list) and not any(isinstance(each, dict | list) for each in data)
            node.flow_style = plain or (
                isinstance(data, Sized) and len(data) < 20 and len(repr(data)) < WIDTH - 10
            )
        return node


def as_yaml(data: dict[str, Any]) -> str:
    """With an empty line ahead of each part that takes several."""

    def dumped(key: str, value: object) -> str:
        node = _Dumper(StringIO(), sort_keys=False).represent_data({key: value})
        assert isinstance(node, yaml.MappingNode)
        node.flow_style = False
        text: str = yaml.serialize(node, Dumper=_Dumper, width=WIDTH, allow_unicode=True)
        return "\n" * (text.count("\n") > 1) + text

    return "".join(dumped(key, value) for key, value in data.items())


def written(file: GameFile) -> bytes:
    return as_yaml(as_data(file)).encode()
