"""The before-and-after summary at the end of a gang's aftermath, from any ruleset's cards."""

from collections import Counter
from collections.abc import Iterator

from rules.common import battles
from rules.engine.game import Game
from rules.engine.inputs import Step, Steps
from rules.prompts import Reply
from rules.records import Battle, Debrief, Difference, Fighter, Queue, Story
from rules.views import Likeness, Note, Portrait, Stat


def aftermaths(game: Game, seat: int) -> list[Queue]:
    """The queues in the aftermath of one of a seat's battles, on any side."""
    found = [
        queue
        for queue in game.scan(Queue)
        if any(isinstance(step, Summarise) and step.concerns(game, seat) for step in queue.steps)
    ]
    game.reads.update(queue.scope for queue in found)
    return found


class Summarise(Step, frozen=True):
    """Made before the aftermath, when it takes the gang's likeness, and queued last."""

    seat: int
    battle: int
    figures: tuple[Stat, ...]
    fighters: tuple[Likeness, ...]
    holdings: dict[str, str] | None = None

    @classmethod
    def from_now(cls, game: Game, seat: int, battle: int) -> "Summarise":
        now = game.ruleset.portrait(game, seat)
        return cls(seat, battle, now.figures, now.fighters, dict(game.ruleset.holdings(game, seat)))

    def concerns(self, game: Game, seat: int) -> bool:
        battle = game.peek(Battle, self.battle, self.battle)
        return battle is not None and seat in battle.seats

    def resolve(self, game: Game, reply: Reply) -> Steps:
        battle = battles.find(game, self.battle, Battle)
        portrait = game.ruleset.portrait(game, self.seat, {before.key for before in self.fighters})
        earlier = {figure.label: figure.value for figure in self.figures}
        game.put(
            Debrief(
                seat=self.seat,
                battle=battle.key,
                turn=game.turn,
                title=battles.title(game, battle),
                outcome=battle.outcome,
                figures=tuple(
                    Difference(now.label, earlier.get(now.label, "–"), now.value) for now in portrait.figures
                ),
                stories=tuple(
                    story for story in self.stories(game, portrait) if story.differences or story.notes
                ),
            )
        )
        return None

    def stories(self, game: Game, portrait: Portrait) -> Iterator[Story]:
        yield Story(game.name(self.seat), (), tuple(self.ground_won_and_lost(game)))
        after = {likeness.key: likeness for likeness in portrait.fighters}
        names = {fighter.key: fighter.name for fighter in game.of(Fighter, self.seat)}
        for before in self.fighters:
            if (now := after.pop(before.key, before)) != before:
                yield _story(names[now.key], before, now)
        for newcomer in after:
            yield Story(names[newcomer], (), (Note(f"Joined the {game.ruleset.words['gang']}", tone="good"),))

    def ground_won_and_lost(self, game: Game) -> Iterator[Note]:
        now = game.ruleset.holdings(game, self.seat)
        before = now if self.holdings is None else self.holdings
        for key in sorted(before.keys() - now.keys()):
            yield Note(f"Lost {before[key]}", tone="bad")
        for key, name in sorted(now.items()):
            if before.get(key) != name:
                yield Note(f"Gained {name}", tone="good")


def _story(name: str, before: Likeness, after: Likeness) -> Story:
    earlier = {stat.label: stat.value for stat in before.stats}
    differences = tuple(
        Difference(stat.label, earlier.get(stat.label, "–"), stat.value, stat.tone)
        for stat in after.stats
        if earlier.get(stat.label) != stat.value
    )
    gained = Counter(after.marks)
    gained.subtract(before.marks)
    # "+1 RAC" beside "RAC D → C" would say it twice.
    said = [[each.label] for each in differences]
    notes = (note for note, more in gained.items() if more > 0 and note.name.split()[1:] not in said)
    return Story(name, differences, tuple(notes))
