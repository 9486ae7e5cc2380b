"""The before-and-after summary at the end of a gang's aftermath, from any ruleset's cards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rules.core import words
from rules.core.display import Likeness, Note, Portrait, Stat
from rules.core.prompts import Reply
from rules.core.records import Battle, Debrief, Difference, Fighter, Queue, Story, gang_scope
from rules.core.values import replace
from rules.engine.game import Game
from rules.engine.inputs import Step, Steps
from rules.kit import battles, gear, schedule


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
    gear: dict[str, int] | None = None

    @classmethod
    def from_now(cls, game: Game, seat: int, battle: int) -> "Summarise":
        now = game.ruleset.portrait(game, seat, ())
        holdings = dict(game.ruleset.holdings(game, seat))
        return cls(seat, battle, now.figures, now.fighters, holdings, _gear(game, seat))

    def concerns(self, game: Game, seat: int) -> bool:
        battle = game.peek(Battle, self.battle, self.battle)
        return battle is not None and seat in battle.seats

    def resolve(self, game: Game, reply: Reply) -> Steps:
        game.put(self.debrief(game))
        return None

    def debrief(self, game: Game) -> Debrief:
        battle = battles.find(game, self.battle, Battle)
        portrait = game.ruleset.portrait(game, self.seat, {before.key for before in self.fighters})
        earlier = {figure.label: figure.value for figure in self.figures}
        return Debrief(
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

    def stories(self, game: Game, portrait: Portrait) -> Iterator[Story]:
        traded = () if self.gear is None else _gear_won_and_lost(self.gear, _gear(game, self.seat))
        yield Story(game.name(self.seat), (), (*self.ground_won_and_lost(game), *traded))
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


def is_recent(game: Game, debrief: Debrief) -> bool:
    """Of this turn, or in open play of the last too, since a round can close there at any moment."""
    return debrief.turn >= game.turn - schedule.is_open(game)


def cut_short(game: Game, seat: int) -> None:
    """A gang that leaves the campaign in the middle of an aftermath has its summary all the same."""
    queue = game.peek(Queue, gang_scope(seat))
    for step in queue.steps if queue else ():
        if isinstance(step, Summarise) and step.seat == seat:
            written = step.debrief(game)
            end = Story(game.name(seat), (), (Note("Out of the campaign", tone="bad"),))
            stories = sorted(_added(list(written.stories), end), key=lambda story: story.name != end.name)
            game.put(replace(written, stories=tuple(stories)))


@contextmanager
def following(game: Game, prisoner: Fighter) -> Iterator[None]:
    """What befalls a prisoner in this block goes into the summaries that either side has just had."""
    sides = (game.get(Debrief, 0, seat) for seat in (prisoner.seat, prisoner.held_by) if seat)
    written = [
        (debrief, Summarise.from_now(game, debrief.seat, debrief.battle))
        for debrief in sides
        if debrief and is_recent(game, debrief)
    ]
    yield
    for debrief, before in written:
        now = game.ruleset.portrait(game, debrief.seat, {each.key for each in before.fighters})
        moved = {figure.label: figure.value for figure in now.figures if figure not in before.figures}
        figures = tuple(replace(each, after=moved.get(each.label, each.after)) for each in debrief.figures)
        stories = list(debrief.stories)
        for story in before.stories(game, now):
            if debrief.seat == prisoner.seat and story.name == prisoner.name:
                stories = _fate_told(game, prisoner, before, now, stories, story)
            elif story.notes:
                stories = _added(stories, story)
        game.put(replace(debrief, figures=figures, stories=tuple(stories)))


def _fate_told(
    game: Game, prisoner: Fighter, before: Summarise, now: Portrait, stories: list[Story], fate: Story
) -> list[Story]:
    """Its captivity, and whatever else has stopped being so, is struck out."""
    was, is_now = (
        {mark for each in likenesses if each.key == prisoner.key for mark in each.marks}
        for likenesses in (before.fighters, now.fighters)
    )
    over = was - is_now
    kept = [
        replace(story, notes=tuple(note for note in story.notes if note not in over))
        if story.name == prisoner.name
        else story
        for story in stories
    ]
    found = game.peek(Fighter, prisoner.key, prisoner.seat)
    home = (Note("Back from captivity", tone="good"),) * bool(found and found.status == "active")
    return _added(kept, Story(fate.name, (), (*fate.notes, *home)))


def _added(stories: list[Story], more: Story) -> list[Story]:
    for index, story in enumerate(stories):
        if story.name == more.name:
            return [*stories[:index], replace(story, notes=story.notes + more.notes), *stories[index + 1 :]]
    return [*stories, more]


def _gear(game: Game, seat: int) -> dict[str, int]:
    """How many the gang has of each thing, whoever carries it."""
    counts: dict[str, int] = {}
    for item in gear.items(game, seat):
        if not item.fixed:
            counts[item.name] = counts.get(item.name, 0) + item.count
    return counts


def _gear_won_and_lost(before: Mapping[str, int], now: Mapping[str, int]) -> Iterator[Note]:
    for name in sorted({*before, *now}):
        if (more := now.get(name, 0) - before.get(name, 0)) < 0:
            yield Note(f"Lost {words.times(name, -more)}", tone="bad")
        elif more:
            yield Note(f"Gained {words.times(name, more)}", tone="good")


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
    new = (note for note, more in gained.items() if more > 0)
    notes = (note for note in new if [word for word in note.name.split() if word[0] not in "+-−"] not in said)
    return Story(name, differences, tuple(notes))
