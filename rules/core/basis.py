"""A form's basis is what it showed when it was drawn. Sent back with it, it tells what has changed since.

It holds each field's value under the field's name, each price under "NAME=OPTION", and whatever else the
offer rests on under "#WORDS". It is made from what its player may see, so no secret can alter it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules.core.errors import Refused
from rules.core.offers import Field, Offer
from rules.core.values import Value, replace

Basis = dict[str, str]

MOST_NAMED = 5  # changes, in a message
_HALF_A_LETTER = re.compile("[\ud800-\udfff]")  # which cannot be stored


class Change(Value, frozen=True):
    """In words. `yours` is what the sender had entered, if that is neither of the others."""

    label: str
    before: str
    after: str
    yours: str = ""

    def __str__(self) -> str:
        if not self.before:
            return f"{self.label}: {self.after}"
        return f"{self.label}: {self.after or 'none'} (was {self.before})"


class Changed(Refused):
    """`basis` is the form's present one, for whoever has read the changes and means to go on."""

    def __init__(self, changes: list[Change], basis: Basis) -> None:
        named = "; ".join(map(str, changes[:MOST_NAMED])).rstrip(".")
        more = f"; and {len(changes) - MOST_NAMED} more" * (len(changes) > MOST_NAMED)
        super().__init__(f"This has changed since you opened it. {named}{more}.", code="stale")
        self.changes = changes
        self.basis = basis


def text_of(field: Field, value: object) -> str:
    """One spelling for a value, from a form, from JSON or from the rules. Whatever is blank is ""."""
    if isinstance(value, list | tuple):
        return ",".join(sorted(map(str, value)))
    if field.kind == "flag":
        return "true" if value in (True, "true") else ""
    blank = value is None or (field.kind == "number" and value in (0, "0"))
    return "" if blank else str(value).replace("\r\n", "\n")


def in_words(field: Field, text: str) -> str:
    labels = {option.value: option.label for option in field.options}
    if field.kind == "flag":
        return "yes" if text else "no"
    if field.kind == "number":
        return text or "0"
    parts = text.split(",") if field.kind == "many" else [text]
    return ", ".join(labels.get(part, part) for part in parts) or "nothing"


def labelled(offer: Offer) -> Iterator[tuple[str, Field]]:
    """Every field, with a label that stands by itself."""
    for group in offer.groups:
        title = group.full_title or group.title
        yield from ((f"{title} · {field.label}", field) for field in group.every_field)
    yield from ((field.label, field) for field in offer.fields)


def based(offer: Offer) -> Offer:
    # An offer that says what it rests on has no more to tell in its warning.
    notes = {"Price": offer.price, **(offer.rests_on or {"Warning": offer.warning})}
    basis = {f"#{label}": text for label, text in notes.items() if text}
    for field in offer.every_field:
        if field.value is not None and (text := text_of(field, field.value)):
            basis[field.name] = text
        if field.price:
            basis[f"{field.name}="] = field.price
        for option in field.options:
            if option.price:
                basis[f"{field.name}={option.value}"] = option.price
    return replace(offer, basis=basis)


def resting_too(offer: Offer, rests_on: Mapping[str, str], **changes: Any) -> Offer:
    """An offer that has more to say than the rules know."""
    return based(replace(offer, rests_on={**offer.rests_on, **rests_on}, **changes))


def form_of(fields: Iterable[Field]) -> Offer:
    """For a form that gives no command, but overwrites what it shows."""
    return based(Offer(command="", label="", place="", fields=tuple(fields)))


def narrowed(basis: Basis, field: str, chosen: str) -> Basis:
    """For a form in which only that option of the field can be chosen."""
    return {
        key: text
        for key, text in basis.items()
        if key.partition("=")[0] != field or key.endswith(f"={chosen}") or key == field
    }


def split(data: object) -> tuple[object, Basis | None]:
    """A command as it was sent, and the basis that may have come with it."""
    if not isinstance(data, Mapping) or "basis" not in data:
        return data, None
    basis = data["basis"]
    if basis is not None and not (
        isinstance(basis, dict)
        and all(isinstance(text, str) for text in basis.values())
        and not _HALF_A_LETTER.search("".join([*basis, *basis.values()]))
    ):
        raise Refused("Send the offer's “basis” just as it came.", field="basis", code="invalid")
    return {name: value for name, value in data.items() if name != "basis"}, basis


def require_unchanged(offers: Iterable[Offer], given: Any, basis: Basis) -> None:
    """`offers` are the present ones for the command. If the form's own has gone, the rules say why."""
    alike = [
        offer
        for offer in offers
        if offer.basis is not None
        and all(str(given.get(name, value)) == str(value) for name, value in offer.fixed.items())
    ]
    if alike:
        offer = max(alike, key=lambda each: len(basis.keys() & (each.basis or {}).keys()))
        if changes := list(_changes(offer, given, basis)):
            raise Changed(changes, offer.basis or {})


def _changes(offer: Offer, given: Any, then: Basis) -> Iterator[Change]:
    now = offer.basis or {}
    if now == then:
        return
    for key in {**then, **now}:
        if key.startswith("#") and then.get(key) != now.get(key):
            yield Change(key[1:], then.get(key, ""), now.get(key, ""))
    for label, field in labelled(offer):
        before, after = then.get(field.name, ""), now.get(field.name, "")
        if (sent := _at(given, field.name)) is None and before == after:
            continue
        yours = text_of(field, sent)
        if after not in (before, yours):
            own = in_words(field, yours) if yours != before else ""
            yield Change(label, in_words(field, before), in_words(field, after), own)
        # Only the prices of what is being bought matter.
        bought = {option.value: option.label for option in field.options if option.value in yours.split(",")}
        for value, name in ({"": field.label, **bought} if yours else {}).items():
            key = f"{field.name}={value}"
            if then.get(key) != now.get(key):
                yield Change(name, then.get(key, ""), now.get(key, ""))


def _at(given: Any, path: str) -> object:
    for name in path.split("."):
        given = given.get(name) if isinstance(given, Mapping) else None
    return given
