"""YAML as a tree that knows its lines. Scalars stay text, so `no` means what its place calls for."""

from collections.abc import Iterator
from typing import NamedTuple, NoReturn

import yaml

from rules.core.data import SafeLoader
from rules.game_files.format.faults import Fault, Faulty, Path, quoted

LARGEST_FILE = 5 * 2**20
DEEPEST = 40
MOST_VALUES = 600_000  # with each alias counted in full

_HINTS = {
    b"\t": " Indent with spaces, not tabs.",
    "\N{NO-BREAK SPACE}".encode(): " This line or the one before has a no-break space. Type a plain one.",
    b"```": " Take out the lines with ```.",
}


class Node(NamedTuple):
    """A mapping's `value` has its keys and values in turn."""

    kind: type  # str, list or dict
    value: "str | list[Node]"
    line: int
    plain: bool = False  # a scalar without quotes

    @property
    def text(self) -> str:
        return self.value if isinstance(self.value, str) else ""

    @property
    def children(self) -> "list[Node]":
        return [] if isinstance(self.value, str) else self.value

    def pairs(self) -> "Iterator[tuple[Node, Node]]":
        parts = iter(self.children)
        return zip(parts, parts, strict=True)


class Lines:
    """Finds where a path is in the file."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self._keys: dict[int, dict[str, tuple[Node, Node]]] = {}  # by the id() of a mapping

    def of(self, path: Path) -> int:
        """Of as much of the path as is there."""
        node, line = self.root, self.root.line
        for step in path:
            if not (found := self._entry(node, step)):
                break
            line, node = found[0].line, found[1]
        return line

    def _entry(self, node: Node, step: str | int) -> tuple[Node, Node] | None:
        if isinstance(step, int):
            return next(((each, each) for each in node.children[step : step + 1]), None)
        if node.kind is dict and id(node) not in self._keys:
            self._keys[id(node)] = {pair[0].text: pair for pair in reversed([*node.pairs()])}
        return self._keys.get(id(node), {}).get(step)


def _refuse(line: int, message: str) -> NoReturn:
    raise Faulty([Fault(line, "", message)], unreadable=True)


def parse(data: bytes) -> Node:
    if len(data) > LARGEST_FILE:
        _refuse(0, f"A game file can be {LARGEST_FILE // 2**20} MB at most.")
    if b"%TAG" in data.replace(b"\0", b""):  # libyaml takes quadratic time over them, in any encoding
        _refuse(0, "A game file cannot have %TAG directives.")
    try:
        documents = _compose(yaml.parse(data, SafeLoader))
    except yaml.MarkedYAMLError as error:
        _refuse(error.problem_mark.line + 1 if error.problem_mark else 0, _not_yaml(error, data))
    except yaml.reader.ReaderError as error:
        _refuse(
            data.count(b"\n", 0, error.position) + 1,
            "This is not plain text in UTF-8, or it has a control character. Save it as UTF-8.",
        )
    except UnicodeError:
        _refuse(0, "This is not YAML: a tag, after a “!”, is not text.")
    if len(documents) != 1 or documents[0].kind is not dict:
        _refuse(1, "A game file is one YAML document, which starts with keys such as “format: 1”.")
    return documents[0]


def _not_yaml(error: yaml.MarkedYAMLError, data: bytes) -> str:
    at, begun = (mark.line if mark else 0 for mark in (error.problem_mark, error.context_mark))
    since = f" that starts on line {begun + 1}" * (bool(error.context_mark) and begun != at)
    near = b"".join(data.split(b"\n", at + 1)[max(at - 1, 0) : at + 1])
    hint = next((hint for sign, hint in _HINTS.items() if sign in near), "")
    if "mapping values" in str(error.problem):
        hint = hint or " Check its indent, and put quotes round text that has a colon."
    return f"This is not YAML: {error.problem}, {error.context or 'here'}{since}.{hint}"


def _compose(events: Iterator[yaml.Event]) -> list[Node]:
    """PyYAML's own composer recurses without a limit, and would let aliases multiply."""
    siblings: list[Node] = []
    above: list[tuple[list[Node], str | None, int, int, int]] = []
    anchors: dict[str | None, tuple[Node, int, int, int]] = {}  # each with its values, characters and height
    count = length = deepest = 0
    for event in events:
        line = event.start_mark.line + 1  # type: ignore[union-attr]
        if isinstance(event, yaml.ScalarEvent):
            siblings.append(node := Node(str, event.value, line, not event.style))
            count += 1
            length += len(event.value)
            if event.anchor:
                anchors[event.anchor] = node, 1, len(event.value), 0
        elif isinstance(event, yaml.CollectionStartEvent):
            children: list[Node] = []
            siblings.append(Node(dict if isinstance(event, yaml.MappingStartEvent) else list, children, line))
            above.append((siblings, event.anchor, count, length, deepest))
            siblings, count, deepest = children, count + 1, len(above)
        elif isinstance(event, yaml.CollectionEndEvent):
            siblings, anchor, had_count, had_length, was_deepest = above.pop()
            anchors[anchor] = siblings[-1], count - had_count, length - had_length, deepest - len(above)
            deepest = max(deepest, was_deepest)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                _refuse(line, f"No finished anchor before this is called {quoted(event.anchor or '')}.")
            node, values, characters, height = anchors[event.anchor]
            siblings.append(node)
            count, length, deepest = count + values, length + characters, max(deepest, len(above) + height)
        if deepest > DEEPEST:
            _refuse(line, f"A game file can be nested {DEEPEST} levels deep at most.")
        if count > MOST_VALUES:
            _refuse(line, f"A game file can have {MOST_VALUES:,} keys and values, counting aliases in full.")
        if length > LARGEST_FILE:
            _refuse(line, f"A game file can be {LARGEST_FILE // 2**20} MB at most, counting aliases in full.")
    return siblings
