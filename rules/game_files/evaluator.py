"""Whole-number expressions on simpleeval. None can fail: what is not a number counts as 0, as does x / 0."""

import ast
import operator
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import thread_time
from typing import Any, ClassVar, Protocol

from simpleeval import SimpleEval

from rules.core.errors import Refused
from rules.game_files.format.language import LARGEST, Expr
from rules.game_files.records import Datum

MOST_EFFORT = 1_000_000  # names, numbers and operators worked out, for one input or one page


def whole(value: Datum) -> int:
    return 0 if isinstance(value, str) else int(value)


def _arithmetic(work: Callable[[int, int], int]) -> Callable[[Datum, Datum], int]:
    def of_both(left: Datum, right: Datum) -> int:
        found = work(0 if isinstance(left, str) else left, 0 if isinstance(right, str) else right)
        return found if -LARGEST <= found <= LARGEST else LARGEST if found > 0 else -LARGEST

    return of_both


_DIVIDE = _arithmetic(lambda left, right: left // right if right else 0)
_OPERATORS = {
    ast.Add: _arithmetic(operator.add),
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _DIVIDE,
    ast.FloorDiv: _DIVIDE,
    ast.Lt: _arithmetic(operator.lt),
    ast.LtE: _arithmetic(operator.le),
    ast.Gt: _arithmetic(operator.gt),
    ast.GtE: _arithmetic(operator.ge),
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Not: operator.not_,
    ast.Mod: _arithmetic(lambda left, right: left % right if right else 0),
    ast.USub: lambda value: -whole(value),
    ast.UAdd: whole,
}
_METHODS: dict[type, str] = {
    ast.Constant: "of_constant",
    ast.UnaryOp: "_eval_unaryop",
    ast.BinOp: "_eval_binop",
    ast.BoolOp: "_eval_boolop",
    ast.Compare: "_eval_compare",
    ast.IfExp: "_eval_ifexp",
    ast.Name: "of_name",
    ast.Attribute: "of_attribute",
    ast.Call: "of_call",
}


class OutOfTime(Exception):
    """Not a refusal, which a bot would take as a reason to try something else."""


_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Of processor time, for trying a file out. Play is limited by effort, which never varies."""
    token = _deadline.set(thread_time() + seconds)
    try:
        yield
    finally:
        _deadline.reset(token)


def require_time() -> None:
    if (deadline := _deadline.get()) is not None and thread_time() > deadline:
        raise OutOfTime


class Meter(Protocol):
    effort: int


class Evaluator(SimpleEval):  # type: ignore[misc]
    """Names, attributes and calls are a subclass's to resolve, so no Python object is ever within reach."""

    operators = _OPERATORS
    _methods: ClassVar[dict[type, Callable[[Any, Any], Datum]]]

    def __init__(self, meter: Meter) -> None:  # SimpleEval's own would add functions that are not wanted
        self.meter = meter

    def __init_subclass__(cls) -> None:
        cls._methods = {kind: getattr(cls, name) for kind, name in _METHODS.items()}

    def of_node(self, node: ast.expr) -> Datum:
        self.meter.effort = effort = self.meter.effort + 1
        if effort > MOST_EFFORT:
            raise Refused("The game's file takes too long to work this out. Its sums need to be simpler.")
        if effort % 61 == 1:
            require_time()
        return self._methods[type(node)](self, node)

    _eval = of_node  # which is what the library calls for each operand

    def of_constant(self, node: Any) -> Datum:
        found: Datum = node.value  # the loader has checked it
        return found

    def of_name(self, node: ast.Name) -> Datum:
        raise NotImplementedError

    def of_attribute(self, node: ast.Attribute) -> Datum:
        raise NotImplementedError

    def of_call(self, node: ast.Call) -> Datum:
        raise NotImplementedError

    def value(self, expression: Expr) -> Datum:
        found = self.of_node(expression.tree)
        return found if isinstance(found, str) else int(found)

    def number(self, expression: Expr) -> int:
        return whole(self.of_node(expression.tree))

    def holds(self, expression: Expr) -> bool:
        return bool(self.of_node(expression.tree))
