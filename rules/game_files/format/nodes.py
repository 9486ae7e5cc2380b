"""YAML as a tree that knows its lines. Scalars stay text, so `no` means what its place calls for."""

from collections.abc import Iterator
from typing import NamedTuple, NoReturn

import yaml

from rules.core.data import SafeLoader
from rules.game_files.format.faults import Fault, Faulty, Path, quoted

LARGEST_FILE = 5 * 2**20
DEEPEST = 40
MOST_VALUES = 600_000  # with each alias counted in full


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

    def line_of(self, path: Path) -> int:
        """Of as much of the path as is there."""
        node, line = self, self.line
        for step in path:
            if isinstance(step, int):
                found = [(each, each) for each in node.children[step : step + 1]]
            else:
                found = [pair for pair in node.pairs() if pair[0].value == step] if node.kind is dict else []
            if not found:
                break
            line, node = found[0][0].line, found[0][1]
        return line


def _refuse(line: int, message: str) -> NoReturn:
    raise Faulty([Fault(line, "", message)], unreadable=True)


def parse(data: bytes) -> Node:
    if len(data) > LARGEST_FILE:
        _refuse(0, f"A game file can be {LARGEST_FILE // 2**20} MB at most.")
    try:
        documents = _compose(yaml.parse(data, SafeLoader))
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        _refuse(
            mark.line + 1 if mark else 0, f"This is not YAML: {error.problem}, {error.context or 'here'}."
        )
    except yaml.YAMLError:
        _refuse(0, "This is not text in UTF-8 or UTF-16. Save it as UTF-8.")
    if len(documents) != 1 or documents[0].kind is not dict:
        _refuse(1, "A game file is one YAML document, which starts with keys such as “format: 1”.")
    return documents[0]


def _compose(events: Iterator[yaml.Event]) -> list[Node]:
    """PyYAML's own composer recurses without a limit, and would let aliases multiply."""
    siblings: list[Node] = []
    above: list[tuple[list[Node], str | None, int, int]] = []
    anchors: dict[str | None, tuple[Node, int, int]] = {}  # each with its size and its height
    count = deepest = 0
    for event in events:
        line = event.start_mark.line + 1  # type: ignore[union-attr]
        if isinstance(event, yaml.ScalarEvent):
            siblings.append(node := Node(str, event.value, line, not event.style))
            count += 1
            if event.anchor:
                anchors[event.anchor] = node, 1, 0
        elif isinstance(event, yaml.CollectionStartEvent):
            children: list[Node] = []
            siblings.append(Node(dict if isinstance(event, yaml.MappingStartEvent) else list, children, line))
            above.append((siblings, event.anchor, count, deepest))
            siblings, count, deepest = children, count + 1, len(above)
        elif isinstance(event, yaml.CollectionEndEvent):
            siblings, anchor, before, was_deepest = above.pop()
            anchors[anchor] = siblings[-1], count - before, deepest - len(above)
            deepest = max(deepest, was_deepest)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                _refuse(line, f"No finished anchor before this is called {quoted(event.anchor or '')}.")
            node, size, height = anchors[event.anchor]
            siblings.append(node)
            count, deepest = count + size, max(deepest, len(above) + height)
        if deepest > DEEPEST:
            _refuse(line, f"A game file can be nested {DEEPEST} levels deep at most.")
        if count > MOST_VALUES:
            _refuse(line, f"A game file can have {MOST_VALUES:,} keys and values, counting aliases in full.")
    return siblings
