"""A draft's ids, expressions and effects in plain words."""

import ast
import re
from functools import cached_property

from rules.game_files.editing import labels
from rules.game_files.editing.places import Data, word_of
from rules.game_files.format.catalogue import SHELVES
from rules.game_files.format.document import MISSES, Entry, GameFile, named
from rules.game_files.format.language import Amount, spelt

_PARTS = {
    **{what: f"{what}s" for what in ("rank", "type", "profile", "faction", "chart", "scenario", "counter")},
    "currency": "currencies",
}
_TESTS = {
    "1": "Always",
    "won": "If the gang won",
    "drew": "If it was a draw",
    "not won": "If the gang did not win",
    "not won and not drew": "If the gang lost",
    "fought": "If the fighter took part",
    "down": "If the fighter fell",
    "not down": "If the fighter did not fall",
    "kills": "If the fighter took an enemy down",
    "is_leader": "If the fighter is the leader",
}
_FIGHTERS = {
    "fought": "Each fighter who took part",
    "down": "Each fighter who fell",
    "fought and not down": "Each fighter left standing",
    "kills": "Each fighter who took an enemy down",
    "is_leader": "The leader",
    "1": "Every fighter",
}
_FIGURES = {
    "wins": "Battles won",
    "3 * wins + draws": "3 for a win, 1 for a draw",
    "2 * wins + draws": "2 for a win, 1 for a draw",
    "battles": "Battles fought",
    "sum(cost)": "What the fighters and their gear are worth",
    "count(true)": "Models",
}
_SIGNS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "−",
    ast.Mult: "×",
    ast.Div: "÷",
    ast.FloorDiv: "÷",
    ast.Mod: "modulo",
    ast.And: "and",
    ast.Or: "or",
    ast.Not: "not ",
    ast.USub: "−",
    ast.UAdd: "",
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "<",
    ast.LtE: "≤",
    ast.Gt: ">",
    ast.GtE: "≥",
}
_ONCE_FOR = {"down": "of its models that fell", "kills": "enemy taken down"}
_NAMES = {
    "kills": "enemies taken down",
    "owns": "number held of",
    "count": "number of models with",
    "ever": "some gang has",
}


def spaced(id: str) -> str:
    return re.sub("[-_]", " ", id)


def lowered(text: str) -> str:
    return text if text[:2].isupper() else text[:1].lower() + text[1:]  # XP stays as it is


