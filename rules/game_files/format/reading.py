"""Nodes as typed parts. Whatever is wrong is noted and left out, so that one reading finds every fault."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NoReturn, TypeVar, cast

from msgspec import inspect

from rules.core.errors import BadData
from rules.game_files.format.effects import WORDS, Effect, Say
from rules.game_files.format.faults import MOST_FAULTS, Fault, Faulty, Path, dotted, meant, quoted
from rules.game_files.format.language import LARGEST, Text, Written
from rules.game_files.format.nodes import Node

T = TypeVar("T")
Reader = Callable[[Node, Path, "_Notes"], Any]

LONGEST_TEXT = 4_000
LONGEST_LIST = 1_000  # unless its type says otherwise
MOST_EXPRESSIONS, MOST_CHARACTERS = 40_000, 600_000  # of expressions, in a whole file
_LEFT_OUT = object()
_NUMBER = re.compile(r"[+-]?[0-9]{1,10}")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
_SHAPES: dict[type, str] = {str: "one value", list: "a list", dict: "keys with values"}


def read(node: Node, shape: type[T], faults: list[Fault]) -> T | None:
    found = _tried(_reader_of(cast(type, shape)), node, (), _Notes(faults))
    return None if found is _LEFT_OUT else cast(T, found)


class _Notes:
    """What one reading has come across."""

    def __init__(self, faults: list[Fault]) -> None:
        self.faults = faults
        self.written: dict[tuple[type, str], Written] = {}
        self.expressions = self.characters = 0


class _Noted(Exception):
    """The cause is among the faults already."""


def _note(notes: _Notes, node: Node, path: Path, message: str) -> None:
    notes.faults.append(Fault(node.line, dotted(path), message))
    if len(notes.faults) >= MOST_FAULTS:
        raise Faulty(
            [*notes.faults, Fault(node.line, "", f"Reading stops here, after {MOST_FAULTS} faults.")]
        )


def _tried(reader: Reader, node: Node, path: Path, notes: _Notes) -> Any:
    try:
        return reader(node, path, notes)
    except BadData as error:
        _note(notes, node, path, str(error))
    except _Noted:
        pass
    return _LEFT_OUT


def _misshapen(node: Node, wanted: type) -> NoReturn:
    hint = " Put text in quotes if it starts with { or [." * (wanted is str)
    raise BadData(f"This has to be {_SHAPES[wanted]}, not {_SHAPES[node.kind]}.{hint}")


def _text(node: Node) -> str:
    if not isinstance(text := node.value, str):
        _misshapen(node, str)
    if len(text) > LONGEST_TEXT:
        raise BadData(f"Text can be {LONGEST_TEXT:,} characters long at most.")
    if not text.isprintable() and _UNPRINTABLE.search(text):
        raise BadData("Text cannot hold control characters.")
    return text


def _require(node: Node, kind: type) -> None:
    """A key with nothing after it is an empty list or mapping."""
    if node.kind is not kind and node.value != "":
        _misshapen(node, kind)


@cache
def _reader_of(shape: type) -> Reader:
    return _reader(inspect.type_info(shape))


def _reader(kind: inspect.Type) -> Reader:
    match kind:
        case inspect.Metadata():
            return _reader(kind.type)
        case inspect.StructType():
            return _struct(kind)
        case inspect.DictType():
            return _mapping(_reader(kind.key_type), _reader(kind.value_type))
        case inspect.VarTupleType():
            return _list(_reader(kind.item_type), kind.max_length or LONGEST_LIST)
        case inspect.UnionType():
            return _either([each for each in kind.types if not isinstance(each, inspect.NoneType)])
        case inspect.CustomType() if kind.cls is Effect:
            return _effect
        case inspect.CustomType() if issubclass(kind.cls, Written):
            return _written(kind.cls)
        case inspect.AnyType():
            return _anything
    scalar = _scalar(kind)
    return lambda node, path, notes: scalar(_text(node))


def _written(kind: type[Written]) -> Reader:
    def read_written(node: Node, path: Path, notes: _Notes) -> Written:
        if (key := (kind, _text(node))) not in notes.written:
            notes.written[key] = kind(node.text)
            for each in notes.written[key].expressions():
                notes.expressions += 1
                notes.characters += len(each.source)
            if notes.expressions > MOST_EXPRESSIONS or notes.characters > MOST_CHARACTERS:
                most = f"{MOST_EXPRESSIONS:,} different expressions, of {MOST_CHARACTERS:,} characters in all"
                raise Faulty([Fault(node.line, dotted(path), f"A game can have {most}.")], unreadable=True)
        return notes.written[key]

    return read_written


def _scalar(kind: inspect.Type) -> Callable[[str], object]:
    def number(text: str) -> int:
        low, high = getattr(kind, "ge", None), getattr(kind, "le", None)
        low, high = -LARGEST if low is None else low, high or LARGEST
        if not (_NUMBER.fullmatch(text) and low <= int(text) <= high):
            raise BadData(f"{quoted(text)} is not a whole number from {low:,} to {high:,}.")
        return int(text)

    def truth(text: str) -> bool:
        if text.lower() not in _TRUTHS:
            raise BadData(f"{quoted(text)} is neither true nor false.")
        return _TRUTHS[text.lower()]

    def one_of(text: str) -> str:
        if text not in (values := cast(tuple[str, ...], cast(inspect.LiteralType, kind).values)):
            raise BadData(f"This cannot be {quoted(text)}.{meant(text, filter(None, values))}")
        return text

    longest = getattr(kind, "max_length", None) or LONGEST_TEXT
    pattern = re.compile(source) if (source := getattr(kind, "pattern", None)) else None

    def words(text: str) -> str:
        if len(text) > longest:
            raise BadData(f"{quoted(text)} is longer than {longest} characters.")
        if pattern and not pattern.fullmatch(text):
            joint = "hyphens" if "(-" in pattern.pattern or "[-" in pattern.pattern else "underscores"
            raise BadData(f"{quoted(text)} is not an id. Use small letters, digits and {joint}.")
        return text.strip() if longest == LONGEST_TEXT else " ".join(text.split())  # a name is one line

    readers: dict[type, Callable[[str], object]]
    readers = {inspect.IntType: number, inspect.BoolType: truth, inspect.LiteralType: one_of}
    return readers.get(type(kind), words)


def _either(kinds: list[inspect.Type]) -> Reader:
    *first, last = map(_reader, kinds)
    takes_a_list = isinstance(kinds[-1], inspect.VarTupleType)

    def read_either(node: Node, path: Path, notes: _Notes) -> Any:
        if takes_a_list and node.kind is not list:
            return first[0](node, path, notes)
        for reader in first if node.plain else ():
            try:
                return reader(node, path, notes)
            except BadData:
                continue
        return last(node, path, notes)

    return read_either


def _list(item: Reader, longest: int = LONGEST_LIST) -> Reader:
    def read_list(node: Node, path: Path, notes: _Notes) -> tuple[object, ...]:
        _require(node, list)
        if len(node.children) > longest:
            raise BadData(f"This list can have {longest:,} entries at most.")
        found = [_tried(item, each, (*path, index), notes) for index, each in enumerate(node.children)]
        if item is _effect:  # so that the places of the others stay true
            return tuple([Say(say=Text("")) if each is _LEFT_OUT else each for each in found])
        if any(each is _LEFT_OUT for each in found):
            raise _Noted
        return tuple(found)

    return read_list


def _mapping(key: Reader, value: Reader) -> Reader:
    def read_mapping(node: Node, path: Path, notes: _Notes) -> dict[str, object]:
        _require(node, dict)
        found: dict[str, object] = {}
        for name, entry in node.pairs():
            if (id := _tried(key, name, path, notes)) in found:
                _note(notes, name, path, f"{quoted(id)} is here twice.")
            elif id is not _LEFT_OUT and (part := _tried(value, entry, (*path, id), notes)) is not _LEFT_OUT:
                found[id] = part
        return found

    return read_mapping


def _struct(kind: inspect.StructType) -> Reader:
    fields = {each.encode_name: (each.name, _reader(each.type)) for each in kind.fields}
    required = [each.encode_name for each in kind.fields if each.required]

    def read_struct(node: Node, path: Path, notes: _Notes) -> object:
        _require(node, dict)
        given: dict[str, object] = {}
        seen = set()
        for key, entry in node.pairs():
            if (text := key.text) not in fields:
                comma = " Between { and }, a value that has a comma needs quotes." * (entry.value == "")
                _note(notes, key, path, f"{quoted(text)} does not belong here.{comma or meant(text, fields)}")
            elif text in seen:
                _note(notes, key, path, f"{quoted(text)} is here twice.")
            else:
                seen.add(text)
                name, reader = fields[text]
                if (part := _tried(reader, entry, (*path, text), notes)) is not _LEFT_OUT:
                    given[name] = part
        for key_name in required:
            if key_name not in seen:
                _note(notes, node, path, f"“{key_name}” is missing.")
        if required and any(fields[key_name][0] not in given for key_name in required):
            raise _Noted
        return kind.cls(**given)

    return read_struct


def _effect(node: Node, path: Path, notes: _Notes) -> object:
    _require(node, dict)
    keys = [key.text for key, _ in node.pairs()]
    match [key for key in keys if key in WORDS]:
        case [word]:
            return _reader_of(WORDS[word])(node, path, notes)
        case []:
            typed = next((key for key in keys if key != "if"), "")
            raise BadData(f"An effect needs a word, such as “roll” or “give”.{meant(typed, WORDS)}")
        case several:
            raise BadData(f"An effect has one word, and this has {' and '.join(several[:2])}. Start another.")


def _anything(node: Node, path: Path, notes: _Notes) -> object:
    if node.kind is str:
        return _text(node)
    return (_list(_anything) if node.kind is list else _mapping(_anything_as_key, _anything))(
        node, path, notes
    )


def _anything_as_key(node: Node, path: Path, notes: _Notes) -> str:
    return _text(node)
