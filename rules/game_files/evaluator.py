"""Whole-number expressions on simpleeval. None can fail: what is not a number counts as 0, as does x / 0."""

import ast
import operator
from collections.abc import Callable
from typing import cast

from simpleeval import SimpleEval

from rules.game_files.format.language import LARGEST, Expr
from rules.game_files.records import Datum


def whole(value: Datum) -> int:
    return 0 if isinstance(value, str) else int(value)


def _arithmetic(work: Callable[[int, int], int]) -> Callable[[Datum, Datum], int]:
    return lambda left, right: max(-LARGEST, min(work(whole(left), whole(right)), LARGEST))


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


class Evaluator(SimpleEval):  # type: ignore[misc]
    """Names, attributes and calls are a subclass's to resolve, so no Python object is ever within reach."""

    operators = _OPERATORS

    def __init__(self) -> None:  # SimpleEval's own would add the nodes and functions that are not wanted
        self.nodes = {
            ast.Constant: self._eval_constant,
            ast.UnaryOp: self._eval_unaryop,
            ast.BinOp: self._eval_binop,
            ast.BoolOp: self._eval_boolop,
            ast.Compare: self._eval_compare,
            ast.IfExp: self._eval_ifexp,
            ast.Name: self.of_name,
            ast.Attribute: self.of_attribute,
            ast.Call: self.of_call,
        }

    def of_name(self, node: ast.Name) -> Datum:
        raise NotImplementedError

    def of_attribute(self, node: ast.Attribute) -> Datum:
        raise NotImplementedError

    def of_call(self, node: ast.Call) -> Datum:
        raise NotImplementedError

    def of_node(self, node: ast.expr) -> Datum:
        return cast(Datum, self._eval(node))

    def value(self, expression: Expr) -> Datum:
        found = self.of_node(expression.tree)
        return found if isinstance(found, str) else int(found)

    def number(self, expression: Expr) -> int:
        return whole(self.of_node(expression.tree))

    def holds(self, expression: Expr) -> bool:
        return bool(self.of_node(expression.tree))
