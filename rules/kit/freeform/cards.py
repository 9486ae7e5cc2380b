"""A typed-in line as pages show it."""

from collections.abc import Callable, Iterable

from rules.core import words
from rules.core.display import Card, Note, Section, Stat
from rules.engine.game import Game
from rules.kit.freeform.lines import Entry, form_of


def total(entries: Iterable[Entry]) -> int:
    return sum(entry.cost for entry in entries)


def card(game: Game, entry: Entry, describe: Callable[[str], Note] = Note) -> Card:
    """`describe` gives the note for a piece of gear or a special rule, if the game knows any by name."""
    form = form_of(game)
    size = words.count(entry.models, "model") if form.units else ""
    special_rules = Section("Special rules", tuple(map(describe, entry.special_rules)))
    stats = tuple(Stat(heading, str(entry.stats.get(key, "–"))) for key, heading in form.stats.items())
    return Card(
        key=entry.key,
        name=entry.name,
        title=" · ".join(filter(None, [entry.title, size])),
        value=game.ruleset.currency().figure(entry.cost),
        stats=stats if entry.stats else (),
        gear=tuple(map(describe, entry.gear)),
        sections=(special_rules,) if special_rules.notes else (),
    )
