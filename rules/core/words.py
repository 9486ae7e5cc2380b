"""Wording shared by every ruleset, and the check on text that people type."""

import unicodedata
from collections.abc import Iterable

from rules.core.errors import Refused


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def listing(names: Iterable[str]) -> str:
    *first, last = [*names] or ["nobody"]
    return f"{', '.join(first)} and {last}" if first else last


def times(name: str, number: int) -> str:
    return name if number == 1 else f"{name} ×{number}"


def typed(text: str, field: str, what: str = "A name", longest: int = 60) -> str:
    """One line of a person's text, in any script, with only its spacing tidied."""
    text = " ".join(text.split())
    if text and text.isprintable() and len(text) <= longest:
        return text
    categories = {unicodedata.category(character) for character in text}
    if categories & {"Cc", "Cs"}:
        raise Refused(f"{what} cannot hold control characters.", field=field)
    if not categories - {"Cf", "Zs"}:
        raise Refused(f"{what} is needed.", field=field)
    if len(text) > longest:
        raise Refused(f"{what} can be {longest} characters long at most; this has {len(text)}.", field=field)
    return text


def paragraphs(text: str, field: str, what: str, longest: int) -> str:
    """A person's text of any number of lines, or none."""
    text = "\n".join(text.splitlines()).strip()
    if len(text) > longest:
        message = f"{what} can be {longest:,} characters long at most; this has {len(text):,}."
        raise Refused(message, field=field)
    if {unicodedata.category(character) for character in set(text) - {"\n", "\t"}} & {"Cc", "Cs"}:
        raise Refused(f"{what} cannot hold control characters.", field=field)
    return text
