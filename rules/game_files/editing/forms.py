"""A part's form, and its reading, both worked out from the part's type in the format.

House rules have such forms for finished values. These are for plain data, and write only what was changed.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import inspect

from rules.core.errors import BadData, Refused
from rules.core.offers import Field, Option
from rules.game_files.editing import labels
from rules.game_files.editing.draft import literal, slug
from rules.game_files.editing.phrases import Phrases, spaced
from rules.game_files.editing.places import Data, bare, default_of, names
from rules.game_files.format.document import named
from rules.game_files.format.effects import Word
from rules.game_files.format.language import Amount, Expr, Text
from rules.kit.house_rules.base import Hint
from rules.kit.house_rules.fields import MOST_TICKS, fields_of, hint_for

Sent = Mapping[str, Sequence[str]]
Style = Literal["plain", "long", "select", "formula", "row", "ticks", "paste"]

OWN = "*"  # the choice of writing a formula
UNBOUNDED = 1_000_000
_NAMES_IN_TEXT = ("{fighter}", "{gang}", "{it}")


class Control(NamedTuple):
    """`read` is given what was sent for each of its fields. None from it means the default."""

    key: str
    hint: Hint
    style: Style
    fields: tuple[Field, ...]
    read: Callable[..., Any]
    rare: bool = False


def controls(shape: type, value: Data, phrases: Phrases, *, new: bool = False) -> list[Control]:
    fields = {field.name: field for field in fields_of(shape)}
    if shape in labels.SHOWN:
        usual, rare = (part.split() for part in labels.SHOWN[shape])
    else:
        usual = sorted(fields, key=lambda name: name == "when")
        rare = [name for name in usual if issubclass(shape, Word) and _is_rare(shape, fields[name], value)]
    return [
        control._replace(rare=name in rare)
        for name in dict.fromkeys([*usual, *rare])
        if fields[name].encode_name not in labels.BRANCHES and name != "ruling"
        for control in _Asking(shape, fields[name], value, phrases, new).controls()
    ]


def _is_rare(shape: type, field: inspect.Field, value: Data) -> bool:
    is_listed = not labels.RARE.isdisjoint({field.name, f"{shape.__name__}.{field.name}"})
    return is_listed and not field.required and field.encode_name not in value


def changes(form: list[Control], sent: Sent, *, new: bool = False) -> Data:
    """By key, the values of those controls that did not come back as they were drawn."""
    found = {}
    for control in form:
        drawn = [_as_drawn(field) for field in control.fields]
        given = [_as_sent(each, sent) if each.name in sent else _as_drawn(each) for each in control.fields]
        if new or [*map(_comparable, given)] != [*map(_comparable, drawn)]:
            try:
                found[control.key] = control.read(*given)
            except BadData as error:
                raise Refused(str(error), field=control.fields[-1].name, code="invalid") from None
    return found


def fill(value: Data, changed: Data) -> Data:
    for key, each in changed.items():
        if each is None:
            value.pop(key, None)
        else:
            value[key] = each
    return value


def _as_drawn(field: Field) -> str | list[str]:
    if isinstance(field.value, tuple):
        return list(field.value)
    return (
        str(field.value).lower() if field.kind == "flag" else "" if field.value is None else str(field.value)
    )


def _as_sent(field: Field, sent: Sent) -> str | list[str]:
    values = [each.replace("\r\n", "\n") for each in sent[field.name]]
    return [each for each in values if each] if field.kind == "many" else values[-1].strip(" \n")


def _comparable(value: str | list[str]) -> object:
    """A one-line input drops line breaks, and ticks come back in the page's order."""
    return value.replace("\n", "") if isinstance(value, str) else set(value)


def number(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,7}", text := text.replace("−", "-").strip()):
        raise BadData(f"“{text[:20]}” is not a whole number.")
    return int(text)


