"""An edition is a game file that never changes, known by its digest. A campaign can take up another."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import msgspec

from rules.core import words
from rules.core.display import Note
from rules.core.errors import Refused
from rules.core.offers import Offer
from rules.core.records import Item, Queue
from rules.core.values import replace
from rules.engine.inputs import Command
from rules.engine.ruleset import Ruleset
from rules.game_files.book import Book, Game
from rules.game_files.format.document import Entry, GameFile, named
from rules.game_files.format.language import Written
from rules.game_files.procedures.running import Run
from rules.game_files.records import Fighter
from rules.kit import battles
from rules.kit.house_rules import edits, variants

MOST_NAMED = 12


class Edition(NamedTuple):
    """A part of every ruleset that is played from a file. `stored` finds another by its digest."""

    digest: str
    source: bytes
    stored: Callable[[str], Ruleset[Book] | None]


def differences(old: GameFile, new: GameFile) -> Iterator[Note]:
    """For each part of the file that is not the same."""
    for field in msgspec.structs.fields(GameFile):
        before, after = getattr(old, field.name), getattr(new, field.name)
        if before != after and field.name != "examples":
            heading = field.encode_name.replace("-", " ").capitalize()
            yield Note(
                heading, " ".join(_entries(before, after)) if isinstance(after, Mapping) else "Changed."
            )


def _entries(before: Mapping[str, object], after: Mapping[str, object]) -> Iterator[str]:
    def called(id: str, entry: object) -> str:
        return named(id, entry) if isinstance(entry, Entry) else id

    changed = (id for id in after if id in before and before[id] != after[id])
    for verb, names in {
        "New": [called(id, entry) for id, entry in after.items() if id not in before],
        "Gone": [called(id, entry) for id, entry in before.items() if id not in after],
        "Changed": [called(id, after[id]) + _details(before[id], after[id]) for id in changed],
    }.items():
        if names:
            more = [f"{len(names) - MOST_NAMED:,} more"] * (len(names) > MOST_NAMED)
            yield f"{verb}: {words.listing([*names[:MOST_NAMED], *more])}."


def _details(before: object, after: object) -> str:
    def shown(value: object) -> str:
        if isinstance(value, tuple) and all(isinstance(each, int) for each in value):
            return " ".join(map(str, value))
        return value.source if isinstance(value, Written) else str(value) if isinstance(value, int) else ""

    told = []
    for field in msgspec.structs.fields(after) if isinstance(after, msgspec.Struct) else ():
        if (was := getattr(before, field.name)) != (now := getattr(after, field.name)):
            figures = f" {shown(was)} → {shown(now)}" * bool(shown(was) and shown(now))
            keys = (
                (key for key in {**was, **now} if was.get(key) != now.get(key))
                if isinstance(now, dict)
                else ()
            )
            told.append(" ".join([field.encode_name, *islice(keys, MOST_NAMED)]) + figures)
    return f" ({', '.join(told)})" * bool(told)


def _lacking(game: Game, book: Book) -> Iterator[str]:
    """What the gangs have that the book does not."""
    old, file = game.book, book.file
    for gang in game.gangs():
        fighters = [each for each in game.of(Fighter, gang.seat) if each.gang == gang.key]
        things = {item.gear for item in game.of(Item, gang.seat) if item.gang == gang.key} | {
            *gang.holdings,
            *gang.stock,
        }
        things |= {each.id for fighter in fighters for each in fighter.modifiers if each.id in old.wares}
        things |= {each.item["gear"] for fighter in fighters for each in fighter.belongings}
        missing = [
            *{gang.faction} - file.factions.keys(),
            *{each.profile for each in fighters} - book.profiles.keys(),
            *{each.rank for each in fighters if each.rank} - file.ranks.keys(),
            *{id for id, amount in gang.funds.items() if amount} - file.currencies.keys(),
            *{*gang.counters, *(id for each in fighters for id in each.counters)} - book.counters.keys(),
            *(id for id in things if id not in book.wares or book.wares[id].shelf != old.wares[id].shelf),
        ]
        if missing:
            yield f"{gang.name} has {words.listing(sorted(old.names.get(id, id) for id in missing))}"


class TakeUpEdition(Command, frozen=True):
    """`edition` is a digest. Fighters keep the stats that they were hired with, and house rules are kept."""

    label = "Take up an edition"
    who = "organizer"

    edition: str

    @classmethod
    def offers(cls, game: Game, seat: int) -> Iterator[Offer]:
        """Which editions there are is no part of the game."""
        return iter(())

    def wanted(self, game: Game) -> Ruleset[Book]:
        present = game.ruleset.part(Edition)
        if (other := present.stored(self.edition)) is None or other.id != game.ruleset.id:
            raise Refused(f"{game.ruleset.name} has no such edition.", field="edition")
        if self.edition == present.digest:
            raise Refused("The campaign is on that edition already.", code="stale")
        return edits.variant(other, game.state.house_rules)

    def changes(self, game: Game) -> list[Note]:
        other = self.wanted(game)
        found = list(differences(variants.printed(game.ruleset).book.file, variants.printed(other).book.file))
        lapsing = variants.of(other).lapsed.keys() - variants.of(game.ruleset).lapsed.keys()
        found += [edits.note_on(other, rule) for rule in game.state.house_rules if rule.key in lapsing]
        return found or [Note("No rule differs", "Only its comments, layout or examples do.")]

    def check(self, game: Game, seat: int) -> None:
        other = self.wanted(game)
        running = (step.seat for queue in game.scan(Queue) for step in queue.steps if isinstance(step, Run))
        if names := sorted(set(map(game.name, running))):
            raise Refused(
                f"It has to wait until the open rolls and choices of {words.listing(names)} are done."
            )
        for battle in battles.unsettled(game):
            raise Refused(f"It has to wait until {battles.title(game, battle)} is over.")
        if other.commands.keys() != game.ruleset.commands.keys():
            raise Refused(
                "One edition has players type things in and the other does not. Start a new campaign."
            )
        if lacking := list(_lacking(game, other.book)):
            raise Refused(f"That edition lacks what is in play: {'; '.join(lacking[:MOST_NAMED])}.")

    def preview(self, game: Game, seat: int) -> str:
        return " ".join(f"{note.name}: {note.text}" for note in self.changes(game))

    def apply(self, game: Game, seat: int) -> None:
        other, changes = self.wanted(game), self.changes(game)
        settings = {id: value for id, value in game.state.settings.items() if id in other.switches}
        game.put(replace(game.state, edition=self.edition, settings=settings))
        game.ruleset = other
        game.say(f"The campaign takes up another edition of {other.name}.")
        for note in changes:
            game.say(f"{note.name}: {note.text}")
