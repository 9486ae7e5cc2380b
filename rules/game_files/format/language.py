"""Expressions, amounts and texts as they are written. `rules.game_files.scope` works them out."""

import ast
import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

from rules.core.dice import Throw
from rules.core.errors import BadData
from rules.game_files.format.faults import quoted

LARGEST = 1_000_000_000
LONGEST_EXPRESSION = 600
MOST_IN_A_TEXT = 40

# Each function with the fewest and the most arguments that it takes
FUNCTIONS = {
    **dict.fromkeys(("has", "own", "min", "max"), (1, 20)),
    **dict.fromkeys(("number", "owns", "ever", "count", "sum", "most", "maximum"), (1, 1)),
    **dict.fromkeys(("total", "highest", "row"), (2, 2)),
    "table": (2, 3),
}
SUBJECTS = ("fighter", "leader", "culprit", "captor", "gang", "rival", "rivals", "anyone", "it")
OF_A_FIGHTER = ("models", "cost", "profile", "is_leader", "fit", "captive", "new", "fought", "down", "kills")
OF_A_GANG = (
    "faction",
    "drafting",
    "battles",
    "wins",
    "draws",
    "losses",
    "won",
    "drew",
    "scenario",
    "recorded",
)
OF_A_THING = ("price", "list_price", "listed", "paid", "fixed", "carried", "held", "stocked", "type", "of")
SET_BY_WORDS = ("share", "sum_of_dice", "set_size", "set_face")
TRUTHS = {"true": 1, "false": 0}
BUILT_IN = frozenset((*SUBJECTS, *OF_A_FIGHTER, *OF_A_GANG, *OF_A_THING, *SET_BY_WORDS, *TRUTHS))

_ALLOWED = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Call, ast.IfExp, ast.Load),
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub, ast.UAdd),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)
_NUMBER = re.compile(r"0|[1-9][0-9]{0,8}")
_CAN_HAVE = "It can have whole numbers, names, 'ids', + - * / %, comparisons, and, or, not, and if with else."


def spelt(id: str) -> str:
    """As an expression writes it, where a hyphen would be a minus."""
    return id.replace("-", "_")


class Written:
    """Two are equal if they were written alike. A faulty one raises `BadData`."""

    __slots__ = ("source",)

    def __init__(self, source: str) -> None:
        self.source = source

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.source == other.source

    def __hash__(self) -> int:
        return hash(self.source)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.source!r})"

    def expressions(self) -> Iterator["Expr"]:
        """Other than plain numbers."""
        raise NotImplementedError


class Expr(Written):
    """Whole-number arithmetic, comparisons, and counts or sums over a roster."""

    __slots__ = ("tree",)

    def __init__(self, source: str) -> None:
        self.source = " ".join(source.split())
        is_number = _NUMBER.fullmatch(self.source)  # as most prices are, which need no parser
        self.tree = ast.Constant(int(self.source)) if is_number else _parsed(self.source)

    @property
    def constant(self) -> int | None:
        value = self.tree.value if isinstance(self.tree, ast.Constant) else None
        return value if isinstance(value, int) else None

    def expressions(self) -> Iterator["Expr"]:
        if self.constant is None:
            yield self


class Amount(Expr):
    """An expression, or dice such as d3, 2d6, d6x10 or 10+3d6, whose expression is their fixed part."""

    __slots__ = ("throw",)

    def __init__(self, source: str) -> None:
        self.throw = Throw.read(source)
        super().__init__(str(self.throw.plus) if self.throw else source)
        self.source = " ".join(source.split())


class Text(Written):
    """Words, in which an expression between braces stands for its value."""

    __slots__ = ("parts",)

    def __init__(self, source: str) -> None:
        self.source = source = source.strip()
        if source.count("{") > MOST_IN_A_TEXT:
            raise BadData(f"A text can have {MOST_IN_A_TEXT} expressions at most.")
        pieces = re.split(r"\{([^{}]*)\}", source)
        if any("{" in piece or "}" in piece for piece in pieces[::2]):
            raise BadData("Each { needs its }, with an expression between them.")
        self.parts = tuple(
            Expr(piece) if n % 2 else piece for n, piece in enumerate(pieces) if piece or n % 2
        )

    def expressions(self) -> Iterator[Expr]:
        return (part for part in self.parts if isinstance(part, Expr))


@lru_cache(maxsize=4096)
def _parsed(source: str) -> ast.expr:
    if len(source) > LONGEST_EXPRESSION:
        raise BadData(f"An expression can be {LONGEST_EXPRESSION} characters long. Move a part to a formula.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        dice = " Dice go in a “roll” of their own." * bool(re.search(r"\b\d*d\d", source, re.IGNORECASE))
        curly = " Use straight quotes." * bool(re.search("[‘’“”]", source))
        raise BadData(f"{quoted(source)} is not an expression. {_CAN_HAVE}{dice}{curly}") from None
    for node in ast.walk(tree):
        value = node.value if isinstance(node, ast.Constant) else 0
        called = node.func if isinstance(node, ast.Call) else None
        if not (
            isinstance(node, _ALLOWED)
            and isinstance(value, int | str)
            and isinstance(called, ast.Name | ast.Attribute | None)
        ):
            raise BadData(f"{quoted(source)} has something that expressions lack. {_CAN_HAVE}")
        if isinstance(value, int) and value > LARGEST:
            raise BadData(f"A number can be {LARGEST:,} at most.")
    return tree