def amount(text: str, phrases: Phrases, kind: type[Expr] = Amount) -> str:
    """It may be written with the unit of the currency that prices are in."""
    for id, money in list(phrases.file.currencies.items())[:1]:
        units = "|".join(re.escape(each) for each in (money.unit, named(id, money)) if each)
        text = re.sub(rf"(?i)(?<=\d) ?({units})$", "", text) if text[:1] in "0123456789dD" else text
    try:
        return kind(text).source
    except BadData:
        if not re.fullmatch(r"[\w .,×]*", text):  # it was meant as a formula, so the reason will help
            raise
        dice = ", dice such as 2d6 or d6x10," * (kind is Amount)
        raise BadData(f"Give a whole number{dice} or a formula.") from None


def numbers(text: str) -> list[int]:
    return [number(each) for each in re.split(r"[,;\s]+", text) if each]


def typed_in(
    key: str, hint: Hint, value: object, read: Callable[[str], Any], optional: bool = True
) -> Control:
    field = Field(key, hint.label, "text", value=str(value), help=hint.help, optional=optional)
    return Control(key, hint, "plain", (field,), read)


def _options(options: Mapping[str, str]) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in options.items())


class _Asking:
    def __init__(self, shape: type, field: inspect.Field, value: Data, phrases: Phrases, new: bool) -> None:
        self.field, self.key, self.kind, self.phrases = field, field.encode_name, bare(field.type), phrases
        self.hint = hint_for(labels.HINTS, shape, field)
        self.now = value.get(self.key, default_of(field))
        self.shown = "" if self.now is None else str(self.now)
        self.needed = field.required or (field.name == "name" and not issubclass(shape, Word) and new)
        self.presets = labels.PRESETS.get(f"{shape.__name__}.{field.name}") or labels.PRESETS.get(field.name)

    def controls(self) -> Iterator[Control]:
        kind, hint = self.kind, self.hint
        if what := names(self.field.type):
            none = "The first" if what == "currency" else "None"
            options = ({"": none} if not self.needed else {}) | self.phrases.options(what)
            if "variable" in what:
                options["it"] = "The one that was picked"
            if not (options or self.now):
                raise Refused(f"That needs a {what.split()[0]}, and the game has none yet. Add one first.")
            if len(options) > 1 or self.needed or self.now:
                yield self.choice(options)
        elif isinstance(kind, inspect.LiteralType):
            yield self.choice(hint.options or {str(each): str(each).capitalize() for each in kind.values})
        elif isinstance(kind, inspect.BoolType):
            flag = Field(self.key, hint.label, "flag", value=bool(self.now), help=hint.help)
            yield Control(self.key, hint, "plain", (flag,), lambda text: text == "true")
        elif isinstance(kind, inspect.IntType):
            now = None if self.now is None or abs(self.now) == UNBOUNDED else self.now
            field = Field(
                self.key, hint.label, "number", (), now, kind.ge, kind.le, hint.help, not self.needed
            )
            yield Control(self.key, hint, "plain", (field,), self.unless_empty(number))
        elif isinstance(kind, inspect.DictType):
            yield from self.mapping(kind)
        elif isinstance(kind, inspect.VarTupleType):
            yield from self.listed(kind)
        elif self.presets:
            yield self.formula(self.phrases.presets(self.presets))
        else:
            control = typed_in(self.key, hint, self.shown, self.unless_empty(self.written), not self.needed)
            yield control._replace(style="long" if self.key in ("text", "by-hand") else "plain")

    def unless_empty(self, read: Callable[[str], Any]) -> Callable[[str], Any]:
        def checked(text: str) -> Any:
            if self.needed and not text.strip():
                raise BadData(f"“{self.hint.label}” is needed.")
            return read(text) if text.strip() else None

        return checked

    def written(self, text: str) -> str:
        kind = getattr(self.kind, "cls", str)
        if kind is Text:  # only the braces that it had, and those that the form offers, stand for anything
            kept = {*_NAMES_IN_TEXT, *re.findall(r"\{[^{}]*\}", self.shown)}
            pieces = re.split(r"(\{[^{}]*\})", text)
            text = "".join(piece if piece in kept else literal(piece) for piece in pieces)
        elif kind is Amount:
            return amount(text, self.phrases)
        elif kind is Expr:
            return amount(text, self.phrases, Expr)
        return text

    def choice(self, options: Mapping[str, str]) -> Control:
        if self.shown and self.shown not in options:
            options = {**options, self.shown: spaced(self.shown).capitalize()}
        field = Field(self.key, self.hint.label, "choice", _options(options), self.shown)
        return Control(self.key, self.hint, "select", (field,), self.unless_empty(str))

    def formula(self, presets: dict[str, str]) -> Control:
        now = "1" if self.shown == "true" else self.shown or next(iter(presets))
        options = _options(presets | {OWN: "A formula of my own…"})
        fields = (
            Field(self.key, self.hint.label, "choice", options, now if now in presets else OWN),
            Field(f"{self.key}.own", "Formula", "text", value="" if now in presets else now, optional=True),
        )
        read = self.unless_empty(self.written)
        return Control(
            self.key, self.hint, "formula", fields, lambda one, own: read(own if one == OWN else one)
        )

    def row(self, columns: Mapping[str, str], now: Mapping[str, object], read: Callable[..., Any]) -> Control:
        fields = tuple(
            Field(f"{self.key}.{id}", name, "text", value=str(now.get(id, "")), optional=True, narrow=True)
            for id, name in columns.items()
        )
        return Control(self.key, self.hint, "row", fields, read)

    def mapping(self, kind: inspect.DictType) -> Iterator[Control]:
        now = self.now or {}
        if not (what := names(kind.key_type)):
            lines = "\n".join(f"{name} = {value}" for name, value in now.items())
            yield typed_in(self.key, self.hint, lines, _variables)._replace(style="long")
        elif columns := {**self.phrases.options(what)} | {
            id: spaced(id) for id in now if id not in self.phrases.options(what)
        }:

            def read(*texts: str) -> dict[str, int]:
                return {id: number(text) for id, text in zip(columns, texts, strict=True) if text}

            yield self.row(columns, now, read)

    def listed(self, kind: inspect.VarTupleType) -> Iterator[Control]:
        now = self.now or []
        if self.key == "stats":
            stats = self.phrases.options("stat")
            yield self.row(stats, dict(zip(stats, now, strict=False)), stat_line)
        elif what := names(kind.item_type):
            yield from self.ticks(self.phrases.options("faction" if self.key == "factions" else what), now)
        else:
            read = numbers if isinstance(bare(kind.item_type), inspect.IntType) else _tags
            yield typed_in(self.key, self.hint, ", ".join(map(str, now)), read)

    def ticks(self, options: dict[str, str], now: list[str]) -> Iterator[Control]:
        """Of many options, only the chosen are ticks, and a drop-down adds one more."""
        few = len(options) <= MOST_TICKS or self.key == "factions"
        ticked = (options if few else {}) | {id: options.get(id) or spaced(id).capitalize() for id in now}
        fields = [Field(self.key, self.hint.label, "many", _options(ticked), tuple(now))]
        if not few:
            others = {"": "Nothing"} | {id: name for id, name in options.items() if id not in ticked}
            fields.append(Field(f"{self.key}.more", "Add", "choice", _options(others), ""))
        if ticked or options:
            yield Control(self.key, self.hint, "ticks", tuple(fields), _ticked)


def _ticked(ticked: list[str], more: str = "") -> list[str]:
    return [*dict.fromkeys(filter(None, [*ticked, more]))]


def stat_line(*texts: str) -> list[int | str]:
    figures = [number(text) if re.fullmatch(r"[+−-]?[0-9]{1,6}", text) else text for text in texts]
    return figures if any(texts) else []


def _tags(text: str) -> list[str]:
    tags = (each.strip() for each in text.split(","))
    return [each if re.fullmatch(r"[a-z0-9_-]+", each) else slug(each, "tag") for each in tags if each]


def _variables(text: str) -> dict[str, str]:
    pairs = [line.partition("=") for line in text.splitlines() if line.strip()]
    if not all(sign for _, sign, _ in pairs):
        raise BadData("Write one a line, such as bonus = 2.")
    return {name.strip(): value.strip() for name, _, value in pairs}