class Phrases:
    def __init__(self, file: GameFile) -> None:
        self.file = file

    def part(self, name: str) -> dict[str, str]:
        """Without the entries that stand in for whatever players type."""
        entries: dict[str, Entry] = getattr(self.file, name)
        return {id: named(id, each) for id, each in entries.items() if (name, id) not in self.stand_ins}

    @cached_property
    def stand_ins(self) -> set[tuple[str, str]]:
        if not (typed := self.file.typed):
            return set()
        heading = self.file.gear[typed.gear].type if typed.gear in self.file.gear else ""
        hidden = (
            [("types", heading)] if heading in self.file.types and self.file.types[heading].hidden else []
        )
        return {("profiles", typed.profile), ("gear", typed.gear), *hidden}

    def options(self, what: str) -> dict[str, str]:
        """For a field that names a stat, a chart or the like."""
        match what.removesuffix(" or variable"):
            case "stat":
                return {id: stat.name or id.upper() for id, stat in self.file.stats.items()}
            case "counter":
                return self.part("counters") | {MISSES: "Battles to miss"}
            case "thing":
                return {id: name for shelf in SHELVES for id, name in self.part(shelf).items()}
            case "tag":
                kinds = {"gear": "All gear"} | self.part("lists") | self.part("types")
                return kinds | self.options("thing")
            case "procedure":
                return {id: spaced(id).capitalize() for id in (*self.file.procedures, "scenario")}
            case "chart or dice":
                return self.part("charts") | {
                    dice: f"Plain {dice}" for dice in ("d3", "d6", "2d6", "d10", "d20")
                }
            case other:
                return self.part(_PARTS[other]) if other in _PARTS else {}

    @cached_property
    def _names(self) -> dict[str, str]:
        kinds = ("scenario", "rank", "faction", "profile", "tag", "currency", "counter", "stat")
        return {id: name for what in kinds for id, name in self.options(what).items()}

    @cached_property
    def _measures(self) -> dict[str, str]:
        kinds = ("currency", "counter", "stat")
        return _NAMES | {spelt(id): name for what in kinds for id, name in self.options(what).items()}

    def name(self, id: str) -> str:
        return "the one picked" if id == "it" else self._names.get(id) or spaced(id)

    def presets(self, which: str) -> dict[str, str]:
        ranks, types = self.part("ranks"), self.part("types")
        counters = {id: name for id, name in self.part("counters").items() if self.file.counters[id].shown}
        if which == "tests":
            return _TESTS | {f"has('{id}')": f"If the fighter is: {name}" for id, name in ranks.items()}
        if which == "fighters":
            return _FIGHTERS | {f"has('{id}')": f"Each {name}" for id, name in ranks.items()}
        if which == "picks":
            fighters = {"1": "Any one", "fought": "One who took part", "down": "One who fell"}
            return fighters | {f"it.has('{id}')": f"One of the {name}" for id, name in types.items()}
        held = {self.file.holdings[id].type for id in self.file.holdings} & types.keys()
        return {
            **_FIGURES,
            **{spelt(id): f"{name} in hand" for id, name in self.part("currencies").items()},
            **{f"owns('{id}')": f"{types[id]} held" for id in sorted(held)},
            **{
                spelt(id) if self.file.counters[id].of == "gang" else f"sum({spelt(id)})": f"Total {name}"
                for id, name in counters.items()
            },
        }

    def formula(self, source: object, which: str = "") -> str:
        if which and (preset := self.presets(which).get("1" if source == "true" else str(source))):
            return preset
        amount = Amount(str(source))
        told = amount.source if amount.throw else self._told(amount.tree)
        return {"tests": "If ", "fighters": "Each one where ", "picks": "One where "}.get(which, "") + told

    def _told(self, node: ast.expr, inner: bool = False) -> str:
        match node:
            case ast.Constant(value):
                return self.name(value) if isinstance(value, str) else str(value)
            case ast.Name(id):
                return self._measures.get(id) or spaced(id)
            case ast.Attribute(owner, name):
                whose = self._told(owner)
                return f"{whose} has" if name == "has" else f"{whose}: {self._told(ast.Name(name))}"
            case ast.Call(called, given):
                head, listed = self._told(called), [self._told(each, True) for each in given]
                plain = head.endswith(("has", " of", " with"))
                return f"{head} {' or '.join(listed)}" if plain else f"{head} ({', '.join(listed)})"
            case ast.UnaryOp(ast.Not(), ast.Call(ast.Name("owns"), [held])):
                return f"the gang has no {self._told(held)}"
            case ast.UnaryOp(sign, operand):
                return _SIGNS[type(sign)] + self._told(operand, True)
            case ast.Compare(left, signs, others):
                rest = (
                    f"{_SIGNS[type(a)]} {self._told(b, True)}" for a, b in zip(signs, others, strict=True)
                )
                return " ".join([self._told(left, True), *rest])
            case ast.BinOp(left, sign, right):
                told = f"{self._told(left, True)} {_SIGNS[type(sign)]} {self._told(right, True)}"
            case ast.BoolOp(joint, values):
                told = f" {_SIGNS[type(joint)]} ".join(self._told(each, True) for each in values)
            case _:
                assert isinstance(node, ast.IfExp)
                told = f"{self._told(node.body)} if {self._told(node.test)}, else {self._told(node.orelse)}"
        return f"({told})" if inner else told

    def text(self, source: str) -> str:
        source = re.sub(r"^\{(gang|fighter)\}", r"The \1", source)
        source = re.sub(r"\{(gang|fighter)\}", r"the \1", source)
        return re.sub(r"\{([^{}]*)\}", lambda found: f"[{self.formula(found[1])}]", source)

    def changes(self, changes: dict[str, int]) -> str:
        stats = self.options("stat")

        def told(id: str, by: int) -> str:
            is_target = id in stats and self.file.stats[id].better == "lower"
            way = (" (worse)" if by > 0 else " (better)") if is_target and by else ""
            return f"{stats.get(id, id)} {by:+}".replace("-", "−") + way

        return ", ".join(told(id, by) for id, by in changes.items())

    def effect(self, effect: Data) -> str:
        word, test = word_of(effect), self.formula(effect.get("if", 1), "tests")
        if word == "then":
            return test
        told = self._word(word, effect[word], effect)
        return f"{test}: {lowered(told)}" if "if" in effect else told

    def _word(self, word: str, main: object, effect: Data) -> str:
        id, formula = str(main), self.formula
        match word:
            case "each":
                out_of = f", out of {spaced(effect['from'])}" if "from" in effect else ""
                return f"For {lowered(formula(main, 'fighters'))}{out_of}"
            case "repeat" if id in _ONCE_FOR:
                return f"Once for each {_ONCE_FOR[id]}"
            case "repeat":
                held = re.fullmatch(r"owns\('([^']*)'\)", id)
                return f"For each {self.name(held[1])} held" if held else f"{formula(main)} times"
            case "while":
                counted = id in map(spelt, self.file.counters)
                return f"While there are {formula(main)} left" if counted else f"While {formula(main)}"
            case "roll" | "look-up":
                chart = self.part("charts").get(id)
                needs = f", needing {formula(effect['needs'])}" if "needs" in effect else ""
                plus = f", adding {formula(effect['plus'])}" if "plus" in effect else ""
                verb = "Look up" if word == "look-up" else "Roll on" if chart else "Roll"
                return f"{verb} {chart or spaced(id)}{plus}{needs}"
            case "gain" | "pay":
                purse = effect.get("in") or next(iter(self.file.currencies), "money")
                return f"{word.capitalize()} {formula(main)} {self.name(purse)}"
            case "count" if "to" in effect:
                return f"Set {self.name(id)} to {formula(effect['to'])}"
            case "count":
                by = formula(effect.get("by", 1))
                if each := re.fullmatch(r"(?:(\d+) \* )?kills", str(effect.get("by"))):
                    by = f"{each[1] or 1} for each {_ONCE_FOR['kills']}"
                if id == MISSES and not by.startswith("−"):
                    return f"Misses {by} battle{'s' * (by != '1')}"
                return f"{self.name(id)} {'' if by.startswith('−') else '+'}{by}"
            case "modify":
                return self.changes(effect[word]) or "Change no stat"
            case "give" | "take" | "recruit" | "promote" | "price":
                verbs = {"take": "Take away", "promote": "Promote to", "price": "Work out the price of"}
                times = f" × {formula(effect['times'])}" if "times" in effect else ""
                what = self.name(id) if id == "it" else f"“{self.name(id)}”"
                return f"{verbs.get(word, word.capitalize())} {what}{times}"
            case "pick":
                who = "The dice pick" if effect.get("random") else "The player picks"
                return f"{who} {lowered(formula(main, 'picks'))}"
            case "remove":
                return f"{'Dies' if effect.get('dead', True) else 'Leaves'}: {self.text(id)}"
            case "make":
                return (labels.HINTS["make"].options or {})[id]
            case "run":
                return f"Do “{spaced(id).capitalize()}”"
            case "let":
                pairs = (f"{spaced(name)} = {formula(value)}" for name, value in effect[word].items())
                return f"Remember {', '.join(pairs)}"
            case "say" | "by-hand" | "offer":
                return f"{labels.WORDS[word]}: “{self.text(id)}”"
            case "pool" | "share" | "reinforce":
                return f"{labels.WORDS[word]}: {formula(main)}"
        return labels.WORDS[word]
